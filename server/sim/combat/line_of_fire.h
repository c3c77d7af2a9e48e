// What stands between a gun and its target. Safe on workers.
#pragma once

#include "server/sim/combat/combat.h"

#define MYR_NO_WALL INT32_MAX

typedef struct {
    myr_point at;
    uint32_t flags, mount;
} myr_shooter;

static inline myr_shooter myr_shooter_at(const myr_turret_table *turrets, uint32_t row) {
    return (myr_shooter){{turrets->x[row], turrets->y[row]}, turrets->flags[row], turrets->mount};
}

static inline const myr_turret_def *myr_weapon_of(const myr_sim *sim, const myr_shooter *shooter) {
    return &sim->frame.defs->kinds[myr_flags_kind(shooter->flags)].turrets[shooter->mount];
}

static inline uint32_t myr_hits_of(const myr_sim *sim, const myr_shooter *shooter) {
    return sim->tables.turrets[shooter->mount].hits[myr_flags_kind(shooter->flags)];
}

static inline bool myr_reaches_height(const myr_sim *sim, const myr_shooter *shooter, uint32_t target_flags) {
    return myr_hits_of(sim, shooter) & (target_flags & MYR_AIRBORNE ? MYR_HITS_AIR : MYR_HITS_SURFACE);
}

static inline bool myr_needs_spotter(const myr_sim *sim, const myr_shooter *shooter) {
    uint32_t kind = myr_flags_kind(shooter->flags);
    return sim->frame.fog && sim->tables.turrets[shooter->mount].range[kind] > sim->tables.sight[kind];
}

static inline bool myr_is_wall(const myr_map *map, myr_tile tile) {
    return (uint32_t)tile.x < map->columns && (uint32_t)tile.y < map->rows &&
           myr_map_tile(map, tile.x, tile.y) == MYR_WALL;
}

// How far a shell gets on its way between the points, or MYR_NO_WALL. `from` is on the map.
myr_fixed myr_distance_to_wall(const myr_map *map, myr_point from, myr_point to);
// The same, and the tile that stops it.
myr_fixed myr_find_wall(const myr_map *map, myr_point from, myr_point to, myr_tile *wall);
// Whether the target is neither hidden nor behind a wall, which only matters with both on the surface. Range
// and height are for the caller to test.
bool myr_can_fire_at(myr_sim *sim, const myr_shooter *shooter, uint32_t target_row);

// From a point to the edge of a unit's body, along the line to its centre.
myr_fixed myr_distance_to_body(const myr_sim *sim, myr_point from, uint32_t row);
// Whether the gun reaches a large body that its unit stands against, though its centre is out of range.
bool myr_is_point_blank(const myr_sim *sim, const myr_shooter *shooter, uint32_t target_row);
