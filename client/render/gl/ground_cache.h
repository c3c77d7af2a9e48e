// For software GL, where shading the ground takes longer than a whole frame may. The ground and its scenery
// are kept as a picture: a still camera costs one copy, a pan fog masks only what comes into view, and a zoom
// is shaded coarsely and then sharpened over the next frames.
#pragma once

#include "client/render/draw_list.h"
#include "client/render/gl/objects.h"

typedef struct {
    GLuint framebuffer, texture;
} myr_gl_surface;

typedef struct {
    myr_gl_surface kept, spare, coarse;
    GLint width, height;
    GLint sharp_rows; // from the top
    // What `kept` shows.
    const myr_landscape *landscape;
    myr_rect view;
    myr_colour_matrix grade;
} myr_ground_cache;

// Draws the ground and the scenery so that `view` fills the viewport. Returns the number of draw calls.
typedef uint32_t myr_ground_drawer(void *context, myr_rect view);

void myr_ground_cache_free(myr_ground_cache *cache);
// Covers the whole screen. Returns the number of draw calls, copies included.
uint32_t myr_ground_cache_show(myr_ground_cache *cache, const myr_draw_list *draw_list,
                               myr_ground_drawer *draw, void *context);
