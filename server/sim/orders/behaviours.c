// How a unit carries out each verb that takes time.
#include "server/sim/orders/handlers.h"

#include "server/sim/combat/line_of_fire.h"
#include "server/sim/economy/economy.h"
#include "server/sim/movement/avoidance.h"
#include "server/sim/orders/orders.h"
#include "server/sim/world/buildings.h"
#include "server/sim/world/drive.h"
#include "server/sim/world/published_verbs.h"
#include "server/sim/world/visibility.h"

enum { FIGHTING_PERIOD = 8 };
// How long a guard hunts one who hit its guarded unit, and how long a unit presses on where it gets nowhere.
enum { RETALIATION_TICKS = 10 * MYR_TICK_HZ, PATIENCE_TICKS = 5 * MYR_TICK_HZ };
static const float FIRING_LINE = 0.97F; // of its range: where a unit halts
static const float FRONT_LINE = 0.45F;  // how far it lets those behind press it forward
static const float MIN_RANGE_MARGIN =
    1.3F; // of its minimum range: the nearest that it lets itself be pressed
#define ESCORT_DISTANCE (200 * MYR_PX)
#define BUILDING_DISTANCE (320 * MYR_PX)

static const myr_units *units_of(const myr_agent *unit) {
    return &unit->sim->frame.units;
}

static uint32_t flags_of(const myr_agent *unit) {
    return units_of(unit)->flags[unit->row];
}

static float range_of(const myr_agent *unit) {
    return unit->sim->tables.turrets[0].range[myr_flags_kind(flags_of(unit))];
}

static float min_range_of(const myr_agent *unit) {
    return unit->sim->tables.turrets[0].min_range[myr_flags_kind(flags_of(unit))];
}

static void stay_alert(myr_agent *unit) {
    unit->period = MYR_MIN(unit->period, (uint32_t)FIGHTING_PERIOD);
}

static bool can_advance(const myr_agent *unit, myr_point toward, myr_fixed distance) {
    return myr_line_is_clear(&unit->graph->grid, unit->at, myr_step_toward(unit->at, toward, distance));
}

// With its target in range a unit halts, but moves up for friends who cannot fire yet.
static void hold_firing_line(myr_agent *unit, myr_point enemy) {
    float nearest = MYR_MAX(range_of(unit) * FRONT_LINE, min_range_of(unit) * MIN_RANGE_MARGIN);
    float line = unit->drive & MYR_PRESSED ? nearest : range_of(unit) * FIRING_LINE;
    if ((float)myr_distance(unit->at, enemy) > line && can_advance(unit, enemy, MYR_TILE))
        myr_head_for(unit, enemy);
    else
        myr_halt(unit);
}

// False if there is nobody to fight, or no straight way to them.
static bool fight_what_is_seen(myr_agent *unit) {
    const myr_units *units = units_of(unit);
    uint32_t target = units->target_row[unit->row];
    if (target == MYR_NO_ROW) return false; // until myr_alert_unit
    stay_alert(unit);
    if (flags_of(unit) & MYR_HOLDING_FIRE) return false;
    myr_point enemy = myr_unit_at(units, target);
    float distance = (float)myr_distance(unit->at, enemy);
    if (!(units->gun[unit->row] & MYR_GUN_ENGAGED)) {
        myr_shooter shooter = {unit->at, flags_of(unit), 0};
        if (distance < min_range_of(unit) || !myr_can_fire_at(unit->sim, &shooter, target)) return false;
        if (distance > range_of(unit)) {
            if (!can_advance(unit, enemy, (myr_fixed)(distance - range_of(unit) * FIRING_LINE))) return false;
            myr_head_for(unit, enemy);
            return true;
        }
    }
    hold_firing_line(unit, enemy);
    return true;
}

// Trains on the target every turret that can reach it. True if the first can.
static bool train_turrets(myr_agent *unit, uint32_t target) {
    myr_units *units = &unit->sim->frame.units;
    uint32_t kind = myr_flags_kind(flags_of(unit));
    float distance = (float)myr_distance(unit->at, myr_unit_at(units, target));
    bool first_can = false;
    for (uint32_t mount = 0; mount < myr_kind_of(unit->sim, unit->row)->turret_count; mount++) {
        const myr_turret_tables *tables = &unit->sim->tables.turrets[mount];
        if (distance > tables->range[kind] || distance < tables->min_range[kind]) continue;
        if (!myr_can_fire_at(unit->sim, &(myr_shooter){unit->at, flags_of(unit), mount}, target)) continue;
        if (mount) {
            uint32_t gun = myr_unit_turret(units, unit->row, mount).gun | MYR_GUN_ENGAGED;
            myr_unit_set_turret(units, unit->row, mount, (myr_turret){gun, units->id[target]});
        } else {
            units->gun[unit->row] |= MYR_GUN_ENGAGED;
            units->target_row[unit->row] = target;
            first_can = true;
        }
    }
    return first_can;
}

static void chase(myr_agent *unit, myr_point goal) {
    myr_ask_for_way(unit);
    myr_chase(unit, goal);
}

// Whether the unit is held up at the end of its route, and even there could not fire.
static bool is_thwarted(const myr_agent *unit, myr_point enemy) {
    if (unit->nav->stalled < PATIENCE_TICKS || !(unit->drive & MYR_TO_GOAL)) return false;
    myr_point end = myr_waypoint_of(unit);
    return (float)myr_distance(end, enemy) > range_of(unit) ||
           myr_distance_to_wall(unit->sim->frame.map, end, enemy) != MYR_NO_WALL;
}

