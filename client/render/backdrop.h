// What never changes during a match: the ground, and scenery in the order of the collision grid.
// The render thread uploads a backdrop once. It is shared by counting references.
#pragma once

#include "client/render/sprite.h"
#include "shared/world/grid.h"

#include <stdatomic.h>

typedef struct {
    atomic_uint references;
    myr_point size;
    // A texel for each square of `field_px`, as data/shaders/ground.frag reads it. Empty for open ground.
    myr_image field;
    float field_px;
    myr_sprites scenery;
    myr_grid grid;
    myr_fixed reach; // of the largest piece of scenery, from its centre
} myr_backdrop;

// Takes over the field and the scenery, whose centres must lie on the map.
myr_backdrop *myr_backdrop_create(myr_point size, myr_image field, float field_px, myr_sprites scenery);
// Makes *holder refer to `backdrop` instead. Either may be NULL.
void myr_backdrop_hold(myr_backdrop **holder, myr_backdrop *backdrop);

#define MYR_SCENERY_SPANS 256

// The scenery that may show in the box, as at most MYR_SCENERY_SPANS runs. Returns how many.
uint32_t myr_backdrop_cull(const myr_backdrop *backdrop, myr_box box, myr_span *spans);
