#include "client/render/canvas.h"

#include "client/render/draw_list.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <stdlib.h>

enum { CLIP_DEPTH = 16, DEFAULT_TEXT_SIZE = 14, CORNER_PX = 6 };

struct myr_canvas {
    myr_draw_list draw_list;
    const myr_art *solid, *stroke, *plate, *rim;
    myr_transform place;
    uint8_t matrix;
    float opacity;
    uint32_t depth;
    myr_rect clips[CLIP_DEPTH]; // in screen px; the first is the screen
};

myr_canvas *myr_canvas_create(const myr_atlas *atlas) {
    myr_canvas *canvas = MYR_NEW(myr_canvas);
    canvas->draw_list.atlas = atlas;
    canvas->solid = myr_atlas_art(atlas, "solid");
    canvas->stroke = myr_atlas_art(atlas, "stroke");
    canvas->plate = myr_atlas_art(atlas, "panel_plate");
    canvas->rim = myr_atlas_art(atlas, "panel_rim");
    return canvas;
}

void myr_canvas_destroy(myr_canvas *canvas) {
    if (!canvas) return;
    myr_landscape_hold(&canvas->draw_list.landscape, NULL);
    myr_batch_free(&canvas->draw_list.batch);
    free(canvas);
}

void myr_canvas_reset(myr_canvas *canvas, myr_vec screen) {
    myr_draw_list_reset(&canvas->draw_list, screen);
    myr_canvas_place(canvas, MYR_NO_TRANSFORM);
    myr_canvas_shade(canvas, MYR_MATRIX_PLAIN, 1);
    canvas->depth = 0;
    canvas->clips[0] = canvas->draw_list.view;
}

myr_draw_list *myr_canvas_draw_list(myr_canvas *canvas) {
    return &canvas->draw_list;
}

void myr_canvas_place(myr_canvas *canvas, myr_transform transform) {
    canvas->place = transform;
}

void myr_canvas_shade(myr_canvas *canvas, uint8_t matrix, float opacity) {
    canvas->matrix = matrix;
    canvas->opacity = opacity;
}

static myr_vec point_on_screen(const myr_canvas *canvas, myr_vec point) {
    return (myr_vec){canvas->place.x + point.x * canvas->place.scale,
                     canvas->place.y + point.y * canvas->place.scale};
}

// On whole pixels, so that edges are sharp and neighbours leave no seam.
static myr_rect rect_on_screen(const myr_canvas *canvas, myr_rect rect) {
    myr_vec low = point_on_screen(canvas, (myr_vec){rect.x, rect.y});
    myr_vec high = point_on_screen(canvas, (myr_vec){rect.x + rect.width, rect.y + rect.height});
    return (myr_rect){roundf(low.x), roundf(low.y), roundf(high.x) - roundf(low.x),
                      roundf(high.y) - roundf(low.y)};
}

void myr_canvas_push_clip(myr_canvas *canvas, myr_rect clip) {
    MYR_ASSERT(canvas->depth + 1 < CLIP_DEPTH);
    canvas->clips[canvas->depth + 1] =
        myr_rect_overlap(canvas->clips[canvas->depth], rect_on_screen(canvas, clip));
    canvas->depth++;
}

void myr_canvas_pop_clip(myr_canvas *canvas) {
    MYR_ASSERT(canvas->depth > 0);
    canvas->depth--;
}

// A turned sprite cannot be cropped, so it shows or not by its centre.
static bool add_on_screen(myr_canvas *canvas, myr_sprite sprite) {
    myr_rect clip = canvas->clips[canvas->depth];
    sprite.tint = myr_colour_fade(sprite.tint, canvas->opacity);
    if (sprite.matrix == MYR_MATRIX_PLAIN) sprite.matrix = canvas->matrix;
    bool shows = (sprite.tint & 0xff) && (sprite.angle ? myr_rect_holds(clip, (myr_vec){sprite.x, sprite.y})
                                                       : myr_sprite_crop(&sprite, clip));
    if (shows) myr_sprites_add(myr_batch_layer(&canvas->draw_list.batch, MYR_LAYER_HUD), sprite);
    return shows;
}

