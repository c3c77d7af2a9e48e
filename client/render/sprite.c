#include "client/render/sprite.h"

#include "shared/base/memory.h"

#include <stdlib.h>

void myr_sprites_make_room(myr_sprites *list, uint32_t more) {
    if (list->count + more <= list->capacity) return;
    list->capacity = MYR_MAX(2 * (list->count + more), 1024);
    list->items = myr_resize(list->items, list->capacity, sizeof(myr_sprite));
}

void myr_sprites_free(myr_sprites *list) {
    free(list->items);
    *list = (myr_sprites){0};
}

myr_sprite myr_sprite_placed(const myr_art *art, myr_transform at, myr_colour tint, uint8_t matrix) {
    myr_rect box = art->box;
    myr_vec middle = {box.x + box.width / 2, box.y + box.height / 2};
    myr_vec centre = middle.x != 0 || middle.y != 0 ? myr_transform_point(at, middle) : (myr_vec){at.x, at.y};
    return (myr_sprite){centre.x,
                        centre.y,
                        box.width * at.scale,
                        box.height * at.scale,
                        art->texels,
                        tint,
                        myr_angle_from_radians(at.angle),
                        matrix,
                        0};
}

static myr_texels middle_of(const myr_art *art) {
    uint16_t x = (art->texels.left + art->texels.right) / 2, y = (art->texels.top + art->texels.bottom) / 2;
    return (myr_texels){x, y, x, y};
}

myr_sprite myr_sprite_solid(const myr_art *art, myr_rect rect, myr_colour tint) {
    return (myr_sprite){.x = rect.x + rect.width / 2,
                        .y = rect.y + rect.height / 2,
                        .width = rect.width,
                        .height = rect.height,
                        .texels = middle_of(art),
                        .tint = tint};
}

myr_sprite myr_sprite_line(const myr_art *stroke, myr_vec from, myr_vec to, float thickness,
                           myr_colour tint) {
    // One column of texels, twice as high as the stroke, so that filtering fades the sides.
    myr_texels texels = middle_of(stroke);
    texels.top -= (uint16_t)stroke->extent.y;
    texels.bottom += (uint16_t)stroke->extent.y;
    float dx = to.x - from.x, dy = to.y - from.y;
    return (myr_sprite){.x = from.x + dx / 2,
                        .y = from.y + dy / 2,
                        .width = sqrtf(dx * dx + dy * dy),
                        .height = 2 * thickness,
                        .texels = texels,
                        .tint = tint,
                        .angle = myr_angle_from_radians(atan2f(dy, dx))};
}

static uint16_t texel_between(uint16_t from, uint16_t to, float share) {
    return (uint16_t)(myr_lerp(from, to, share) + 0.5F);
}

bool myr_sprite_crop(myr_sprite *sprite, myr_rect clip) {
    myr_rect whole = {sprite->x - sprite->width / 2, sprite->y - sprite->height / 2, sprite->width,
                      sprite->height};
    myr_rect kept = myr_rect_overlap(whole, clip);
    if (kept.width <= 0 || kept.height <= 0) return false;
    myr_texels all = sprite->texels;
    sprite->texels =
        (myr_texels){texel_between(all.left, all.right, (kept.x - whole.x) / whole.width),
                     texel_between(all.top, all.bottom, (kept.y - whole.y) / whole.height),
                     texel_between(all.left, all.right, (kept.x + kept.width - whole.x) / whole.width),
                     texel_between(all.top, all.bottom, (kept.y + kept.height - whole.y) / whole.height)};
    sprite->x = kept.x + kept.width / 2;
    sprite->y = kept.y + kept.height / 2;
    sprite->width = kept.width;
    sprite->height = kept.height;
    return true;
}

static uint8_t digit_of(const myr_sprite *sprite, float top, int shift) {
    return (uint8_t)((uint32_t)(sprite->y - top) >> shift);
}

// A radix sort on whole px, with as many passes as the spread of y needs.
void myr_sprites_sort_by_y(myr_sprites *list, myr_sprites *scratch) {
    if (list->count < 2) return;
    float top = INFINITY, bottom = -INFINITY;
    for (uint32_t i = 0; i < list->count; i++) {
        top = MYR_MIN(top, list->items[i].y);
        bottom = MYR_MAX(bottom, list->items[i].y);
    }
    top = floorf(top);
    scratch->count = 0;
    myr_sprites_make_room(scratch, list->count);
    scratch->count = list->count;
    for (int shift = 0; shift < 32 && (uint32_t)(bottom - top) >> shift; shift += 8) {
        uint32_t next[257] = {0};
        for (uint32_t i = 0; i < list->count; i++) next[digit_of(&list->items[i], top, shift) + 1]++;
        for (int digit = 0; digit < 256; digit++) next[digit + 1] += next[digit];
        for (uint32_t i = 0; i < list->count; i++)
            scratch->items[next[digit_of(&list->items[i], top, shift)]++] = list->items[i];
        myr_sprites sorted = *scratch;
        *scratch = *list;
        *list = sorted;
    }
}
