// Each team's pyramid of crowd summaries. A tile is counted when a client first asks for it, and then serves
// the whole team for a short while; so nothing is counted that nobody looks at.
#pragma once

#include "server/stream/round.h"
#include "shared/stream/tile.h"

typedef struct myr_census myr_census;

typedef struct {
    uint32_t players;                  // a mask of those with units in the tile
    myr_cell (*cells)[MYR_TILE_CELLS]; // for each of them in turn
} myr_head_count;

myr_census *myr_census_create(const myr_defs *defs);
void myr_census_destroy(myr_census *census);
// Good until the next call.
myr_head_count myr_census_count(myr_census *census, const myr_round *round, int team, myr_tile_place place);
