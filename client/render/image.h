// Pictures in memory, and as PNG files.
#pragma once

#include "shared/base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t red, green, blue, alpha; // not premultiplied
} myr_pixel;

typedef struct {
    uint32_t width, height;
    myr_pixel *pixels; // row by row, from the top
} myr_image;

myr_image myr_image_blank(uint32_t width, uint32_t height);
void myr_image_free(myr_image *image);

static inline myr_pixel *myr_image_at(const myr_image *image, uint32_t x, uint32_t y) {
    return &image->pixels[(size_t)y * image->width + x];
}

// `from` must fit.
void myr_image_paste(myr_image *to, uint32_t x, uint32_t y, const myr_image *from);
// The next mipmap level. Colours count by their alpha.
myr_image myr_image_halve(const myr_image *image);
// Gives clear pixels the colour of what is near them, so that filtering leaves no dark fringe.
void myr_image_bleed(myr_image *image);

// Errors begin with the path.
bool myr_image_load(const char *path, uint32_t max_side, myr_image *image, myr_error *error);
bool myr_image_save(const char *path, const myr_image *image, myr_error *error);
