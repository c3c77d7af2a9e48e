// The sprites of one frame, by layer. Within a layer they are drawn in the order in which they were added,
// except that hulls and turrets are sorted by y.
#pragma once

#include "client/render/sprite.h"

typedef enum {
    MYR_LAYER_TERRAIN, // over the ground and the scenery
    MYR_LAYER_MARKS,
    MYR_LAYER_SHADOWS,
    MYR_LAYER_HULLS,
    MYR_LAYER_TURRETS,
    MYR_LAYER_SHELLS,
    MYR_LAYER_EFFECTS,
    MYR_LAYER_DOTS,  // the first over the fog: small, upright squares in their tint alone
    MYR_LAYER_ICONS, // only small, upright squares, so that they can go as points
    MYR_LAYER_OVERLAYS,
    MYR_LAYER_HUD, // in screen px, where the others are in world px
    MYR_LAYER_COUNT
} myr_layer;

typedef enum { MYR_BEFORE_LAYER, MYR_IN_LAYER, MYR_AFTER_LAYER, MYR_LAYER_PARTS } myr_layer_part;

typedef struct {
    myr_sprites lists[MYR_LAYER_COUNT][MYR_LAYER_PARTS];
    myr_sprites scratch;
} myr_batch;

// Draws straight into the batch, just under or just over all of a layer's own sprites.
typedef struct {
    myr_layer layer;
    myr_layer_part part;
    void (*draw)(void *context, myr_sprites *list);
} myr_layer_hook;

static inline myr_sprites *myr_batch_layer(myr_batch *batch, myr_layer layer) {
    return &batch->lists[layer][MYR_IN_LAYER];
}

void myr_batch_clear(myr_batch *batch);
void myr_batch_free(myr_batch *batch);
void myr_batch_run_hooks(myr_batch *batch, const myr_layer_hook *hooks, size_t count, void *context);
void myr_batch_sort(myr_batch *batch);
// How many sprites are drawn before the layer; with MYR_LAYER_COUNT, all of them.
uint32_t myr_batch_count_below(const myr_batch *batch, myr_layer layer);
