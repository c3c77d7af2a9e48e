// How far it is to drive from one tile to every other, in steps to the eight tiles round it.
#pragma once

#include "shared/map/map.h"

// For each tile of the map. Release with free.
uint32_t *myr_travel_measure(const myr_map *map, myr_point from);
// In tiles, of which a rough one counts as long as it takes. INFINITY if there is no way.
double myr_travel_tiles(const myr_map *map, const uint32_t *costs, myr_point to);
