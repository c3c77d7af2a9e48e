#include "server/sim/movement/avoidance.h"

#include "server/sim/movement/movement.h"
#include "server/sim/world/drive.h"
#include "server/sim/world/random_streams.h"
#include "server/sim/world/unit_orders.h"

#include <stdlib.h>

// Ticks without progress.
enum {
    JOIN_MANY_AFTER = 16,
    JOIN_ONE_AFTER = 64,
    LEAVE_NEAR_PLACE_AFTER = 48,
    LEAVE_FAR_PLACE_AFTER = 160,
    DETOUR_AFTER = 48,
    PAUSE_AFTER = 256,
    ASK_UNTIL = MYR_GIVE_UP_AFTER * 2 / 3,
    STOP_TRYING_AFTER = 112, // to skirt or to give way
};
// Lengths, in the unit's own bodies.
enum { NEAR_PLACE = 3, LEAST_DETOUR = 3, STEP_ASIDE = 2, STEP_AHEAD = 12 };
enum { PAUSE_ODDS = 4, LONGEST_PAUSE = 112 };
enum { MOST_DETOURS = 12, MOST_SETBACKS = 120 }; // in one order
enum { WORTHWHILE_GAIN = 3 }; // a unit goes round its mates to get nearer by this share of what is left
#define NARROW (6 * MYR_TILE) // with walls this near on both sides, there is no way round
#define WIDEST_DETOUR (24 * MYR_TILE)
#define EVERY_TEAM UINT16_MAX
#define TOUCHING (MYR_CONTACT_MARGIN / 2)

static myr_fixed body_of(const myr_sim *sim, uint32_t row) {
    return 2 * myr_radius_of(sim, row);
}

static myr_angle angle_from(myr_point from, myr_point to) {
    return myr_angle_of((float)(to.x - from.x), (float)(to.y - from.y));
}

static bool stands(const myr_units *units, uint32_t row) {
    return myr_motion_speed(units->motion[row]) < MYR_PX;
}

// Whether a resting unit was last sent where this order goes.
static bool is_mate(const myr_sim *sim, uint32_t row, const myr_unit_order *order) {
    const myr_unit_order *done = &myr_nav_of(sim, row)->order;
    return done->verb != MYR_STOP && myr_distance(done->destination, order->destination) <= body_of(sim, row);
}

// Visits the units that touch one. Bulky ones count as no larger than the largest common one.
typedef struct {
    const myr_sim *sim;
    uint32_t self, row;
    myr_fixed radius, largest;
    myr_grid_walk walk;
} neighbours;

static neighbours neighbours_of(const myr_sim *sim, uint32_t row) {
    myr_fixed radius = myr_radius_of(sim, row), largest = MYR_MAX(radius, MYR_LARGEST_COMMON_RADIUS);
    myr_box box = myr_box_around(myr_unit_at(&sim->frame.units, row), radius + largest + TOUCHING);
    return (neighbours){sim, row, row, radius, largest, myr_grid_walk_box(&sim->frame.units.grid, box)};
}

static bool next_neighbour(neighbours *near) {
    const myr_units *units = &near->sim->frame.units;
    myr_point at = myr_unit_at(units, near->self);
    do {
        while (near->walk.span.begin < near->walk.span.end) {
            near->row = near->walk.span.begin++;
            myr_fixed radius = MYR_MIN(myr_radius_of(near->sim, near->row), near->largest);
            int64_t reach = near->radius + radius + TOUCHING;
            if (near->row != near->self && radius >= 0 &&
                myr_same_height(units->flags[near->row], units->flags[near->self]) &&
                myr_distance_squared(at, myr_unit_at(units, near->row)) <= reach * reach)
                return true;
        }
    } while (myr_grid_next(&near->walk));
    return false;
}

static bool is_enemy(const neighbours *near) {
    const uint32_t *unit_flags = near->sim->frame.units.flags;
    return myr_flags_team(unit_flags[near->row]) != myr_flags_team(unit_flags[near->self]);
}