static bool add_texels(myr_canvas *canvas, myr_rect on_screen, myr_texels texels, myr_colour colour) {
    myr_sprite sprite = myr_sprite_solid(canvas->solid, on_screen, colour);
    sprite.texels = texels;
    return add_on_screen(canvas, sprite);
}

void myr_canvas_add(myr_canvas *canvas, myr_sprite sprite) {
    myr_vec centre = point_on_screen(canvas, (myr_vec){sprite.x, sprite.y});
    sprite.x = centre.x;
    sprite.y = centre.y;
    sprite.width *= canvas->place.scale;
    sprite.height *= canvas->place.scale;
    add_on_screen(canvas, sprite);
}

void myr_canvas_fill(myr_canvas *canvas, myr_rect rect, myr_colour colour) {
    add_on_screen(canvas, myr_sprite_solid(canvas->solid, rect_on_screen(canvas, rect), colour));
}

void myr_canvas_outline(myr_canvas *canvas, myr_rect rect, float thickness, myr_colour colour) {
    myr_rect box = rect_on_screen(canvas, rect);
    float edge = fmaxf(1, roundf(thickness * canvas->place.scale)), inner = box.height - 2 * edge;
    const myr_rect sides[] = {{box.x, box.y, box.width, edge},
                              {box.x, box.y + box.height - edge, box.width, edge},
                              {box.x, box.y + edge, edge, inner},
                              {box.x + box.width - edge, box.y + edge, edge, inner}};
    for (size_t i = 0; i < MYR_COUNT_OF(sides); i++)
        add_on_screen(canvas, myr_sprite_solid(canvas->solid, sides[i], colour));
}

// The art's four quarters make the corners, and its middle lines stretch between them.
static void add_nine_slices(myr_canvas *canvas, const myr_art *art, myr_rect box, myr_colour colour,
                            bool hollow) {
    float corner = floorf(fminf(CORNER_PX * canvas->place.scale, fminf(box.width, box.height) / 2));
    const float xs[] = {box.x, box.x + corner, box.x + box.width - corner, box.x + box.width};
    const float ys[] = {box.y, box.y + corner, box.y + box.height - corner, box.y + box.height};
    myr_texels middle = myr_sprite_solid(art, box, colour).texels;
    static const int steps[] = {-CORNER_PX, 0, 0, CORNER_PX};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            if (hollow && row == 1 && column == 1) continue;
            myr_rect slice = {xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]};
            myr_texels texels = {(uint16_t)(middle.left + steps[column]), (uint16_t)(middle.top + steps[row]),
                                 (uint16_t)(middle.left + steps[column + 1]),
                                 (uint16_t)(middle.top + steps[row + 1])};
            add_texels(canvas, slice, texels, colour);
        }
}

void myr_canvas_panel(myr_canvas *canvas, myr_rect rect, myr_colour fill, myr_colour border) {
    add_nine_slices(canvas, canvas->plate, rect_on_screen(canvas, rect), fill, false);
    add_nine_slices(canvas, canvas->rim, rect_on_screen(canvas, rect), border, true);
}

// Narrows the stretch [*enter, *leave] of a line to where one of its coordinates lies in [low, high].
static void clip_stretch(float start, float step, float low, float high, float *enter, float *leave) {
    if (step == 0) {
        if (start < low || start > high) *leave = -1;
        return;
    }
    *enter = fmaxf(*enter, ((step > 0 ? low : high) - start) / step);
    *leave = fminf(*leave, ((step > 0 ? high : low) - start) / step);
}

void myr_canvas_line(myr_canvas *canvas, myr_vec from, myr_vec to, float thickness, myr_colour colour) {
    myr_vec start = point_on_screen(canvas, from), end = point_on_screen(canvas, to);
    myr_rect clip = canvas->clips[canvas->depth];
    float enter = 0, leave = 1;
    clip_stretch(start.x, end.x - start.x, clip.x, clip.x + clip.width, &enter, &leave);
    clip_stretch(start.y, end.y - start.y, clip.y, clip.y + clip.height, &enter, &leave);
    if (enter >= leave) return;
    add_on_screen(canvas,
                  myr_sprite_line(canvas->stroke,
                                  (myr_vec){myr_lerp(start.x, end.x, enter), myr_lerp(start.y, end.y, enter)},
                                  (myr_vec){myr_lerp(start.x, end.x, leave), myr_lerp(start.y, end.y, leave)},
                                  thickness * canvas->place.scale, colour));
}

