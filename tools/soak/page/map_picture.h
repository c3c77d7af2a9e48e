// The map with the units on it, for the page.
#pragma once

#include "shared/world/frame.h"

// Appends a <figure>. Its size does not follow the number of units.
void myr_page_draw_map(const myr_frame *frame, myr_writer *html);
