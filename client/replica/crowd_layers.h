// The summaries that a client holds, and the fades between them and its units.
#pragma once

#include "shared/stream/density.h"
#include "shared/stream/state_item.h"

enum { MYR_SCREEN_LAYERS = 4, MYR_FADED_COVERAGES = 12 };

typedef struct myr_held_tile {
    struct myr_held_tile *older;
    myr_density_tile tile;
    double since;
    float easings[MYR_TILE_CELLS]; // then: what was shown of each cell, less its count
} myr_held_tile;

typedef struct {
    uint32_t layer_id, level;                 // the level is zero until a tile comes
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
} myr_crowd_layers;

void myr_crowd_layers_init(myr_crowd_layers *crowd_layers);
void myr_crowd_layers_free(myr_crowd_layers *crowd_layers);
void myr_crowd_layers_add_tile(myr_crowd_layers *crowd_layers, const myr_density_tile *tile, double now);
void myr_crowd_layers_cover(myr_crowd_layers *crowd_layers, myr_coverage coverage, double now);
// Fills the crowds, the minimap, the units' opacity and what is covered. Fades run on `now`, not on ticks, so
// that zooming works in a pause.
void myr_crowd_layers_show(const myr_crowd_layers *crowd_layers, myr_view view, double now,
                           myr_picture *picture);