void myr_canvas_sprite(myr_canvas *canvas, const char *name, myr_rect rect, myr_colour tint, uint8_t matrix) {
    const myr_art *art = myr_atlas_art(canvas->draw_list.atlas, name);
    float scale = fminf(rect.width / art->extent.x, rect.height / art->extent.y);
    myr_vec centre = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    myr_canvas_add(canvas,
                   myr_sprite_sized(art, centre, fmaxf(art->extent.x, art->extent.y) * scale, tint, matrix));
}

void myr_canvas_inset(myr_canvas *canvas, myr_rect rect, const myr_image *image) {
    myr_draw_list_inset *inset = &canvas->draw_list.inset;
    myr_texels all = {0, 0, (uint16_t)image->width, (uint16_t)image->height};
    if (inset->columns || !add_texels(canvas, rect_on_screen(canvas, rect), all, MYR_WHITE)) return;
    inset->sprite = myr_batch_layer(&canvas->draw_list.batch, MYR_LAYER_HUD)->count - 1;
    inset->columns = image->width;
    inset->rows = image->height;
    myr_image_paste(&(myr_image){MYR_INSET_SIDE, MYR_INSET_SIDE, inset->pixels}, 0, 0, image);
}

static float size_or_default(float size) {
    return size > 0 ? size : DEFAULT_TEXT_SIZE;
}

// The large faces hold few characters, so a rare one comes from a smaller face.
static const myr_glyph *find_glyph(const myr_atlas *atlas, const myr_face **face, uint32_t character) {
    for (;; (*face)--) {
        const myr_glyph *glyph = myr_face_glyph(*face, character);
        if (glyph) return glyph;
        if (*face == atlas->faces) return myr_face_glyph(*face, '?');
    }
}

// From the smallest face, which has every character, so that widths do not depend on the display's scale.
static float advance_of(const myr_atlas *atlas, uint32_t character, float size) {
    const myr_face *face = atlas->faces;
    const myr_glyph *glyph = find_glyph(atlas, &face, character);
    return roundf(glyph->advance * size / face->size);
}

float myr_canvas_text_width(const myr_canvas *canvas, const char *text, float size) {
    float width = 0;
    for (uint32_t character; (character = myr_utf8_next(&text));)
        width += advance_of(canvas->draw_list.atlas, character, size_or_default(size));
    return width;
}

size_t myr_canvas_text_fit(const myr_canvas *canvas, const char *text, float size, float width) {
    const char *fitted = text, *next = text;
    float used = 0;
    for (uint32_t character; (character = myr_utf8_next(&next)); fitted = next) {
        used += advance_of(canvas->draw_list.atlas, character, size_or_default(size));
        if (used > width) break;
    }
    return (size_t)(fitted - text);
}

// The pen moves by the unscaled advances, so that the text fills just the room that was measured for it.
static void add_glyphs(myr_canvas *canvas, myr_vec pen, const char *text, float unscaled_size,
                       myr_colour colour) {
    float size = unscaled_size * canvas->place.scale;
    const myr_atlas *atlas = canvas->draw_list.atlas;
    for (uint32_t character; (character = myr_utf8_next(&text));
         pen.x += advance_of(atlas, character, unscaled_size) * canvas->place.scale) {
        const myr_face *face = myr_atlas_face(atlas, size);
        const myr_glyph *glyph = find_glyph(atlas, &face, character);
        float scale = size / face->size;
        myr_texels texels = glyph->texels;
        myr_rect box = {roundf(pen.x) + glyph->offset.x * scale, roundf(pen.y) + glyph->offset.y * scale,
                        (float)(texels.right - texels.left) * scale,
                        (float)(texels.bottom - texels.top) * scale};
        add_texels(canvas, box, texels, colour);
    }
}

float myr_canvas_text(myr_canvas *canvas, myr_vec at, const char *text, myr_text_style style) {
    float width = myr_canvas_text_width(canvas, text, style.size);
    myr_colour colour = style.colour ? style.colour : MYR_WHITE;
    myr_vec pen = point_on_screen(canvas, (myr_vec){at.x - width * (float)style.align / 2, at.y});
    add_glyphs(canvas, pen, text, size_or_default(style.size), colour);
    return width;
}
