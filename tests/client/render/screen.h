// A small window without a display, and a look at its pixels.
#pragma once

#include <SDL.h>
#include <criterion/criterion.h>
#include <stdlib.h>

#include "client/render/renderer.h"
#include "tests/support/scratch.h"

#define SCREEN_WIDTH 160
#define SCREEN_HEIGHT 120

static inline myr_renderer *open_screen(myr_renderer_config config) {
    myr_scratch();
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    cr_assert_eq(SDL_Init(SDL_INIT_VIDEO), 0, "%s", SDL_GetError());
    config.width = SCREEN_WIDTH;
    config.height = SCREEN_HEIGHT;
    config.full_detail = true;
    config.frame_limit = -1;
    myr_error error;
    myr_renderer *renderer = myr_renderer_create(&config, &error);
    cr_assert(renderer, "%s", error.text);
    return renderer;
}

static inline void close_screen(myr_renderer *renderer) {
    myr_renderer_destroy(renderer);
    SDL_Quit();
}

static inline myr_colour colour_at(const myr_image *image, uint32_t x, uint32_t y) {
    myr_pixel pixel = *myr_image_at(image, x, y);
    return (uint32_t)pixel.red << 24 | (uint32_t)pixel.green << 16 | (uint32_t)pixel.blue << 8 | pixel.alpha;
}

// The most that they differ in any channel.
static inline int difference(myr_colour a, myr_colour b) {
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        int apart = abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff));
        if (apart > most) most = apart;
    }
    return most;
}

static inline uint32_t count_pixels_like(const myr_image *image, myr_colour colour, int tolerance) {
    uint32_t count = 0;
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++)
            count += difference(colour_at(image, x, y), colour) <= tolerance;
    return count;
}

#define ASSERT_PIXEL(image, x, y, colour)                                                                    \
    cr_assert_leq(difference(colour_at(image, x, y), colour), 4, "it is %08x", colour_at(image, x, y))
