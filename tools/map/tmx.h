// Writing for Tiled. Pictures are embedded, so each file stands alone.
#pragma once

#include "shared/map/map.h"

// The terrain, starts and resource points of a map with tiles.
void myr_tmx_write_map(const myr_map *map, myr_writer *text);
// A tile for each terrain, then one each for a start, a resource point and a unit.
void myr_tmx_write_tileset(myr_writer *text);
