// What all the simulation's kernels share. A `kernels` folder is compiled once for each SIMD back end.
#pragma once

#include "server/sim/world/rows.h"
#include "shared/simd/trig.h"

MYR_INLINE myr_keys myr_kinds_of(myr_i32w unit_flags) {
    return myr_keys_of(unit_flags & MYR_FLAGS_KIND);
}

MYR_INLINE myr_i32w myr_same_team(myr_i32w unit_flags, myr_i32w others) {
    return ((unit_flags ^ others) & MYR_FLAGS_TEAM) == 0;
}

// Whether a unit is of another team than `own`. With MYR_AIRBORNE among the `compared` bits, it must also be
// at that height.
MYR_INLINE myr_i32w myr_is_target(myr_i32w unit_flags, myr_i32w own, myr_i32w compared) {
    return ((unit_flags ^ own) & compared) > 0;
}

// Of a motion word.
MYR_INLINE myr_i32w myr_speeds_of(myr_i32w motion) {
    return myr_high_half(motion);
}

MYR_INLINE myr_f32w myr_length_squared(myr_f32w dx, myr_f32w dy) {
    return dx * dx + dy * dy;
}
