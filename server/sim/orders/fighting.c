// How a unit carries out the verbs that fight: attack-move, patrol, attack and guard.
#include "server/sim/orders/handlers.h"

#include "server/sim/combat/line_of_fire.h"
#include "server/sim/movement/avoidance.h"
#include "server/sim/orders/gunnery.h"
#include "server/sim/orders/reactions.h"
#include "server/sim/world/buildings.h"
#include "server/sim/world/drive.h"
#include "server/sim/world/published_verbs.h"
#include "server/sim/world/seen_deaths.h"
#include "server/sim/world/visibility.h"

enum { SEARCH_PERIOD = 64 }; // ticks between searches that last found nothing
// How long a guard hunts one who hit its guarded unit, and how long a unit presses on where it gets nowhere.
enum { RETALIATION_TICKS = 10 * MYR_TICK_HZ, PATIENCE_TICKS = 5 * MYR_TICK_HZ };
enum { SPOTTER_PERIOD = 32, SPOTTER_PERIODS = 60 }; // a gun waits about a minute for a spotter
#define ESCORT_DISTANCE (200 * MYR_PX)
#define LEASH (24 * MYR_TILE)

static const myr_units *units_of(const myr_agent *unit) {
    return &unit->sim->frame.units;
}

static uint32_t team_of(const myr_agent *unit) {
    return myr_flags_team(myr_agent_flags(unit));
}

static uint32_t kind_in(const myr_agent *unit, uint32_t row) {
    return myr_flags_kind(units_of(unit)->flags[row]);
}

static bool is_mobile(const myr_agent *unit) {
    return myr_kind_of(unit->sim, unit->row)->components & MYR_MOBILE;
}

static bool is_on_route(const myr_agent *unit) {
    return (unit->drive & (MYR_DRIVING | MYR_OFF_ROUTE)) == MYR_DRIVING;
}

static bool is_time_to_search(const myr_agent *unit) {
    return !is_on_route(unit) || (unit->sim->frame.tick + unit->phase) % SEARCH_PERIOD < MYR_ALERT_PERIOD;
}

// With its target in range a unit halts. It moves up for friends who cannot fire yet, and after a target that
// would be gone before the shell got there.
static bool should_move_up(const myr_agent *unit, uint32_t target) {
    myr_point enemy = myr_unit_at(units_of(unit), target);
    float distance = (float)myr_distance(unit->at, enemy);
    if (distance <= myr_range_of(unit) * MYR_FIRING_LINE) {
        if (!(unit->drive & MYR_PRESSED) && myr_shot_would_land(unit, target)) return false;
        if (distance <= myr_front_line(unit, kind_in(unit, target))) return false;
    } else if (myr_is_point_blank(unit->sim, &(myr_shooter){unit->at, myr_agent_flags(unit), unit->mount},
                                  target)) {
        return false;
    }
    return myr_can_advance(unit, enemy, MYR_TILE);
}

static myr_leash leash_at(myr_leash leash, myr_point at, uint32_t state) {
    myr_tile tile = myr_tile_at(at);
    return (myr_leash){(uint32_t)tile.x, (uint32_t)tile.y, state, leash.closes_circuit};
}

// A unit follows enemies only so far from where it left its route, unless they lead it toward its goal. Then
// it drives as far again by its route before it follows another.
static bool leash_allows_chase(myr_agent *unit) {
    myr_unit_order *order = &unit->nav->order;
    myr_point anchor = myr_tile_centre(order->leash.column, order->leash.row);
    bool is_set = order->leash.state == MYR_LEASH_HOLDS || order->leash.state == MYR_LEASH_PULLS_BACK;
    if (is_set && myr_distance_squared(unit->at, anchor) <= (int64_t)LEASH * LEASH)
        return order->leash.state == MYR_LEASH_HOLDS;
    bool is_lured = order->leash.state == MYR_LEASH_HOLDS && !is_on_route(unit) &&
                    myr_distance(unit->at, order->goal) > myr_distance(anchor, order->goal) - LEASH / 2;
    order->leash = leash_at(order->leash, unit->at, is_lured ? MYR_LEASH_PULLS_BACK : MYR_LEASH_HOLDS);
    return !is_lured;
}