static bool is_resting_friend(const neighbours *near) {
    return !(near->sim->frame.units.flags[near->row] & MYR_BUSY) && !is_enemy(near);
}

typedef struct {
    uint32_t mates, strangers; // resting friends
    uint32_t enemies;          // that stand
} neighbour_counts;

static neighbour_counts count_neighbours(const myr_agent *unit) {
    neighbour_counts found = {0};
    for (neighbours near = neighbours_of(unit->sim, unit->row); next_neighbour(&near);) {
        found.enemies += is_enemy(&near) && stands(&unit->sim->frame.units, near.row);
        if (!is_resting_friend(&near)) continue;
        bool mate = is_mate(unit->sim, near.row, &unit->nav->order);
        found.mates += mate;
        found.strangers += !mate;
    }
    return found;
}

// Whether nobody of those teams stands in the unit's way within that distance of the point.
static bool is_vacant(const myr_sim *sim, uint32_t self, myr_point point, myr_fixed distance,
                      myr_team_mask teams) {
    const myr_units *units = &sim->frame.units;
    myr_box box = myr_box_around(point, distance);
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++)
            if (myr_box_holds(box, myr_unit_at(units, row)) && stands(units, row) &&
                myr_same_height(units->flags[row], units->flags[self]) &&
                teams >> myr_flags_team(units->flags[row]) & 1)
                return false;
    return true;
}

static bool can_drive(const myr_sim *sim, uint32_t row, myr_point from, myr_point to) {
    return myr_point_is_within(to, sim->frame.map->size) &&
           myr_line_is_clear(myr_known_grid(sim, row), from, to);
}

static bool has_joined(myr_agent *unit, const neighbour_counts *met) {
    const myr_unit_order *order = &unit->nav->order;
    uint32_t stalled = unit->nav->stalled;
    bool to_goal = unit->drive & MYR_TO_GOAL;
    if (!met->mates) return met->strangers && to_goal && stalled >= MYR_GIVE_UP_AFTER;
    if (stalled >= MYR_GIVE_UP_AFTER / 2) return true;
    bool in_formation = myr_distance(unit->at, order->destination) <= (int64_t)order->group * MYR_TILE;
    // Mates may turn a unit aside again and again without ever stalling it.
    if (in_formation || (!order->group && unit->nav->setbacks >= MOST_DETOURS)) {
        if (unit->nav->setbacks >= MOST_SETBACKS) return true;
        unit->nav->setbacks++;
    }
    if (!order->group) return stalled >= (met->mates > 1 ? JOIN_MANY_AFTER : JOIN_ONE_AFTER);
    // A unit with a place of its own tries longer to get there. One in a queue far from it keeps waiting.
    if (!to_goal) return in_formation && stalled >= LEAVE_FAR_PLACE_AFTER;
    bool near = myr_distance_to_waypoint(unit) <= NEAR_PLACE * body_of(unit->sim, unit->row);
    return stalled >= (near ? LEAVE_NEAR_PLACE_AFTER : LEAVE_FAR_PLACE_AFTER);
}

// Whether the unit would get on from a place beside it.
typedef bool way_test(const myr_agent *unit, myr_point beside);

// Those who come one by one would otherwise stop at the tail of their mates, and draw the crowd into a line.
static bool leads_nearer(const myr_agent *unit, myr_point beside) {
    myr_fixed left = myr_distance_to_waypoint(unit), body = body_of(unit->sim, unit->row);
    myr_fixed gain = MYR_MAX(left / WORTHWHILE_GAIN, NEAR_PLACE * body);
    myr_point nearer = myr_step_toward(myr_waypoint_of(unit), beside, left - gain);
    return is_vacant(unit->sim, unit->row, nearer, 2 * body, EVERY_TEAM) &&
           can_drive(unit->sim, unit->row, beside, nearer);
}

