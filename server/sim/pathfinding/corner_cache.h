// The next corner from a tile, on a route. Whoever asks first works it out for those who follow. That is a
// pure function of the route and the grid, so this is a cache and not state, and each worker has its own.
#pragma once

#include "server/sim/pathfinding/lanes.h"

enum { MYR_CACHED_CORNERS = 1 << 15 };

typedef struct {
    uint64_t revision, place; // zero if it is empty
    myr_corner corner;
} myr_cached_corner;

typedef struct {
    myr_cached_corner entries[MYR_CACHED_CORNERS];
} myr_corner_cache;

// `revision` is never the same for two routes, or for two states of one. Groups of about one size share their
// answers. False if the search has not reached the tile.
bool myr_next_corner(myr_corner_cache *cache, myr_path_context path, uint64_t revision, myr_fixed spread,
                     myr_tile tile, myr_corner *corner);
