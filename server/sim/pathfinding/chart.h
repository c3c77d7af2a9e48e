// The map cut into square sectors that meet at doors, after Botea, Mueller and Schaeffer, "Near Optimal
// Hierarchical Path-Finding" (2004). Each sector also holds a flow field to each of its doors, which all
// routes share. The chart follows from the ground alone, so it is never saved.
#pragma once

#include "server/sim/pathfinding/flood.h"

enum { MYR_MAX_DOORS = 32, MYR_SECTOR_FLOODS = MYR_MAX_DOORS / MYR_FLOOD_SOURCES, MYR_SIDES = 4 };

// A region is a connected part of one sector, and an area a connected part of the map.
enum { MYR_NO_REGION = UINT8_MAX, MYR_ANY_AREA = 0 };

typedef struct {
    uint8_t door_count, region_count;
    uint8_t first_door[MYR_SIDES + 1]; // north, east, south, west
    myr_flood *floods[MYR_SECTOR_FLOODS];
    struct {
        uint8_t spot, side;
    } doors[MYR_MAX_DOORS];
    uint8_t region[MYR_SECTOR_TILES]; // by spot
} myr_sector;

typedef struct {
    myr_ground ground;
    myr_sector *layouts; // the first serves every sector that is open up to its neighbours
    uint32_t *layout_of; // by sector
    uint32_t layout_count;

    myr_flood *floods, **spare_floods;
    uint32_t flood_count, spare_count;

    uint32_t *area_parent; // a union-find forest over regions, flat between repairs
    uint32_t *damaged, damaged_count;
    bool *is_damaged;
} myr_chart;

void myr_chart_init(myr_chart *chart, const myr_map *map);
void myr_chart_free(myr_chart *chart);
// Notes that a sector's tiles, or those that touch it, have changed. Nothing but the ground may be read
// until the repair.
void myr_chart_damage(myr_chart *chart, uint32_t sector);
void myr_chart_repair(myr_chart *chart);

// The tile beyond a door on that side.
myr_tile myr_step_through(myr_tile tile, uint32_t side);

static inline const myr_sector *myr_chart_sector(const myr_chart *chart, uint32_t sector) {
    return &chart->layouts[chart->layout_of[sector]];
}

static inline int32_t myr_sector_cost(const myr_sector *sector, uint32_t spot, uint32_t door) {
    return sector->floods[door / MYR_FLOOD_SOURCES]->from[spot].to[door % MYR_FLOOD_SOURCES];
}

// The door of the next sector that faces this one.
static inline uint32_t myr_facing_door(const myr_sector *sector, uint32_t door, const myr_sector *next) {
    uint32_t side = sector->doors[door].side;
    return next->first_door[side ^ 2] + door - sector->first_door[side];
}
