// Sprites that lie on the ground for a while and fade. When the ring is full, the oldest makes room.
#pragma once

#include "client/render/sprite.h"

typedef struct {
    myr_sprite *sprites;
    double *born;
    uint32_t capacity;
    uint64_t first, end; // counted from the first ever added
    float life;
} myr_decals;

myr_decals myr_decals_create(uint32_t capacity, float life);
void myr_decals_free(myr_decals *decals);
void myr_decals_clear(myr_decals *decals);
void myr_decals_add(myr_decals *decals, myr_sprite sprite, double now);
// Only the first `share_of_life` counts. Returns how many it culled.
uint32_t myr_decals_draw(myr_decals *decals, double now, myr_rect view, float opacity, float share_of_life,
                         myr_sprites *list);
