// Each team's pyramid of crowd summaries. A tile is counted when a client first asks for it, and then serves
// the whole team for a short while; so nothing is counted that nobody looks at.
#pragma once

#include "server/stream/snapshot.h"
#include "shared/stream/density.h"

typedef struct myr_density_cache myr_density_cache;

typedef struct {
    uint32_t players;                          // a mask of those with units in the tile
    myr_density_cell (*cells)[MYR_TILE_CELLS]; // for each of them in turn
} myr_tile_counts;

myr_density_cache *myr_density_cache_create(const myr_defs *defs);
void myr_density_cache_destroy(myr_density_cache *density_cache);
// Good until the next call.
myr_tile_counts myr_density_cache_count(myr_density_cache *density_cache, const myr_snapshot *snapshot,
                                        int team, myr_tile_place place);
