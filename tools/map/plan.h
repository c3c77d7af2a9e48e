// The skeleton of a generated map: one player's bases, roads and resource points, about the map's centre.
#pragma once

#include <complex.h>

#include "tools/map/generate.h"

// In tiles. Multiplying by a unit turns it.
typedef double complex myr_site;

// Ground that stays open: all within `radius` of a line.
typedef struct {
    myr_site from, to;
    double radius;
} myr_clearing;

enum { MYR_PLAN_CAPACITY = 64 };

typedef struct {
    myr_site start;
    myr_site resources[MYR_PLAN_CAPACITY];
    myr_clearing clearings[MYR_PLAN_CAPACITY];
    uint32_t resource_count, clearing_count;
} myr_plan;

// Two or four players share a square; any other number, a disc.
static inline bool myr_plan_is_square(const myr_map_recipe *recipe) {
    return recipe->players == 2 || recipe->players == 4;
}

// The recipe has no zeros left.
myr_plan myr_plan_make(const myr_map_recipe *recipe);
// The distance to the nearest of the plan's clearings; negative inside one.
double myr_plan_clearance(const myr_plan *plan, myr_site site);
