#include "server/sim/orders/gunnery.h"

#include <stdlib.h>

static const float FRONT_LINE = 0.45F; // of its range: how far it lets those behind press it forward
static const float MIN_RANGE_MARGIN =
    1.3F; // of its minimum range: the nearest that it lets itself be pressed
// Of its range: the circles on which it looks for a place to fire from.
static const float CIRCLES[] = {0.93F, 0.99F, 0.7F, 0.45F};
enum { PLACES_ON_CIRCLE = 32, SECTORS = 16 };
enum { CATCH_UP_TICKS = 16 }; // for a halted unit to notice that its target draws away, and get going

float myr_safe_distance(const myr_agent *unit, uint32_t enemy_kind) {
    const myr_kind *kind = &unit->sim->frame.defs->kinds[enemy_kind];
    if (kind->components & MYR_MOBILE) return 0;
    float safe = 0;
    for (uint32_t mount = 0; mount < kind->turret_count; mount++)
        safe = MYR_MAX(safe, kind->turrets[mount].range * MYR_PX + MYR_TILE);
    return safe < myr_range_of(unit) * CIRCLES[0] ? safe : 0;
}

static float own_front_line(const myr_agent *unit) {
    return MYR_MAX(myr_range_of(unit) * FRONT_LINE, myr_min_range_of(unit) * MIN_RANGE_MARGIN);
}

float myr_front_line(const myr_agent *unit, uint32_t enemy_kind) {
    float line = MYR_MAX(own_front_line(unit), myr_safe_distance(unit, enemy_kind));
    return MYR_MIN(line, myr_range_of(unit) * MYR_FIRING_LINE);
}

bool myr_shot_would_land(const myr_agent *unit, uint32_t enemy) {
    const myr_units *units = &unit->sim->frame.units;
    myr_point at = myr_unit_at(units, enemy), step = myr_step_moved(units->step[enemy]);
    float range = myr_range_of(unit);
    float ticks = range / unit->sim->tables.shells
                              .speed[unit->mount * MYR_KIND_TABLE + myr_flags_kind(myr_agent_flags(unit))] +
                  CATCH_UP_TICKS;
    float dx = (float)(at.x - unit->at.x) + (float)step.x * ticks,
          dy = (float)(at.y - unit->at.y) + (float)step.y * ticks;
    return dx * dx + dy * dy <= range * range;
}

bool myr_is_firing_place(const myr_agent *unit, myr_point place, myr_point enemy) {
    float distance = (float)myr_distance(place, enemy);
    return distance <= myr_range_of(unit) && distance > myr_min_range_of(unit) &&
           myr_cost_grid_is_free(&unit->graph->grid, myr_tile_at(place)) &&
           (myr_kind_of(unit->sim, unit->row)->turrets[unit->mount].arcs ||
            myr_agent_flags(unit) & MYR_AIRBORNE ||
            myr_distance_to_wall(unit->sim->frame.map, place, enemy) == MYR_NO_WALL);
}

bool myr_find_firing_place(const myr_agent *unit, myr_point enemy, uint32_t enemy_kind, myr_point *place) {
    // Neighbours round to the same angle, and so share a route.
    enum { STEP = MYR_FULL_TURN / PLACES_ON_CIRCLE };
    int32_t own_side =
        (myr_angle_of((float)(unit->at.x - enemy.x), (float)(unit->at.y - enemy.y)) + STEP / 2) & -STEP;
    const myr_cost_grid *grid = &unit->graph->grid;
    uint32_t component = myr_component_of(unit->graph, myr_tile_at(unit->at));
    float nearest = myr_front_line(unit, enemy_kind);
    // One that is too near backs off no farther than it must.
    bool backs_off = (float)myr_distance(unit->at, enemy) < myr_min_range_of(unit);
    for (int32_t i = 0; i < PLACES_ON_CIRCLE; i++) {
        myr_angle angle = (myr_angle)(own_side + (i % 2 ? (i + 1) / 2 : -i / 2) * STEP);
        for (size_t circle = 0; circle < MYR_COUNT_OF(CIRCLES); circle++) {
            float share = CIRCLES[backs_off ? MYR_COUNT_OF(CIRCLES) - 1 - circle : circle];
            myr_point tried =
                myr_advance(enemy, angle, (myr_fixed)MYR_MAX(myr_range_of(unit) * share, nearest));
            if (!myr_point_is_within(tried, grid->size) ||
                myr_component_of(unit->graph, myr_tile_at(tried)) != component)
                continue;
            tried = myr_standing_place(grid, tried);
            if (!myr_is_firing_place(unit, tried, enemy)) continue;
            *place = tried;
            return true;
        }
    }
    return false;
}

