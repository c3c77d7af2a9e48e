// Draws draw lists with the GL context that is current.
#pragma once

#include "client/render/draw_list.h"
#include "client/render/method.h"

typedef struct myr_gl_backend myr_gl_backend;

typedef struct {
    const myr_atlas *atlas;
    const myr_image *sheet; // the atlas's pixels; if empty, the shipped KTX or PNG file is used
    myr_draw_methods methods;
    bool software; // takes the cheaper filter
} myr_gl_backend_config;

myr_gl_backend *myr_gl_backend_create(const myr_gl_backend_config *config, myr_error *error);
void myr_gl_backend_destroy(myr_gl_backend *gl_backend);
void myr_gl_backend_fill_buffers(myr_gl_backend *gl_backend, const myr_draw_list *draw_list);
// After filling the buffers. Returns the number of draw calls.
uint32_t myr_gl_backend_draw(myr_gl_backend *gl_backend, const myr_draw_list *draw_list);
myr_image myr_gl_backend_read_screen(myr_vec screen);
