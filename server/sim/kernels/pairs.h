// The broad phase of separation and of shells. Both list pairs without branching on what they find,
// and then judge the pairs a full batch at a time.
#pragma once

#include "server/sim/kernels/back_end.h"

enum { MYR_PAIR_BATCH = 512 };

typedef struct {
    uint32_t askers[MYR_PAIR_BATCH + 2 * MYR_LANES], rows[MYR_PAIR_BATCH + 2 * MYR_LANES];
} myr_pairs;

MYR_INLINE uint32_t myr_add_pairs(myr_pairs *pairs, uint32_t count, myr_i32w askers, myr_i32w rows, uint32_t bits) {
    myr_pack(pairs->askers + count, askers, bits);
    return myr_append(pairs->rows, count, rows, bits);
}

// The same, when all have one asker.
MYR_INLINE uint32_t myr_add_answers(myr_pairs *pairs, uint32_t count, uint32_t asker, uint32_t first_row, uint32_t bits) {
    myr_store(pairs->askers + count, myr_splat((int32_t)asker));
    return myr_append(pairs->rows, count, myr_lanes() + (int32_t)first_row, bits);
}

// Fills the last batch with copies of the first pair, so that every lane can be gathered.
MYR_INLINE void myr_pad_pairs(myr_pairs *pairs, uint32_t count) {
    myr_store(pairs->askers + count, myr_splat((int32_t)pairs->askers[0]));
    myr_store(pairs->rows + count, myr_splat((int32_t)pairs->rows[0]));
}

MYR_INLINE myr_i32w myr_within(myr_i32w dx, myr_i32w dy, myr_f32w radius_squared) {
    return myr_length_squared(myr_to_float(dx), myr_to_float(dy)) <= radius_squared;
}
