// How coarsely a recording keeps poses.
#pragma once

#include "shared/matchfile/block.h"

enum { MYR_HUGE_MATCH_UNITS = 500000 };

// The quantisation at which recording a match of that size stays small and cheap.
static inline myr_quantisation myr_quantisation_for(uint32_t units) {
    if (units <= 5000) return (myr_quantisation){MYR_FIXED_SHIFT + 1, 8, 1, 6};
    if (units <= 30000) return (myr_quantisation){MYR_FIXED_SHIFT + 2, 9, 3, 12};
    if (units <= MYR_HUGE_MATCH_UNITS)
        return (myr_quantisation){MYR_FIXED_SHIFT + 3, 10, MYR_BLOCK_TICKS, 12};
    return (myr_quantisation){MYR_FIXED_SHIFT + 4, 12, MYR_BLOCK_TICKS, 12};
}

static inline myr_fixed myr_round_within(myr_fixed value, myr_fixed size, int shift) {
    return MYR_CLAMP(value + (1 << shift) / 2, 0, size - 1) >> shift << shift;
}

static inline myr_point myr_block_round_point(const myr_block *block, myr_point point) {
    return (myr_point){myr_round_within(point.x, block->map_size.x, block->quantisation.position_shift),
                       myr_round_within(point.y, block->map_size.y, block->quantisation.position_shift)};
}

static inline myr_angle myr_block_round_angle(const myr_block *block, myr_angle angle) {
    int shift = block->quantisation.angle_shift;
    return (myr_angle)((angle + (1 << shift) / 2) >> shift << shift);
}

static inline myr_recorded_pose myr_block_round_pose(const myr_block *block, myr_recorded_pose pose) {
    return (myr_recorded_pose){myr_block_round_point(block, pose.at),
                               myr_block_round_angle(block, pose.heading),
                               myr_block_round_angle(block, pose.gun)};
}
