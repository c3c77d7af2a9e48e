// All that one frame shows. The main thread fills a draw list while the render thread draws the one before.
#pragma once

#include "client/render/batch.h"
#include "client/render/canvas.h"
#include "client/render/landscape.h"

#define MYR_FOG_SIDE 128
#define MYR_INSET_SIDE 256

typedef struct {
    myr_rect area;          // in world px
    uint32_t columns, rows; // zero: no fog
    uint8_t seen[MYR_FOG_SIDE * MYR_FOG_SIDE];
} myr_fog;

// A picture in the HUD that is not from the atlas: the minimap.
typedef struct {
    uint32_t columns, rows; // zero: none
    uint32_t sprite;        // which of the HUD's sprites shows it
    myr_pixel pixels[MYR_INSET_SIDE * MYR_INSET_SIDE];
} myr_draw_list_inset;

typedef struct {
    const myr_atlas *atlas;
    myr_vec screen;
    myr_batch batch;

    myr_rect view;            // the world px that fill the screen
    myr_colour_matrix grade;  // of every layer but the HUD
    float seconds;            // moves the water
    myr_landscape *landscape; // held; NULL: none
    float scenery_opacity;
    uint32_t span_count;
    myr_span spans[MYR_SCENERY_SPANS];
    myr_fog fog;
    myr_draw_list_inset inset;
    uint32_t culled;

    // From 0 to 1: how much of what is only decoration, such as smoke and tracks, the driver has time for.
    float detail;
    bool for_keeps; // a screenshot or a still scene, which must not be left coarse
} myr_draw_list;

// The atlas must outlive the canvas.
myr_canvas *myr_canvas_create(const myr_atlas *atlas);
void myr_canvas_destroy(myr_canvas *canvas);
void myr_canvas_reset(myr_canvas *canvas, myr_vec screen);
myr_draw_list *myr_canvas_draw_list(myr_canvas *canvas);
// Adds to the HUD: placed, shaded and clipped like all else on the canvas.
void myr_canvas_add(myr_canvas *canvas, myr_sprite sprite);
// Shows the image, of at most MYR_INSET_SIDE a side. Only a frame's first call counts.
void myr_canvas_inset(myr_canvas *canvas, myr_rect rect, const myr_image *image);

void myr_draw_list_reset(myr_draw_list *draw_list, myr_vec screen);
// Call once the view is set. With no opacity, the scenery costs nothing.
void myr_draw_list_show_landscape(myr_draw_list *draw_list, myr_landscape *landscape, float scenery_opacity);
uint32_t myr_draw_list_scenery_count(const myr_draw_list *draw_list);
