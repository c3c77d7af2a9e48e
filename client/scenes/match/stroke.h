// The way that the pointer has taken in a drag, and a few points that follow it closely.
#pragma once

#include "shared/world/units.h"

#define MYR_STROKE_POINTS 256

typedef struct {
    uint32_t count;
    myr_point points[MYR_STROKE_POINTS];
} myr_stroke;

// The last point always follows the pointer. It is kept once it is `step` from the one before.
void myr_stroke_extend(myr_stroke *stroke, myr_point to, myr_fixed step);
// Gives both ends, and between them the points that lie furthest off the line so far, until none is further
// than `tolerance` or there are `most`. Returns how many.
uint32_t myr_stroke_simplify(const myr_stroke *stroke, myr_fixed tolerance, myr_point *points, uint32_t most);
