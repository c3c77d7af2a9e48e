// The kernels of the back end being compiled.
#pragma once

#include "server/sim/kernels/kernels.h"
#include "shared/simd/trig.h"

myr_list_due_kernel MYR_WIDE(myr_list_due);
myr_find_targets_kernel MYR_WIDE(myr_find_targets);
myr_aim_kernel MYR_WIDE(myr_aim);
myr_fly_kernel MYR_WIDE(myr_fly);
myr_separate_kernel MYR_WIDE(myr_separate);
myr_separate_bulky_kernel MYR_WIDE(myr_separate_bulky);
myr_steer_kernel MYR_WIDE(myr_steer);

// Drops from a sorted list of turrets those that can have no enemy in range or sight, and counts the rest.
uint32_t MYR_WIDE(myr_keep_threatened)(const myr_sim *sim, const myr_turret_table *turrets, uint32_t *list,
                                       uint32_t count);

MYR_INLINE myr_keys myr_kinds_of(myr_i32w unit_flags) {
    return myr_keys_of(unit_flags & 0xff);
}

MYR_INLINE myr_i32w myr_same_team(myr_i32w unit_flags, myr_i32w others) {
    return ((unit_flags ^ others) & 15 << MYR_FLAGS_TEAM_SHIFT) == 0;
}

MYR_INLINE myr_f32w myr_length_squared(myr_f32w dx, myr_f32w dy) {
    return dx * dx + dy * dy;
}
