// Sprites as the shaders read them, and lists of them.
#pragma once

#include "client/render/atlas.h"
#include "client/render/colour.h"
#include "shared/base/fixed.h"

typedef struct {
    float x, y, width, height; // x and y are its centre
    myr_texels texels;
    myr_colour tint; // multiplies what the matrix gives
    myr_angle angle;
    uint8_t matrix; // myr_matrix_index
    uint8_t glow;   // from 0, which covers what lies beneath, to 255, which only adds light
} myr_sprite;

_Static_assert(sizeof(myr_sprite) == 32, "data/shaders/sprite.vert reads two vectors of four words");

// Keeps its room when it is emptied, so a steady frame allocates nothing.
typedef struct {
    myr_sprite *items;
    uint32_t count, capacity;
} myr_sprites;

void myr_sprites_make_room(myr_sprites *list, uint32_t more);
void myr_sprites_free(myr_sprites *list);

// The result holds until the next sprite is added.
static inline myr_sprite *myr_sprites_add(myr_sprites *list, myr_sprite sprite) {
    if (list->count == list->capacity) myr_sprites_make_room(list, 1);
    list->items[list->count] = sprite;
    return &list->items[list->count++];
}

static inline myr_angle myr_angle_from_radians(float radians) {
    return (myr_angle)(int64_t)(radians * (MYR_FULL_TURN / MYR_TAU));
}

static inline float myr_angle_to_radians(myr_angle angle) {
    return (float)angle * (MYR_TAU / MYR_FULL_TURN);
}

// Whichever way it is turned; so it may say yes to one that lies just outside.
static inline bool myr_sprite_meets(const myr_sprite *sprite, myr_rect view) {
    return myr_rect_holds(myr_rect_grow(view, (sprite->width + sprite->height) / 2),
                          (myr_vec){sprite->x, sprite->y});
}

// At the art's own size, times the scale.
myr_sprite myr_sprite_placed(const myr_art *art, myr_transform at, myr_colour tint, uint8_t matrix);

// Upright, about its middle, and `size` across its longer side.
static inline myr_sprite myr_sprite_sized(const myr_art *art, myr_vec at, float size, myr_colour tint,
                                          uint8_t matrix) {
    float scale = size / MYR_MAX(art->extent.x, art->extent.y);
    return (myr_sprite){at.x,   at.y, art->box.width * scale, art->box.height * scale, art->texels, tint, 0,
                        matrix, 0};
}

// In the one colour at the art's middle.
myr_sprite myr_sprite_solid(const myr_art *art, myr_rect rect, myr_colour tint);
// A line with smooth sides, from the art called "stroke".
myr_sprite myr_sprite_line(const myr_art *stroke, myr_vec from, myr_vec to, float thickness, myr_colour tint);
// Cuts an upright sprite, to the nearest texel. False if nothing is left.
bool myr_sprite_crop(myr_sprite *sprite, myr_rect clip);

// From the top down; sprites that are level keep their order. `scratch` is only for its room.
void myr_sprites_sort_by_y(myr_sprites *list, myr_sprites *scratch);
