// The loops that touch every unit or shell in every tick. This folder is compiled once for each SIMD back
// end.
#pragma once

#include "server/sim/scratch.h"

// Lists the rows that navigation must look at, and counts them.
typedef uint32_t myr_list_due_kernel(const myr_sim *sim, myr_span rows, uint32_t *due);
// Gives a target to those turrets without one in range whose turn it is.
typedef void myr_find_targets_kernel(myr_sim *sim, const myr_turret_table *turrets, myr_span rows,
                                     myr_scratch *scratch);
// Turns, reloads and fires.
typedef void myr_aim_kernel(myr_sim *sim, const myr_turret_table *turrets, myr_span rows,
                            myr_scratch *scratch);
// Sweeps shells over this tick's stretch, and ends those that hit or are spent.
typedef void myr_fly_kernel(myr_sim *sim, myr_span shells, myr_scratch *scratch);
// Fills in the push and contact words of these strips' units.
typedef void myr_separate_kernel(myr_sim *sim, myr_span strips, myr_scratch *scratch);
// Adds the contacts of one unit with a bulky body.
typedef void myr_separate_bulky_kernel(myr_sim *sim, uint32_t row);
typedef void myr_steer_kernel(myr_sim *sim, myr_span rows);

struct myr_kernels {
    const char *name;
    myr_list_due_kernel *list_due;
    myr_find_targets_kernel *find_targets;
    myr_aim_kernel *aim;
    myr_fly_kernel *fly;
    myr_separate_kernel *separate;
    myr_separate_bulky_kernel *separate_bulky;
    myr_steer_kernel *steer;
};

extern const myr_kernels myr_kernels_scalar, myr_kernels_avx2, myr_kernels_neon;
