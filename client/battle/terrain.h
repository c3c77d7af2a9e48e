#pragma once

#include "client/render/backdrop.h"
#include "shared/map/map.h"

// The map's ground, with trees, bushes and rocks that are the same every time.
myr_backdrop *myr_terrain_backdrop(const myr_map *map, const myr_atlas *atlas);
