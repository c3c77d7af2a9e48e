#pragma once

#include "server/sim/world.h"

// Counts a unit that has been added to the columns, by spawning or by loading.
void myr_count_in(myr_sim *sim, uint32_t row);