// False if there is nobody to fight, or no straight way to them.
static bool fight_what_is_seen(myr_agent *unit) {
    const myr_units *units = units_of(unit);
    uint32_t target = units->target_row[unit->row];
    if (target == MYR_NO_ROW) return false; // until myr_alert_unit
    myr_stay_alert(unit);
    if (myr_agent_flags(unit) & MYR_HOLDING_FIRE) return false;
    bool in_range = units->gun[unit->row] & MYR_GUN_ENGAGED;
    if (!in_range) {
        if (!myr_can_close_on(unit, target))
            target = is_time_to_search(unit) ? myr_find_open_enemy(unit) : MYR_NO_ROW;
        if (target == MYR_NO_ROW) return false;
        in_range = (float)myr_distance(unit->at, myr_unit_at(units, target)) <= myr_range_of(unit);
    }
    if (in_range && !should_move_up(unit, target))
        myr_halt_to_fire(unit);
    else if (leash_allows_chase(unit))
        myr_head_for(unit, myr_unit_at(units, target));
    else
        return false;
    return true;
}

// Trains on the target every turret that can reach it. The first of those for its height becomes the one that
// the unit judges by, and the result says whether that one can.
static bool train_turrets(myr_agent *unit, uint32_t target) {
    myr_units *units = &unit->sim->frame.units;
    uint32_t kind = kind_in(unit, unit->row);
    float distance = (float)myr_distance(unit->at, myr_unit_at(units, target));
    bool first_can = false, is_first = true;
    for (uint32_t mount = 0; mount < myr_kind_of(unit->sim, unit->row)->turret_count; mount++) {
        const myr_turret_tables *tables = &unit->sim->tables.turrets[mount];
        myr_shooter shooter = {unit->at, myr_agent_flags(unit), mount};
        bool in_range = distance <= tables->range[kind] ? distance >= tables->min_range[kind]
                                                        : myr_is_point_blank(unit->sim, &shooter, target);
        if (!myr_reaches_height(unit->sim, &shooter, units->flags[target])) continue;
        bool can_fire = in_range && myr_can_fire_at(unit->sim, &shooter, target);
        if (is_first) unit->mount = mount;
        first_can |= is_first && can_fire;
        is_first = false;
        if (!can_fire) continue;
        if (mount) {
            uint32_t gun = myr_unit_turret(units, unit->row, mount).gun | MYR_GUN_ENGAGED;
            myr_unit_set_turret(units, unit->row, mount, (myr_turret){gun, units->id[target]});
        } else {
            units->gun[unit->row] |= MYR_GUN_ENGAGED;
            units->target_row[unit->row] = target;
        }
    }
    return first_can;
}

static void chase(myr_agent *unit, myr_point goal) {
    myr_ask_for_way(unit);
    myr_chase(unit, goal);
}

// The order's goal is where the enemy is, and its destination the place to fire from. The two are the same
// where the way to the enemy itself will do, which all attackers share, or where there is no such place.
static void approach(myr_agent *unit, myr_point enemy, uint32_t enemy_kind) {
    myr_unit_order *order = &unit->nav->order;
    const myr_cost_grid *grid = &unit->graph->grid;
    bool had_place = myr_distance_squared(order->goal, order->destination);
    bool is_too_near = (float)myr_distance(unit->at, enemy) < myr_min_range_of(unit);
    order->goal = enemy;
    if (!had_place || !myr_is_firing_place(unit, order->destination, enemy)) {
        myr_point place;
        bool searches = is_too_near || (grid->obstacle_count && (had_place || is_time_to_search(unit)));
        bool has_place = searches && myr_find_firing_place(unit, enemy, enemy_kind, &place) &&
                         (is_too_near || !myr_line_is_clear(grid, place, enemy));
        order->destination = has_place ? place : enemy;
        if (is_too_near && !has_place) {
            myr_halt(unit);
            return;
        }
        if (has_place) unit->drive |= MYR_OFF_ROUTE; // its waypoint leads elsewhere
    }
    chase(unit, order->destination);
}

// Whether the unit is held up at the end of its route, and even there could not fire.
static bool is_thwarted(const myr_agent *unit, uint32_t target) {
    if (unit->nav->stalled < PATIENCE_TICKS || !(unit->drive & MYR_TO_GOAL)) return false;
    myr_shooter at_end = {myr_waypoint_of(unit), myr_agent_flags(unit), unit->mount};
    float distance = (float)myr_distance(at_end.at, myr_unit_at(units_of(unit), target));
    return (distance > myr_range_of(unit) && !myr_is_point_blank(unit->sim, &at_end, target)) ||
           !myr_can_fire_at(unit->sim, &at_end, target);
}

