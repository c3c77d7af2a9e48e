// Puts pictures into the atlas: the shipped ones at build time, and a mod's at start-up.
#pragma once

#include "client/render/atlas.h"

#define MYR_USUAL_MARGIN 4

typedef struct {
    char name[MYR_MAX_NAME_BYTES];
    myr_image image;
    myr_rect box;    // what the image covers, in px from the point that it turns about
    uint32_t margin; // clear texels that are drawn with it; at most half a cell
} myr_drawing;

// Adds rows at the bottom of `sheet`, which holds the atlas's pixels. If they do not fit, nothing changes.
bool myr_atlas_pack(myr_atlas *atlas, myr_image *sheet, const myr_drawing *drawings, uint32_t count,
                    myr_error *error);

// Adds the folder's PNG files under their names, and loads `sheet` only if there are any. A file that cannot
// be used is logged and left out; the first such cause is put in `warning`.
void myr_atlas_add_folder(myr_atlas *atlas, myr_image *sheet, const char *folder, myr_error *warning);
// The shipped atlas's pixels, from its PNG file.
bool myr_atlas_load_sheet(const myr_atlas *atlas, myr_image *sheet, myr_error *error);
