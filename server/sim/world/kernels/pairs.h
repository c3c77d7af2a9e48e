// The broad phase of separation and of shells. Both list pairs without branching on what they find,
// and then judge the pairs a full batch at a time.
#pragma once

#include "server/sim/world/kernels/lanes.h"

enum {
    MYR_PROBE_BATCH = 256,
    MYR_PROBE_ROOM = MYR_PROBE_BATCH + 2 * MYR_LANES,
    MYR_PAIR_BATCH = 256, // pairs are judged once there are this many
    MYR_PAIR_ROOM = MYR_PAIR_BATCH + MYR_PROBE_ROOM + MYR_LANES,
};

typedef struct {
    uint32_t askers[MYR_PAIR_ROOM], rows[MYR_PAIR_ROOM];
} myr_pairs;

MYR_INLINE uint32_t myr_add_pairs(myr_pairs *pairs, uint32_t count, myr_i32w askers, myr_i32w rows,
                                  uint32_t bits) {
    myr_pack(pairs->askers + count, askers, bits);
    return myr_append(pairs->rows, count, rows, bits);
}

// Fills the last batch with copies of the first pair, so that every lane can be gathered.
MYR_INLINE void myr_pad_pairs(myr_pairs *pairs, uint32_t count) {
    myr_store(pairs->askers + count, myr_splat((int32_t)pairs->askers[0]));
    myr_store(pairs->rows + count, myr_splat((int32_t)pairs->rows[0]));
}

MYR_INLINE myr_i32w myr_within(myr_i32w dx, myr_i32w dy, myr_f32w radius_squared) {
    return myr_length_squared(myr_to_float(dx), myr_to_float(dy)) <= radius_squared;
}

// Each probe asks which units of a span of rows lie in a circle.
typedef struct {
    uint32_t asker[MYR_PROBE_ROOM], row[MYR_PROBE_ROOM], end[MYR_PROBE_ROOM];
    myr_fixed x[MYR_PROBE_ROOM], y[MYR_PROBE_ROOM];
    float radius_squared[MYR_PROBE_ROOM];
    uint32_t flags[MYR_PROBE_ROOM];
} myr_probes;

typedef struct {
    myr_i32w asker, row, end, x, y, radius_squared, flags;
} myr_probe_batch;

// Keeps those of the chosen lanes whose spans are not empty.
MYR_INLINE uint32_t myr_add_probes(myr_probes *probes, uint32_t count, const myr_probe_batch *batch,
                                   myr_i32w chosen) {
    uint32_t bits = myr_bits(chosen & (batch->row < batch->end));
    myr_pack(probes->row + count, batch->row, bits);
    myr_pack(probes->end + count, batch->end, bits);
    myr_pack(probes->x + count, batch->x, bits);
    myr_pack(probes->y + count, batch->y, bits);
    myr_pack(probes->radius_squared + count, batch->radius_squared, bits);
    myr_pack(probes->flags + count, batch->flags, bits);
    return myr_append(probes->asker, count, batch->asker, bits);
}

typedef struct {
    myr_i32w first_cell, last_cell, left, cell_shift;
} myr_strip_batch;

// myr_grid_span for a batch, from x - radius to x + radius.
MYR_INLINE void myr_find_spans(const uint32_t *cell_rows, const myr_strip_batch *strips, myr_i32w radius,
                               myr_probe_batch *batch) {
    myr_i32w x = batch->x - strips->left;
    uint32_t first[MYR_LANES], last[MYR_LANES];
    myr_store(first, strips->first_cell +
                         myr_clamp((x - radius) >> strips->cell_shift, myr_splat(0), strips->last_cell));
    myr_store(last, strips->first_cell +
                        myr_clamp((x + radius) >> strips->cell_shift, myr_splat(0), strips->last_cell));
    batch->row = myr_gather(cell_rows, first);
    batch->end = myr_gather(cell_rows + 1, last);
    batch->radius_squared = (myr_i32w)(myr_to_float(radius) * myr_to_float(radius));
}

// Judges the listed pairs, and returns how many are left: none.
typedef uint32_t myr_pair_handler(void *context, uint32_t count);

// Answers all probes, a batch of rows for each at a time, and adds what they find to the pairs.
// `enemies_only` leaves out the units of each probe's own team.
MYR_INLINE uint32_t myr_run_probes(const myr_units *units, myr_probes *probes, uint32_t count,
                                   bool enemies_only, myr_pairs *pairs, uint32_t pair_count,
                                   myr_pair_handler *handle, void *context) {
    const myr_fixed *xs = units->x, *ys = units->y;
    const uint32_t *unit_flags = units->flags;
    uint32_t found[MYR_PROBE_ROOM], askers[MYR_PROBE_ROOM], rows[MYR_PROBE_ROOM];
    while (count) {
#pragma GCC unroll 2
        for (size_t i = 0; i < count; i++) {
            size_t row = probes->row[i];
            myr_i32w near = myr_within(myr_load(xs + row) - probes->x[i], myr_load(ys + row) - probes->y[i],
                                       myr_splatf(probes->radius_squared[i]));
            if (enemies_only)
                near &= ~myr_same_team(myr_load(unit_flags + row), myr_splat((int32_t)probes->flags[i]));
            found[i] = myr_bits(near);
        }
        uint32_t finders = 0, unfinished = 0;
        for (uint32_t i = 0; i < count; i += MYR_LANES) {
            myr_i32w live = myr_lanes_before(i, count), row = myr_load(probes->row + i) & live,
                     end = myr_load(probes->end + i) & live;
            myr_i32w asker = myr_load(probes->asker + i);
            myr_i32w lanes =
                myr_load(found + i) & ((myr_splat(1) << myr_min(end - row, myr_splat(MYR_LANES))) - 1);
            uint32_t any = myr_bits(lanes > 0);
            myr_pack(found + finders, lanes, any);
            myr_pack(rows + finders, row, any);
            finders = myr_append(askers, finders, asker, any);
            if (!myr_bits(end - row > MYR_LANES)) continue;
            myr_probe_batch rest = {asker,
                                    row + MYR_LANES,
                                    end,
                                    myr_load(probes->x + i),
                                    myr_load(probes->y + i),
                                    myr_load(probes->radius_squared + i),
                                    myr_load(probes->flags + i)};
            unfinished = myr_add_probes(probes, unfinished, &rest, live);
        }
        count = unfinished;
        // Each round takes one unit from each probe that has any left.
        while (finders) {
            uint32_t left = 0;
            for (uint32_t i = 0; i < finders; i += MYR_LANES) {
                myr_i32w live = myr_lanes_before(i, finders), lanes = myr_load(found + i) & live;
                myr_i32w asker = myr_load(askers + i), row = myr_load(rows + i) & live;
                pair_count =
                    myr_add_pairs(pairs, pair_count, asker, row + myr_lowest_bit(lanes), myr_bits(live));
                lanes &= lanes - 1;
                uint32_t more = myr_bits(lanes > 0);
                myr_pack(found + left, lanes, more);
                myr_pack(rows + left, row, more);
                left = myr_append(askers, left, asker, more);
            }
            if (pair_count >= MYR_PAIR_BATCH) pair_count = handle(context, pair_count);
            finders = left;
        }
    }
    return pair_count;
}
