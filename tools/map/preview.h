// Pictures of maps.
#pragma once

#include "shared/map/map.h"

// Appends a PNG whose longer side has `size_px`, with starts, resource points and units marked.
void myr_preview_png(const myr_map *map, uint32_t size_px, myr_writer *png);
// As 0xRRGGBB.
uint32_t myr_preview_player_colour(uint32_t player);
