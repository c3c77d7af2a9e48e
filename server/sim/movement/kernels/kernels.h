// The loops of movement that touch every unit in every tick.
#pragma once

#include "server/sim/movement/movement.h"
#include "shared/simd/dispatch.h"

// Fills in the push and contact words of these strips' units.
typedef void myr_separate_kernel(myr_sim *sim, myr_span strips, uint32_t worker);
typedef void myr_steer_kernel(myr_sim *sim, myr_span rows);
MYR_DECLARE_COPIES(myr_separate_kernel, myr_separate);
// Adds their contacts with bulky bodies.
MYR_DECLARE_COPIES(myr_separate_kernel, myr_separate_bulky);
MYR_DECLARE_COPIES(myr_steer_kernel, myr_steer);
