#pragma once

#include "client/render/atlas.h"

// Starts an atlas and its sheet with every face of a TrueType font.
bool myr_font_rasterise(const char *path, myr_atlas *atlas, myr_image *sheet, myr_error *error);
