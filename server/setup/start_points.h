// Start places and resource points for a map that has none, such as a Moving AI one.
#pragma once

#include "server/setup/main_region.h"

// Leaves alone what the map already has. Fails if that is too few starts, or there is no room for them.
bool myr_start_points_add(myr_map *map, const myr_main_region *region, uint32_t players, myr_error *error);