// A line of enemies may stand at a slant, so the way is tested as far before and behind as it lies aside.
static bool leads_past_enemies(const myr_agent *unit, myr_point beside) {
    myr_team_mask enemies = (myr_team_mask) ~(1U << myr_flags_team(unit->sim->frame.units.flags[unit->row]));
    myr_fixed body = body_of(unit->sim, unit->row), depth = myr_distance(unit->at, beside);
    myr_angle way = myr_drive_bearing(unit->drive);
    for (myr_fixed along = -depth; along <= depth; along += 2 * body)
        if (!is_vacant(unit->sim, unit->row, myr_advance(beside, way, along), body, enemies)) return false;
    return can_drive(unit->sim, unit->row, beside, myr_advance(beside, way, NEAR_PLACE * body));
}

// Looks ever further to both sides, and sets off for the first place that passes the test.
static bool start_detour(myr_agent *unit, way_test *leads_on) {
    myr_fixed body = body_of(unit->sim, unit->row), left = myr_distance_to_waypoint(unit);
    if (unit->nav->setbacks >= MOST_DETOURS || left < 2 * NEAR_PLACE * body) return false;
    for (myr_fixed aside = LEAST_DETOUR * body; aside <= MYR_MIN(WIDEST_DETOUR, left); aside += aside / 2) {
        for (uint32_t side = unit->phase; side < unit->phase + 2; side++) {
            myr_angle across =
                myr_drive_bearing(unit->drive) + MYR_FULL_TURN / 4 + side % 2 * MYR_FULL_TURN / 2;
            myr_point beside = myr_advance(unit->at, across, aside);
            if (!can_drive(unit->sim, unit->row, unit->at, beside) || !leads_on(unit, beside)) continue;
            myr_head_for(unit, beside);
            unit->nav->detouring = true;
            myr_forget_stall(unit);
            return true;
        }
    }
    unit->nav->setbacks++;
    return false;
}

static bool continues_detour(myr_agent *unit) {
    if (!unit->nav->detouring) return false;
    if (myr_distance_to_waypoint(unit) > MYR_AT_WAYPOINT + MYR_PX && unit->nav->stalled < STOP_TRYING_AFTER)
        return true;
    myr_end_detour(unit);
    myr_forget_stall(unit);
    return false;
}

static bool starts_detour(myr_agent *unit, const neighbour_counts *met) {
    if (!met->mates)
        return met->enemies && unit->nav->stalled >= DETOUR_AFTER && start_detour(unit, leads_past_enemies);
    bool outside = myr_distance_to_waypoint(unit) > 2 * (int64_t)unit->nav->order.group * MYR_TILE;
    return outside && unit->drive & MYR_TO_GOAL && start_detour(unit, leads_nearer);
}

static bool is_hemmed_in(const myr_agent *unit) {
    myr_angle across = myr_drive_bearing(unit->drive) + MYR_FULL_TURN / 4;
    return !can_drive(unit->sim, unit->row, unit->at, myr_advance(unit->at, across, NARROW)) &&
           !can_drive(unit->sim, unit->row, unit->at, myr_advance(unit->at, across, -NARROW));
}

static bool needs_way(const myr_agent *unit, const neighbour_counts *met) {
    bool almost_there = unit->drive & MYR_TO_GOAL &&
                        myr_distance_to_waypoint(unit) <= NEAR_PLACE * body_of(unit->sim, unit->row);
    return met->strangers && unit->nav->stalled < ASK_UNTIL && !almost_there && is_hemmed_in(unit);
}

// Two who are wedged into a gap side by side would stay so. Now and then one lets the other push it back.
static bool pauses(myr_agent *unit) {
    const myr_sim *sim = unit->sim;
    if (unit->nav->stalled < PAUSE_AFTER || unit->drive & MYR_MET_RESTING) return false;
    if (!(myr_cost_grid_bits(&unit->graph->grid, myr_tile_at(unit->at)) & MYR_GROUND_BY_BLOCKED) ||
        myr_random(sim->match.seed, sim->frame.tick, sim->frame.units.id[unit->row], MYR_FOR_PAUSING) %
            PAUSE_ODDS ||
        count_neighbours(unit).enemies)
        return false;
    myr_halt(unit);
    unit->period = LONGEST_PAUSE;
    return true;
}

