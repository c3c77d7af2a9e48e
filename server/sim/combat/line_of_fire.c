#include "server/sim/combat/line_of_fire.h"

#include "server/sim/world/visibility.h"

#include <stdlib.h>

// Visits every tile that the line crosses (Amanatides and Woo, "A Fast Voxel Traversal Algorithm", 1987).
myr_fixed myr_find_wall(const myr_map *map, myr_point from, myr_point to, myr_tile *wall) {
    if (!map->tiles) return MYR_NO_WALL;
    int32_t column = from.x >> MYR_TILE_SHIFT, row = from.y >> MYR_TILE_SHIFT;
    int32_t right = to.x < from.x ? -1 : 1, down = to.y < from.y ? -1 : 1;
    int64_t width = abs(to.x - from.x), height = abs(to.y - from.y);
    int64_t to_side = llabs((int64_t)(column + (right > 0)) * MYR_TILE - from.x);
    int64_t to_floor = llabs((int64_t)(row + (down > 0)) * MYR_TILE - from.y);
    while (to_side < width || to_floor < height) {
        bool sideways = to_floor >= height || (to_side < width && to_side * height < to_floor * width);
        if (sideways)
            column += right;
        else
            row += down;
        *wall = (myr_tile){column, row};
        if (myr_is_wall(map, *wall))
            return (myr_fixed)(sideways ? myr_distance(from, to) * to_side / width
                                        : myr_distance(from, to) * to_floor / height);
        if (sideways)
            to_side += MYR_TILE;
        else
            to_floor += MYR_TILE;
    }
    return MYR_NO_WALL;
}

myr_fixed myr_distance_to_wall(const myr_map *map, myr_point from, myr_point to) {
    return myr_find_wall(map, from, to, &(myr_tile){0});
}

bool myr_can_fire_at(myr_sim *sim, const myr_shooter *shooter, uint32_t target_row) {
    const myr_turret_def *weapon = myr_weapon_of(sim, shooter);
    if (myr_needs_spotter(sim, shooter) && !myr_team_sees(sim, myr_flags_team(shooter->flags), target_row))
        return false;
    return !sim->frame.map->tiles || weapon->arcs ||
           (shooter->flags | sim->frame.units.flags[target_row]) & MYR_AIRBORNE ||
           myr_distance_to_wall(sim->frame.map, shooter->at, myr_unit_at(&sim->frame.units, target_row)) ==
               MYR_NO_WALL;
}

myr_fixed myr_distance_to_body(const myr_sim *sim, myr_point from, uint32_t row) {
    myr_point centre = myr_unit_at(&sim->frame.units, row);
    const myr_kind *kind = myr_kind_of(sim, row);
    int64_t distance = myr_distance(from, centre);
    if (!(kind->components & MYR_BUILDING))
        return (myr_fixed)distance - sim->tables.body[myr_flags_kind(sim->frame.units.flags[row])];
    int64_t longer_side = MYR_MAX(MYR_MAX(abs(from.x - centre.x), abs(from.y - centre.y)), 1);
    return (myr_fixed)(distance - distance * (kind->footprint * MYR_TILE / 2) / longer_side);
}

bool myr_is_point_blank(const myr_sim *sim, const myr_shooter *shooter, uint32_t target_row) {
    if (!sim->present.has_short_guns) return false;
    uint32_t kind = myr_flags_kind(shooter->flags);
    float range = sim->tables.turrets[shooter->mount].range[kind];
    float gap = MYR_MIN(range, MYR_MAX(sim->tables.radius[kind], 0.0F) + MYR_POINT_BLANK);
    return (float)myr_distance(shooter->at, myr_unit_at(&sim->frame.units, target_row)) > range &&
           (float)myr_distance_to_body(sim, shooter->at, target_row) <= gap;
}