bool myr_can_close_on(const myr_agent *unit, uint32_t enemy) {
    const myr_shooter shooter = myr_shooter_of(unit);
    myr_point at = myr_unit_at(&unit->sim->frame.units, enemy);
    float distance = (float)myr_distance(unit->at, at), way = distance - myr_range_of(unit) * MYR_FIRING_LINE;
    if (distance < myr_min_range_of(unit) || !myr_can_fire_at(unit->sim, &shooter, enemy)) return false;
    if (distance <= myr_range_of(unit)) return true;
    if (unit->sim->present.has_short_guns)
        way = MYR_MIN(way, (float)(myr_distance_to_body(unit->sim, unit->at, enemy) - MYR_POINT_BLANK));
    return way <= 0 || myr_can_advance(unit, at, (myr_fixed)way);
}

static uint32_t sector_of(myr_fixed dx, myr_fixed dy) {
    myr_fixed across = abs(dx), down = abs(dy);
    return (uint32_t)((dx < 0) << 3 | (dy < 0) << 2 | (across < down) << 1 |
                      (MYR_MAX(across, down) / 2 < MYR_MIN(across, down)));
}

typedef struct {
    int64_t distance_squared;
    uint32_t row;
} sighting;

static bool is_nearer(const myr_units *units, sighting one, sighting other) {
    if (one.distance_squared != other.distance_squared) return one.distance_squared < other.distance_squared;
    return other.row != MYR_NO_ROW && units->id[one.row] < units->id[other.row];
}

// A line of fire is costly to test, and a wall that hides one enemy mostly hides those behind it too. So only
// the nearest in each sector is tried. Turrets have already tried all that are in range.
uint32_t myr_find_open_enemy(const myr_agent *unit) {
    const myr_units *units = &unit->sim->frame.units;
    uint32_t flags = myr_agent_flags(unit);
    int64_t sight = (int64_t)unit->sim->tables.sight[myr_flags_kind(flags)],
            range = (int64_t)myr_range_of(unit);
    if (sight <= range) return MYR_NO_ROW;
    sighting nearest[SECTORS], best = {sight * sight, MYR_NO_ROW};
    for (size_t i = 0; i < SECTORS; i++) nearest[i] = best;
    const myr_shooter shooter = myr_shooter_of(unit);
    myr_box box = myr_box_around(unit->at, (myr_fixed)sight);
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);) {
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++) {
            if (!((units->flags[row] ^ flags) & MYR_FLAGS_TEAM) ||
                myr_is_neutral(unit->sim, units->flags[row]) ||
                !myr_reaches_height(unit->sim, &shooter, units->flags[row]))
                continue;
            myr_point at = myr_unit_at(units, row);
            sighting seen = {myr_distance_squared(unit->at, at), row},
                     *known = &nearest[sector_of(at.x - unit->at.x, at.y - unit->at.y)];
            if (seen.distance_squared > range * range && is_nearer(units, seen, *known)) *known = seen;
        }
    }
    for (const sighting *it = nearest; it < nearest + SECTORS; it++)
        if (it->row != MYR_NO_ROW && is_nearer(units, *it, best) && myr_can_close_on(unit, it->row))
            best = *it;
    return best.row;
}
