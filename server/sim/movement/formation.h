// Gives each member of a group its own place at the group's goal.
#pragma once

#include "server/sim/world/world.h"

typedef struct {
    myr_point origin, centre; // the group's middle before and after
    myr_fixed radius;         // zero for one unit
    uint32_t farthest_row;    // of the member that sets off farthest from the centre
} myr_formation;

// From where each unit sets off, finds where it should end. The order of the rows makes no difference.
myr_formation myr_form_up(myr_sim *sim, const myr_order *order, const uint32_t *rows, const myr_point *starts,
                          myr_point *places, uint32_t count);
