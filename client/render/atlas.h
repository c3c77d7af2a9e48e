// Where each sprite and letter lies in the one texture. An atlas does not change once drawing has begun.
#pragma once

#include "client/render/geometry.h"
#include "client/render/image.h"
#include "shared/base/bytes.h"
#include "shared/base/limits.h"

typedef struct {
    uint16_t left, top, right, bottom;
} myr_texels;

// A sprite's art. It includes a clear margin, which keeps its edges smooth when it is drawn small.
typedef struct {
    char name[MYR_MAX_NAME_BYTES];
    myr_texels texels;
    myr_rect box;   // what the texels cover, in px from the point that it turns about
    myr_vec extent; // its size in px without the margin
} myr_art;

typedef struct {
    uint32_t character;
    myr_texels texels;
    myr_vec offset; // of the top left corner, from the pen at the top of the line
    float advance;
} myr_glyph;

// The font at one size.
typedef struct {
    float size;
    uint32_t glyph_count;
    myr_glyph *glyphs; // in order of character
} myr_face;

#define MYR_ATLAS_FACES 5

typedef struct {
    uint32_t width, height;
    uint32_t art_count;
    myr_art *art;                    // in order of name
    myr_face faces[MYR_ATLAS_FACES]; // from the smallest
} myr_atlas;

// The index of the atlas that was built with the program.
bool myr_atlas_load(myr_atlas *atlas, myr_error *error);
void myr_atlas_free(myr_atlas *atlas);
void myr_atlas_write(const myr_atlas *atlas, myr_writer *writer);
// Leaves nothing to free if it fails.
bool myr_atlas_read(myr_reader *reader, myr_atlas *atlas, myr_error *error);

// Adds the art, or replaces that of the same name. Earlier look-ups no longer hold.
void myr_atlas_put(myr_atlas *atlas, const myr_art *art);
// In any letter case; NULL if there is none.
const myr_art *myr_atlas_find(const myr_atlas *atlas, const char *name);
// The same, but a name that the atlas lacks gives the art called "missing".
const myr_art *myr_atlas_art(const myr_atlas *atlas, const char *name);

// The smallest face that is large enough, or else the largest.
const myr_face *myr_atlas_face(const myr_atlas *atlas, float size);
// NULL if the face lacks it.
const myr_glyph *myr_face_glyph(const myr_face *face, uint32_t character);
