// Draws stages with the GL context that is current.
#pragma once

#include "client/render/method.h"
#include "client/render/stage.h"

typedef struct myr_painter myr_painter;

typedef struct {
    const myr_atlas *atlas;
    const myr_image *sheet; // the atlas's pixels; if empty, the shipped KTX or PNG file is used
    myr_draw_methods methods;
    bool software; // takes the cheaper filter
} myr_painter_config;

myr_painter *myr_painter_create(const myr_painter_config *config, myr_error *error);
void myr_painter_destroy(myr_painter *painter);
void myr_painter_fill_buffers(myr_painter *painter, const myr_stage *stage);
// After filling the buffers. Returns the number of draw calls.
uint32_t myr_painter_draw(myr_painter *painter, const myr_stage *stage);
myr_image myr_painter_read_screen(myr_vec screen);
