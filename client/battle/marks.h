// Sprites that lie on the ground for a while and fade. When the ring is full, the oldest makes room.
#pragma once

#include "client/render/sprite.h"

typedef struct {
    myr_sprite *sprites;
    double *born;
    uint32_t capacity;
    uint64_t first, end; // counted from the first ever added
    float life;
} myr_marks;

myr_marks myr_marks_create(uint32_t capacity, float life);
void myr_marks_free(myr_marks *marks);
void myr_marks_clear(myr_marks *marks);
void myr_marks_add(myr_marks *marks, myr_sprite sprite, double now);
// Only the first `share_of_life` counts. Returns how many it culled.
uint32_t myr_marks_draw(myr_marks *marks, double now, myr_rect view, float opacity, float share_of_life,
                        myr_sprites *list);
