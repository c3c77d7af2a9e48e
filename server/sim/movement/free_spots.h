// Places for a group that takes the shape of the ground.
#pragma once

#include "server/sim/world/world.h"

// Fills `spots` with points of a square lattice on the free ground about the first, nearest first. False if
// that ground has no room for so many.
bool myr_find_free_spots(myr_sim *sim, const myr_cost_grid *grid, myr_fixed spacing, myr_point *spots,
                         uint32_t count);
