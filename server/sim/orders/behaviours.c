// How a unit carries out the verbs that do not fight.
#include "server/sim/orders/handlers.h"

#include "server/sim/combat/line_of_fire.h"
#include "server/sim/economy/economy.h"
#include "server/sim/movement/avoidance.h"
#include "server/sim/orders/orders.h"
#include "server/sim/orders/reactions.h"
#include "server/sim/world/buildings.h"
#include "server/sim/world/drive.h"
#include "server/sim/world/site_access.h"

#define BUILDING_DISTANCE (320 * MYR_PX)

bool myr_execute_move(myr_agent *unit) {
    myr_crowd_choice choice = myr_avoid_crowd(unit);
    return choice == MYR_CARRIES_ON ? myr_travel(unit) : choice == MYR_JOINS;
}

// One that has come as near as it can, as when another stands on the best spot, may work from behind that
// one.
static bool reaches_site(const myr_agent *unit, bool has_arrived) {
    myr_fixed reach =
        BUILDING_DISTANCE + (has_arrived ? 2 * myr_radius_of(unit->sim, unit->row) + MYR_CONTACT_MARGIN : 0);
    const myr_unit_order *order = &unit->nav->order;
    myr_site site = myr_site_at(&unit->sim->frame.defs->kinds[order->subject], order->goal);
    myr_box box = myr_site_box(site);
    myr_point nearest = {MYR_CLAMP(unit->at.x, box.low.x, box.high.x),
                         MYR_CLAMP(unit->at.y, box.low.y, box.high.y)};
    // A wide builder's own grid has no free tile beside a building.
    uint32_t flags = unit->sim->frame.units.flags[unit->row];
    const myr_portal_graph *known = myr_routes_layer(
        unit->sim->routes, myr_layer_for((uint32_t)unit->sim->tables.wall_class[myr_flags_kind(flags)],
                                         myr_flags_team(flags), false));
    return myr_box_holds(myr_box_around(nearest, reach), unit->at) &&
           myr_site_way_is_open(&known->grid, site, unit->at, nearest);
}

// Always true: the order is over.
static bool give_up_site(const myr_agent *unit) {
    const myr_unit_order *order = &unit->nav->order;
    myr_placement wanted = {.at = order->goal,
                            .kind = (uint8_t)order->subject,
                            .player = (uint8_t)myr_owner_of(unit->sim, unit->row)};
    myr_report_build_ending(unit->sim, wanted, MYR_SITE_NOT_REACHED);
    return true;
}

bool myr_execute_build(myr_agent *unit) {
    myr_stay_alert(unit);
    if (!reaches_site(unit, (unit->drive & (MYR_OFF_ROUTE | MYR_DRIVING)) == MYR_OFF_ROUTE)) {
        myr_ask_for_way(unit);
        if (!myr_travel(unit)) return false;
        if (!reaches_site(unit, true)) return give_up_site(unit);
    }
    myr_halt(unit);
    myr_row_list_add(&unit->sim->economy->builders, unit->row);
    unit->period = 1;
    return false;
}

bool myr_execute_repair(myr_agent *unit) {
    enum { PATIENCE_TICKS = 5 * MYR_TICK_HZ }; // at the end of its route, with the target still out of reach
    myr_sim *sim = unit->sim;
    myr_unit_order *order = &unit->nav->order;
    uint32_t target = myr_units_row(&sim->frame.units, order->subject);
    if (target == MYR_NO_ROW || !myr_can_repair(sim, unit->row, target) || myr_has_strayed(unit)) return true;
    order->goal = order->destination = myr_unit_at(&sim->frame.units, target);
    myr_stay_alert(unit);
    if (myr_distance_to_body(sim, unit->at, target) > myr_repair_reach(myr_kind_of(sim, unit->row))) {
        if (!(myr_kind_of(sim, unit->row)->components & MYR_MOBILE)) return true;
        myr_ask_for_way(unit);
        myr_chase(unit, order->goal);
        return unit->nav->stalled >= (unit->drive & MYR_TO_GOAL ? PATIENCE_TICKS : MYR_GIVE_UP_AFTER);
    }
    myr_halt(unit);
    myr_row_list_add(&sim->economy->repairers, unit->row);
    unit->period = 1;
    return false;
}

// Neighbours are reading the flags that such an order changes, so it waits until navigation is over.
bool myr_execute_instant(myr_agent *unit) {
    myr_row_list_add(&unit->sim->orders->at_instant, unit->row);
    return false;
}
