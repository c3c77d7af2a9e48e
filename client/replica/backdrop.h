// The summaries that a client holds, and the fades between them and its units.
#pragma once

#include "shared/stream/fact.h"
#include "shared/stream/tile.h"

enum { MYR_SCREEN_LAYERS = 4, MYR_FADED_COVERAGES = 12 };

typedef struct myr_held_tile {
    struct myr_held_tile *older;
    myr_tile tile;
    double since;
    float easings[MYR_TILE_CELLS]; // then: what was shown of each cell, less its count
} myr_held_tile;

typedef struct {
    uint32_t edition, level;                  // the level is zero until a tile comes
    uint64_t used;                            // when, in the backdrop's count of uses
    myr_held_tile *(*tiles)[MYR_MAX_PLAYERS]; // by slot
    myr_held_tile *newest;                    // of a list of them all
} myr_held_layer;

typedef struct {
    myr_coverage coverage;
    double since;
} myr_dated_coverage;

typedef struct {
    myr_held_layer minimap, layers[MYR_SCREEN_LAYERS];
    uint64_t uses;
    myr_dated_coverage recent[MYR_FADED_COVERAGES]; // the newest first
} myr_backdrop;

void myr_backdrop_init(myr_backdrop *backdrop);
void myr_backdrop_free(myr_backdrop *backdrop);
void myr_backdrop_add_tile(myr_backdrop *backdrop, const myr_tile *tile, double now);
void myr_backdrop_cover(myr_backdrop *backdrop, myr_coverage coverage, double now);
// Fills the crowds, the minimap, the units' opacity and what is covered. Fades run on `now`, not on ticks, so
// that zooming works in a pause.
void myr_backdrop_show(const myr_backdrop *backdrop, myr_view view, double now, myr_picture *picture);
