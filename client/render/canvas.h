// The HUD of one frame, drawn over the world in the order of the calls. Filled on the main thread.
#pragma once

#include "client/render/colour.h"
#include "client/render/geometry.h"

#include <stddef.h>

typedef struct myr_canvas myr_canvas;

// Applies to all that follows. At first there is no transform, so lengths are the window's real pixels.
// A scale serves as the display scale; an offset slides a panel. The angle is not used.
void myr_canvas_place(myr_canvas *canvas, myr_transform transform);
// Applies to all that follows; at first MYR_MATRIX_PLAIN and 1.
void myr_canvas_shade(myr_canvas *canvas, uint8_t matrix, float opacity);
// Clips nest, and cost no draw call.
void myr_canvas_push_clip(myr_canvas *canvas, myr_rect clip);
void myr_canvas_pop_clip(myr_canvas *canvas);

void myr_canvas_fill(myr_canvas *canvas, myr_rect rect, myr_colour colour);
void myr_canvas_outline(myr_canvas *canvas, myr_rect rect, float thickness, myr_colour colour);
// With rounded corners and a thin border.
void myr_canvas_panel(myr_canvas *canvas, myr_rect rect, myr_colour fill, myr_colour border);
void myr_canvas_line(myr_canvas *canvas, myr_vec from, myr_vec to, float thickness, myr_colour colour);
// The atlas's sprite, as large as fits in `rect` without distortion.
// Beside the kinds' art there are "disc", "ring", "glow", "cursor", "resource", "logo" and "order_"
// + a verb's name.
void myr_canvas_sprite(myr_canvas *canvas, const char *name, myr_rect rect, myr_colour tint, uint8_t matrix);

typedef enum { MYR_ALIGN_LEFT, MYR_ALIGN_CENTRE, MYR_ALIGN_RIGHT } myr_align;

typedef struct {
    float size;        // 0: 14. The sizes 12, 14, 18 and 28 are the sharpest; a line is myr_line_height high
    myr_colour colour; // 0: white
    myr_align align;   // which part of the text lies at x
} myr_text_style;

// One line of UTF-8, with the top of the line at `at.y`. Returns its width.
float myr_canvas_text(myr_canvas *canvas, myr_vec at, const char *text, myr_text_style style);
float myr_canvas_text_width(const myr_canvas *canvas, const char *text, float size);
// How many bytes of whole characters fit in `width`.
size_t myr_canvas_text_fit(const myr_canvas *canvas, const char *text, float size, float width);

static inline float myr_line_height(float size) {
    return ceilf(size * 1.25F);
}
