// What never changes during a match: the ground, and scenery in the order of the collision grid.
// The render thread uploads a landscape once. It is shared by counting references.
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
} myr_landscape;

// Takes over the field and the scenery, whose centres must lie on the map.
myr_landscape *myr_landscape_create(myr_point size, myr_image field, float field_px, myr_sprites scenery);
// Makes *holder refer to `landscape` instead. Either may be NULL.
void myr_landscape_hold(myr_landscape **holder, myr_landscape *landscape);

#define MYR_SCENERY_SPANS 256

// The scenery that may show in the box, as at most MYR_SCENERY_SPANS runs. Returns how many.
uint32_t myr_landscape_cull(const myr_landscape *landscape, myr_box box, myr_span *spans);
