// The skeleton of a generated map: one player's bases, roads and resource points, about the map's centre.
#pragma once

#include <complex.h>

#include "server/setup/generator/generate.h"

// In tiles. Multiplying by a unit turns it.
typedef double complex myr_layout_point;

// Ground that stays open: all within `radius` of a line.
typedef struct {
    myr_layout_point from, to;
    double radius;
} myr_clearing;

enum { MYR_LAYOUT_CAPACITY = 64 };

typedef struct {
    myr_layout_point start;
    myr_layout_point resources[MYR_LAYOUT_CAPACITY];
    myr_clearing clearings[MYR_LAYOUT_CAPACITY];
    uint32_t resource_count, clearing_count;
} myr_layout;

// Two or four players share a square; any other number, a disc.
static inline bool myr_layout_is_square(const myr_map_options *options) {
    return options->players == 2 || options->players == 4;
}

// The options have no zeros left.
myr_layout myr_layout_make(const myr_map_options *options);
// The distance to the nearest of the layout's clearings; negative inside one.
double myr_layout_clearance(const myr_layout *layout, myr_layout_point site);
