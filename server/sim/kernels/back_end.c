#include "server/sim/kernels/back_end.h"

const myr_kernels MYR_WIDE(myr_kernels) = {
    .name = MYR_SIMD_TITLE,
    .list_due = MYR_WIDE(myr_list_due),
    .find_targets = MYR_WIDE(myr_find_targets),
    .aim = MYR_WIDE(myr_aim),
    .fly = MYR_WIDE(myr_fly),
    .separate = MYR_WIDE(myr_separate),
    .separate_bulky = MYR_WIDE(myr_separate_bulky),
    .steer = MYR_WIDE(myr_steer),
};
