// How a group stands before it is given a formation.
#pragma once

#include "server/sim/world/world.h"

typedef struct {
    int64_t low, high;
} myr_extent;

typedef struct {
    myr_point centre;
    myr_extent x, y, sum, difference; // an octagon round the group
    double area_needed;
    myr_fixed body;        // of a typical member, so that one giant does not scatter the rest
    uint32_t farthest_row; // from the goal
} myr_group_shape;

// Of at least one member. `starts` says where each stands.
myr_group_shape myr_measure_group(myr_sim *sim, const uint32_t *rows, const myr_point *starts, uint32_t count,
                                  myr_point goal);
// A compact group does, unless it is sent into its own midst.
bool myr_group_keeps_shape(const myr_group_shape *group, myr_point goal);