static void hunt(myr_agent *unit, uint32_t target) {
    myr_point enemy = myr_unit_at(units_of(unit), target);
    bool in_range = train_turrets(unit, target);
    bool mobile = myr_kind_of(unit->sim, unit->row)->components & MYR_MOBILE;
    stay_alert(unit);
    unit->nav->order.goal = unit->nav->order.destination = enemy;
    if (!mobile || (float)myr_distance(unit->at, enemy) < min_range_of(unit))
        myr_halt(unit);
    else if (in_range)
        hold_firing_line(unit, enemy);
    else
        chase(unit, enemy);
}

static bool is_visible(const myr_agent *unit, uint32_t row) {
    return row != MYR_NO_ROW && myr_team_sees(unit->sim, myr_flags_team(flags_of(unit)), row);
}

static bool is_visible_enemy(const myr_agent *unit, uint32_t row) {
    return is_visible(unit, row) &&
           myr_flags_team(units_of(unit)->flags[row]) != myr_flags_team(flags_of(unit));
}

bool myr_execute_move(myr_agent *unit) {
    myr_crowd_choice choice = myr_avoid_crowd(unit);
    return choice == MYR_CARRIES_ON ? myr_travel(unit) : choice == MYR_JOINS;
}

bool myr_execute_attack_move(myr_agent *unit) {
    return !fight_what_is_seen(unit) && myr_execute_move(unit);
}

bool myr_execute_attack(myr_agent *unit) {
    myr_unit_order *order = &unit->nav->order;
    uint32_t target = myr_units_row(units_of(unit), order->subject);
    if (is_visible_enemy(unit, target)) {
        hunt(unit, target);
        return is_thwarted(unit, order->goal);
    }
    // A target in the fog is not tracked, and its death there is not known: the unit goes where it was last
    // seen.
    bool sees_the_place = myr_team_sees_point(unit->sim, myr_flags_team(flags_of(unit)), order->goal);
    if ((target == MYR_NO_ROW && sees_the_place) ||
        !(myr_kind_of(unit->sim, unit->row)->components & MYR_MOBILE))
        return true;
    stay_alert(unit);
    order->destination =
        myr_point_within(myr_routes_landmark(unit->graph, unit->at, order->goal), unit->sim->frame.map->size);
    if (target != MYR_NO_ROW && myr_kind_of(unit->sim, target)->components & MYR_MOBILE)
        order->verb = MYR_ATTACK_MOVE;
    myr_publish_verb(unit->sim, unit->row);
    return myr_execute_attack_move(unit);
}

// The order's goal is where the guarded unit stood when the unit last drove. Once halted the unit waits for
// that to change, so that it neither creeps after every step nor keeps pressing into the rest of the escort.
static void escort(myr_agent *unit, uint32_t guarded) {
    myr_unit_order *order = &unit->nav->order;
    myr_point at = myr_unit_at(units_of(unit), guarded);
    int64_t near = unit->sim->tables.hull_reach[myr_flags_kind(units_of(unit)->flags[guarded])] +
                   (int64_t)order->group * MYR_TILE + myr_radius_of(unit->sim, unit->row) + ESCORT_DISTANCE;
    bool halted = (unit->drive & (MYR_DRIVING | MYR_OFF_ROUTE)) == MYR_OFF_ROUTE;
    if (halted && myr_distance(order->goal, at) <= ESCORT_DISTANCE / 2) return;
    order->goal = at;
    bool held_near = unit->nav->stalled >= PATIENCE_TICKS && unit->drive & MYR_TO_GOAL;
    if (held_near || myr_distance(unit->at, at) <= near)
        myr_halt(unit);
    else
        chase(unit, at);
}

bool myr_execute_guard(myr_agent *unit) {
    const myr_sim *sim = unit->sim;
    const myr_units *units = units_of(unit);
    const myr_unit_order *order = &unit->nav->order;
    uint32_t guarded = myr_units_row(units, order->subject);
    if (guarded == unit->row || !is_visible(unit, guarded)) return true;
    stay_alert(unit);

    uint64_t attack =
        atomic_load_explicit(&sim->queues.last_attack[myr_id_slot(order->subject)], memory_order_relaxed);
    uint32_t attacker = myr_units_row(units, (myr_id)attack);
    if (sim->frame.tick - (uint32_t)(attack >> 32) < RETALIATION_TICKS && range_of(unit) > 0 &&
        is_visible_enemy(unit, attacker))
        hunt(unit, attacker);
    else
        escort(unit, guarded);
    return false;
}

bool myr_execute_build(myr_agent *unit) {
    const myr_unit_order *order = &unit->nav->order;
    myr_fixed half_side = (myr_fixed)unit->sim->frame.defs->kinds[order->subject].footprint * MYR_TILE / 2;
    stay_alert(unit);
    if (!myr_box_holds(myr_box_around(order->goal, half_side + BUILDING_DISTANCE), unit->at)) {
        myr_ask_for_way(unit);
        if (!myr_travel(unit)) return false;
        myr_placement wanted = {.at = order->goal,
                                .kind = (uint8_t)order->subject,
                                .player = (uint8_t)myr_flags_player(flags_of(unit))};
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
