// What part of the world a client looks at, and how closely.
#pragma once

#include "shared/base/error.h"
#include "shared/base/fixed.h"

// The screen that a client without a window is taken to have.
#define MYR_BOT_SCREEN_WIDTH 1920
#define MYR_BOT_SCREEN_HEIGHT 1080

typedef struct {
    bool whole;         // every visible unit and shell one by one at full accuracy, wherever the camera is
    myr_box box;        // what the screen shows; it may reach past the map
    float px_per_pixel; // world px to one screen pixel
} myr_view;

// Holds nothing. Neither does any other box whose width is negative.
#define MYR_NO_BOX ((myr_box){{MYR_PX, MYR_PX}, {0, 0}})

typedef enum { MYR_VIEW_UNSET, MYR_VIEW_WHOLE, MYR_VIEW_OVERVIEW, MYR_VIEW_RECTANGLE } myr_view_choice;

// The value of --view, read before the map is known.
typedef struct {
    myr_view_choice choice;
    myr_box rectangle;
} myr_view_option;

// "whole", "overview" or "X,Y,W,H". The error names the flag.
bool myr_view_parse(const char *text, myr_view_option *option, myr_error *error);
// Fits the option to a screen. An unset one counts as "whole".
myr_view myr_view_fit(myr_view_option option, myr_point map_size, uint32_t width, uint32_t height);
myr_view myr_view_around(myr_point centre, float px_per_pixel, uint32_t width, uint32_t height);

// The box grown by a margin, then cut to the map.
myr_box myr_box_on_map(myr_box box, int64_t margin, myr_point map_size);
myr_box myr_box_overlap(myr_box a, myr_box b);
bool myr_box_is_empty(myr_box box);
bool myr_box_covers(myr_box outer, myr_box inner);
myr_box myr_box_joined(myr_box a, myr_box b); // the smallest snapshot both
