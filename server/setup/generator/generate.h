// Maps from a seed. Every player's share is the same, turned about the centre.
#pragma once

#include "shared/map/map.h"

// What lies between the roads.
#define MYR_MAP_STYLE_WORDS "mixed|islands|canyons|plains|marsh|causeway"
typedef enum {
    MYR_MIXED,
    MYR_ISLANDS,
    MYR_CANYONS,
    MYR_PLAINS,
    MYR_MARSH,
    MYR_CAUSEWAY, // one sea, and one long road from each home to the middle
    MYR_MAP_STYLES
} myr_map_style;

// Zero selects a size, and a width of pass, to suit the players.
typedef struct {
    uint64_t seed;
    uint32_t players, size_tiles, pass_tiles;
    uint32_t style; // myr_map_style
} myr_map_options;

// All of the map's passable ground is connected. NULL if the options leave no room.
myr_map *myr_map_generate(myr_map_options options, myr_error *error);