static void hunt(myr_agent *unit, uint32_t target) {
    myr_point enemy = myr_unit_at(units_of(unit), target);
    bool in_range = train_turrets(unit, target);
    myr_stay_alert(unit);
    if (is_mobile(unit) && !in_range) {
        approach(unit, enemy, kind_in(unit, target));
        return;
    }
    unit->nav->order.goal = unit->nav->order.destination = enemy;
    unit->nav->setbacks = 0;
    if (is_mobile(unit) && should_move_up(unit, target))
        myr_head_for(unit, enemy);
    else
        myr_halt_to_fire(unit);
}

static bool is_visible(const myr_agent *unit, uint32_t row) {
    return row != MYR_NO_ROW && myr_team_sees(unit->sim, team_of(unit), row);
}

static bool is_visible_enemy(const myr_agent *unit, uint32_t row) {
    return is_visible(unit, row) && myr_flags_team(units_of(unit)->flags[row]) != team_of(unit);
}

bool myr_execute_attack_move(myr_agent *unit) {
    return !fight_what_is_seen(unit) && myr_execute_move(unit);
}

// One that would have to enter the building's range to see it waits in its own for a spotter. If none comes
// it goes on to its next order, or stays there and fires when one does.
static bool attack_remembered(myr_agent *unit, const myr_building *building) {
    myr_unit_order *order = &unit->nav->order;
    float sight = unit->sim->tables.sight[kind_in(unit, unit->row)];
    myr_stay_alert(unit);
    if (myr_safe_distance(unit, building->kind) <= sight) {
        order->goal = building->at;
        order->destination = myr_point_within(myr_routes_landmark(unit->graph, unit->at, order->goal),
                                              unit->sim->frame.map->size);
        if (units_of(unit)->gun[unit->row] & MYR_GUN_ENGAGED && !(myr_agent_flags(unit) & MYR_HOLDING_FIRE)) {
            myr_halt_to_fire(unit);
            return false;
        }
        return myr_execute_move(unit);
    }
    float distance = (float)myr_distance(unit->at, building->at);
    if (!myr_is_firing_place(unit, unit->at, building->at)) {
        approach(unit, building->at, building->kind);
        return unit->nav->stalled >= MYR_GIVE_UP_AFTER;
    }
    if (unit->drive & MYR_PRESSED && distance > myr_front_line(unit, building->kind) &&
        myr_can_advance(unit, building->at, MYR_TILE))
        myr_head_for(unit, building->at);
    else
        myr_halt_to_fire(unit);
    unit->nav->setbacks += (unit->sim->frame.tick + unit->phase) % SPOTTER_PERIOD < MYR_ALERT_PERIOD;
    return unit->nav->setbacks >= SPOTTER_PERIODS;
}

// What follows the first test depends only on what the team knows, and so not on whether the target lives.
bool myr_execute_attack(myr_agent *unit) {
    myr_sim *sim = unit->sim;
    myr_unit_order *order = &unit->nav->order;
    uint32_t target = myr_units_row(units_of(unit), order->subject);
    if (myr_post_of(sim, unit->row) && (!is_visible_enemy(unit, target) || myr_has_strayed(unit)))
        return true;
    if (is_visible_enemy(unit, target)) {
        hunt(unit, target);
        return is_thwarted(unit, target);
    }
    if (!sim->frame.fog || !is_mobile(unit) || myr_was_seen_dead(sim, order->subject, team_of(unit)))
        return true;
    const myr_building *building = myr_building_record(&sim->frame, order->subject);
    if (building && building->known_to >> team_of(unit) & 1) return attack_remembered(unit, building);
    order->verb = MYR_ATTACK_MOVE;
    order->leash = (myr_leash){0};
    myr_publish_verb(sim, unit->row);
    order->destination =
        myr_point_within(myr_routes_landmark(unit->graph, unit->at, order->goal), sim->frame.map->size);
    myr_stay_alert(unit);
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
    order->goal = order->destination = at;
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
    myr_stay_alert(unit);

    uint64_t attack =
        atomic_load_explicit(&sim->queues.last_attack[myr_id_slot(order->subject)], memory_order_relaxed);
    uint32_t attacker = myr_units_row(units, (myr_id)attack);
    if (sim->frame.tick - (uint32_t)(attack >> 32) < RETALIATION_TICKS && is_visible_enemy(unit, attacker) &&
        myr_kind_can_hit(myr_kind_of(sim, unit->row), myr_kind_of(sim, attacker)))
        hunt(unit, attacker);
    else
        escort(unit, guarded);
    return false;
}
