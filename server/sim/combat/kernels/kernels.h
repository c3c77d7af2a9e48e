// The loops of combat that touch every turret or shell in every tick.
#pragma once

#include "server/sim/combat/combat.h"
#include "shared/simd/dispatch.h"

typedef void myr_turret_kernel(myr_sim *sim, const myr_turret_table *turrets, myr_span rows,
                               myr_combat_scratch *scratch);
// Gives a target to those turrets without one in range whose turn it is.
MYR_DECLARE_COPIES(myr_turret_kernel, myr_find_targets);
// Turns, reloads and fires.
MYR_DECLARE_COPIES(myr_turret_kernel, myr_aim);

// Runs one of those for a mount after the first.
typedef void myr_mount_kernel(myr_sim *sim, myr_span rows, uint32_t mount, myr_turret_kernel *kernel,
                              myr_combat_scratch *scratch);
MYR_DECLARE_COPIES(myr_mount_kernel, myr_run_further_mount);

// Drops from a sorted list of turrets those that can have no enemy in range or sight, and counts the rest.
typedef uint32_t myr_threat_kernel(const myr_sim *sim, const myr_turret_table *turrets, uint32_t *list,
                                   uint32_t count);
MYR_DECLARE_COPIES(myr_threat_kernel, myr_keep_threatened);

// Sweeps shells over this tick's stretch, and ends those that hit or are spent.
typedef void myr_fly_kernel(myr_sim *sim, myr_span shells, myr_combat_scratch *scratch);
MYR_DECLARE_COPIES(myr_fly_kernel, myr_fly);
