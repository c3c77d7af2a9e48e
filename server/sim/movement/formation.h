// Gives each member of a group its own place at the group's goal.
#pragma once

#include "server/sim/world/world.h"

typedef struct {
    myr_point origin, centre; // the group's middle before and after
    myr_fixed radius;         // zero for one unit
} myr_formation;

// `places` holds where each unit sets off from, and gets where it should end. `rows` are in order of id.
myr_formation myr_form_up(myr_sim *sim, const myr_order *order, const uint32_t *rows, myr_point *places,
                          uint32_t count);
