// `myriad --bench`: the ways to draw sprites side by side, and the cost of preparing large frames.
#pragma once

#include "shared/base/error.h"

// Call SDL_Init(SDL_INIT_VIDEO) first. Opens windows of its own, and prints a table or one JSON object.
bool myr_render_bench(int width, int height, bool json, myr_error *error);