myr_crowd_choice myr_avoid_crowd(myr_agent *unit) {
    if (continues_detour(unit) || pauses(unit)) return MYR_LEAVES_ROUTE;
    bool sees_enemy = unit->sim->frame.units.target_row[unit->row] != MYR_NO_ROW;
    bool stuck = unit->nav->stalled >= DETOUR_AFTER, met_resting = unit->drive & MYR_MET_RESTING;
    if (unit->drive & MYR_OFF_ROUTE || !(met_resting || (stuck && sees_enemy))) return MYR_CARRIES_ON;

    neighbour_counts met = count_neighbours(unit);
    if (starts_detour(unit, &met)) return MYR_LEAVES_ROUTE;
    if (met_resting && has_joined(unit, &met)) return MYR_JOINS;
    if (needs_way(unit, &met)) myr_row_list_add(&unit->sim->movement->held_up, unit->row);
    return MYR_CARRIES_ON;
}

void myr_ask_for_way(myr_agent *unit) {
    if (!(unit->drive & MYR_MET_RESTING)) return;
    neighbour_counts met = count_neighbours(unit);
    if (needs_way(unit, &met)) myr_row_list_add(&unit->sim->movement->held_up, unit->row);
}

bool myr_give_way(myr_agent *unit) {
    myr_head_for(unit, unit->nav->order.goal);
    unit->period = MYR_MIN(unit->period, (uint32_t)MYR_CROWD_PERIOD);
    if (myr_distance_to_waypoint(unit) <= MYR_AT_WAYPOINT + MYR_PX || unit->nav->stalled >= STOP_TRYING_AFTER)
        return true;
    if (unit->drive & MYR_MET_RESTING && is_hemmed_in(unit))
        myr_row_list_add(&unit->sim->movement->held_up, unit->row);
    return false;
}

// To the side if there is room, and else on ahead as far as the walls allow.
static myr_point place_out_of_way(const myr_sim *sim, uint32_t row, myr_angle way, int32_t side) {
    myr_point at = myr_unit_at(&sim->frame.units, row);
    myr_fixed body = body_of(sim, row);
    myr_point aside = myr_advance(at, (myr_angle)(way + side * MYR_FULL_TURN / 5), STEP_ASIDE * body);
    if (can_drive(sim, row, at, aside) && is_vacant(sim, row, aside, body, EVERY_TEAM)) return aside;
    for (myr_fixed ahead = STEP_AHEAD * body; ahead > body; ahead /= 2)
        if (can_drive(sim, row, at, myr_advance(at, way, ahead))) return myr_advance(at, way, ahead);
    return at;
}

static void clear_way_for(myr_sim *sim, uint32_t row) {
    const myr_units *units = &sim->frame.units;
    const myr_unit_order *order = &myr_nav_of(sim, row)->order;
    myr_angle way = myr_drive_bearing(units->drive[row]);
    for (neighbours near = neighbours_of(sim, row); next_neighbour(&near);) {
        if (!is_resting_friend(&near) || !(myr_kind_of(sim, near.row)->components & MYR_MOBILE)) continue;
        if (order->verb != MYR_GIVE_WAY && is_mate(sim, near.row, order)) continue;
        int32_t off =
            myr_turn_between(way, angle_from(myr_unit_at(units, row), myr_unit_at(units, near.row)));
        if (abs(off) >= MYR_FULL_TURN / 5) continue;
        // It keeps its destination, and so stays a mate of those who rest there.
        myr_unit_order aside = {.verb = MYR_GIVE_WAY,
                                .pace = MYR_FULL_PACE,
                                .goal = place_out_of_way(sim, near.row, way, off < 0 ? -1 : 1),
                                .destination = myr_nav_of(sim, near.row)->order.destination};
        myr_give_order(sim, near.row, aside, false);
    }
}

void myr_clear_ways(myr_sim *sim) {
    myr_sort_rows_by_id(sim, sim->movement->held_up.rows, sim->movement->held_up.count);
    for (uint32_t i = 0; i < sim->movement->held_up.count; i++)
        clear_way_for(sim, sim->movement->held_up.rows[i]);
    sim->movement->held_up.count = 0;
}
