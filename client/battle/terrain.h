#pragma once

#include "client/render/landscape.h"
#include "shared/map/map.h"

// The map's ground, with trees, bushes and rocks that are the same every time.
myr_landscape *myr_terrain_landscape(const myr_map *map, const myr_atlas *atlas);
