// The largest stretch of a map within which a unit can drive anywhere.
#pragma once

#include "shared/base/random.h"
#include "shared/map/map.h"

typedef struct {
    const myr_map *map;
    uint32_t count;
    uint32_t *tiles; // row * columns + column
    uint8_t *marks;  // for each tile of the map
    uint32_t *queue;
} myr_main_region;

// Fails if no tile is passable. Call myr_main_region_free either way.
bool myr_main_region_find(myr_main_region *region, const myr_map *map, myr_error *error);
void myr_main_region_free(myr_main_region *region);

myr_point myr_main_region_centre_of(const myr_main_region *region, uint32_t tile);
bool myr_main_region_holds(const myr_main_region *region, myr_point point);
// Whether the square that reaches `reach` tiles from the point is all passable.
bool myr_main_region_has_room(const myr_main_region *region, myr_point point, int32_t reach);
// The centre of a random tile, with that much room round it if such a tile turns up.
myr_point myr_main_region_pick(const myr_main_region *region, myr_rng *rng, int32_t reach);
// Claims the free tiles nearest to `from` by road, and writes their centres. Returns how many it found.
uint32_t myr_main_region_claim(myr_main_region *region, myr_point from, uint32_t count, myr_point *places);
