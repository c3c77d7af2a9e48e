// Starting and ending the legs of a unit's plan.
#pragma once

#include "server/sim/world.h"

// These two are safe on workers, each with its own units, and leave the badge alone.

// Starts the next leg, for navigation to look at in tick `due`. If there is none the unit comes to rest,
// and the result is false.
bool myr_next_leg(myr_sim *sim, uint32_t row, uint32_t due);
// A move to a random place nearby.
myr_leg myr_roaming_leg(const myr_sim *sim, uint32_t row);

// These are for the simulation's own thread.

// Gives a unit the leg in place of its plan, or at the end of it.
void myr_give_leg(myr_sim *sim, uint32_t row, myr_leg leg, bool queue);
void myr_stop_unit(myr_sim *sim, uint32_t row);
