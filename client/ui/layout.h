// Layout by cutting: each function takes a strip off a rectangle, and returns the strip.
#pragma once

#include "client/render/geometry.h"

static inline myr_rect myr_cut_top(myr_rect *rest, float height, float gap) {
    myr_rect strip = {rest->x, rest->y, rest->width, height};
    rest->y += height + gap;
    rest->height -= height + gap;
    return strip;
}

static inline myr_rect myr_cut_bottom(myr_rect *rest, float height, float gap) {
    myr_rect strip = {rest->x, rest->y + rest->height - height, rest->width, height};
    rest->height -= height + gap;
    return strip;
}

static inline myr_rect myr_cut_left(myr_rect *rest, float width, float gap) {
    myr_rect strip = {rest->x, rest->y, width, rest->height};
    rest->x += width + gap;
    rest->width -= width + gap;
    return strip;
}

static inline myr_rect myr_cut_right(myr_rect *rest, float width, float gap) {
    myr_rect strip = {rest->x + rest->width - width, rest->y, width, rest->height};
    rest->width -= width + gap;
    return strip;
}

// On whole units, so that text stays sharp.
static inline myr_rect myr_centred(myr_rect within, float width, float height) {
    return (myr_rect){floorf(within.x + (within.width - width) / 2),
                      floorf(within.y + (within.height - height) / 2), width, height};
}

static inline myr_rect myr_inset(myr_rect rect, float across, float down) {
    return (myr_rect){rect.x + across, rect.y + down, rect.width - 2 * across, rect.height - 2 * down};
}
