// The geometry of a map's regions.
#pragma once

#include "shared/map/map.h"

// By its exact name; NULL if there is none.
const myr_region *myr_region_find(const myr_map *map, const char *name);
void myr_region_add(myr_map *map, const myr_region *region);
myr_box myr_region_box(const myr_region *region);
// Of the disc that has the same area.
myr_fixed myr_region_radius(const myr_region *region);
// Of the largest disc about its centre that lies inside it.
myr_fixed myr_region_inner_radius(const myr_region *region);

// A point on the border between two regions lies in just one of them.
bool myr_region_holds(const myr_region *region, myr_point point);
