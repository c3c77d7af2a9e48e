// How a unit carries out the verbs that do not fight.
#include "server/sim/orders/handlers.h"

#include "server/sim/economy/economy.h"
#include "server/sim/movement/avoidance.h"
#include "server/sim/orders/orders.h"
#include "server/sim/world/buildings.h"

#define BUILDING_DISTANCE (320 * MYR_PX)

bool myr_execute_move(myr_agent *unit) {
    myr_crowd_choice choice = myr_avoid_crowd(unit);
    return choice == MYR_CARRIES_ON ? myr_travel(unit) : choice == MYR_JOINS;
}

bool myr_execute_build(myr_agent *unit) {
    const myr_unit_order *order = &unit->nav->order;
    myr_fixed half_side = (myr_fixed)unit->sim->frame.defs->kinds[order->subject].footprint * MYR_TILE / 2;
    myr_stay_alert(unit);
    if (!myr_box_holds(myr_box_around(order->goal, half_side + BUILDING_DISTANCE), unit->at)) {
        myr_ask_for_way(unit);
        if (!myr_travel(unit)) return false;
        myr_placement wanted = {.at = order->goal,
                                .kind = (uint8_t)order->subject,
                                .player = (uint8_t)myr_owner_of(unit->sim, unit->row)};
        myr_report_build_ending(unit->sim, wanted, MYR_SITE_NOT_REACHED);
        return true;
    }
    myr_halt(unit);
    myr_row_list_add(&unit->sim->economy->builders, unit->row);
    unit->period = 1;
    return false;
}

// Neighbours are reading the flags that such an order changes, so it waits until navigation is over.
bool myr_execute_instant(myr_agent *unit) {
    myr_row_list_add(&unit->sim->orders->at_instant, unit->row);
    return false;
}
