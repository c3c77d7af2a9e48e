// Maps from a seed. Every player's share is the same, turned about the centre.
#pragma once

#include "shared/map/map.h"

// Zero selects a size, and a width of pass, to suit the players.
typedef struct {
    uint64_t seed;
    uint32_t players, size_tiles, pass_tiles;
} myr_map_options;

// All of the map's passable ground is connected. NULL if the options leave no room.
myr_map *myr_map_generate(myr_map_options options, myr_error *error);
