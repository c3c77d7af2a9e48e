// Keeping units apart costs the square of their number on one spot, so no match starts with a heap.
#pragma once

#include "server/sim/scenario.h"

// Moves the units past MYR_MAX_UNITS_ON_TILE to the nearest tiles with room that they could drive to. Fails
// if there are none.
bool myr_spread_heaps(myr_scenario *scenario, myr_error *error);
