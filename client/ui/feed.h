// The last lines of chat, news or console output.
#pragma once

#include "client/ui/ui.h"

#define MYR_FEED_LINES 96

typedef struct {
    char text[600];
    myr_colour colour;
    double added;
} myr_feed_line;

typedef struct {
    myr_feed_line lines[MYR_FEED_LINES]; // a ring
    uint64_t total;
} myr_feed;

void myr_feed_add(myr_feed *feed, double now, myr_colour colour, const char *format, ...) MYR_PRINTF(4, 5);
// 0 is the newest; NULL beyond the oldest.
const myr_feed_line *myr_feed_line_at(const myr_feed *feed, uint32_t age);
// The newest at the bottom, and as many as fit. With a `lifetime` in seconds, the lines are notes over the
// world, and fade away.
void myr_ui_feed(myr_ui *ui, myr_rect rect, const myr_feed *feed, double lifetime);
