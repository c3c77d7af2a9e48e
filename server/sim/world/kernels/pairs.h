// The broad phase of separation and of shells. Both list pairs without branching on what they find,
// and then judge the pairs a full batch at a time.
#pragma once

#include "server/sim/world/kernels/lanes.h"

// Kernels append to a list by storing a whole batch at its end, often without making it longer. On some
// processors such a store is very slow if it lies across two pages of memory. So each list is half a page
// long and aligned to that size, and never crosses one.
enum { MYR_LIST_ROOM = 512, MYR_LIST_BATCH = MYR_LIST_ROOM - 2 * MYR_LANES };
// For a struct whose first members are such lists.
#define MYR_LIST_ALIGNED __attribute__((aligned(MYR_LIST_ROOM * sizeof(uint32_t))))

typedef struct MYR_LIST_ALIGNED {
    uint32_t askers[MYR_LIST_ROOM], rows[MYR_LIST_ROOM];
    // Where most candidates are pairs, it is cheaper to keep these than to gather them again.
    myr_fixed dx[MYR_LIST_ROOM], dy[MYR_LIST_ROOM]; // from the asker
    uint32_t asker_words[MYR_LIST_ROOM], words[MYR_LIST_ROOM];
} myr_pairs;

MYR_INLINE uint32_t myr_add_pairs(myr_pairs *pairs, uint32_t count, myr_i32w askers, myr_i32w rows,
                                  uint32_t bits) {
    myr_pack(pairs->askers + count, askers, bits);
    return myr_append(pairs->rows, count, rows, bits);
}

MYR_INLINE void myr_describe_pairs(myr_pairs *pairs, uint32_t count, myr_i32w dx, myr_i32w dy,
                                   myr_i32w asker_words, myr_i32w words, uint32_t bits) {
    myr_pack(pairs->dx + count, dx, bits);
    myr_pack(pairs->dy + count, dy, bits);
    myr_pack(pairs->asker_words + count, asker_words, bits);
    myr_pack(pairs->words + count, words, bits);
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
typedef struct MYR_LIST_ALIGNED {
    uint32_t asker[MYR_LIST_ROOM], row[MYR_LIST_ROOM], end[MYR_LIST_ROOM];
    myr_fixed x[MYR_LIST_ROOM], y[MYR_LIST_ROOM];
    float radius_squared[MYR_LIST_ROOM];
    uint32_t flags[MYR_LIST_ROOM];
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

// Sets each lane's span of rows: from the start of cell `firsts` to the start of cell `firsts + further`. The
// two entries mostly lie within one run of words, and loading that run for each lane is quicker than two
// gathers.
MYR_INLINE void myr_read_spans(const uint32_t *cell_rows, myr_i32w firsts, myr_i32w further,
                               myr_probe_batch *batch) {
    uint32_t cells[MYR_LANES];
    myr_store(cells, firsts);
#if MYR_LANES > 4
    if (!myr_bits(further >= MYR_RUN)) {
        myr_i32w runs[MYR_RUN], low = myr_lanes() < MYR_LANES / 2,
                                picks = myr_lanes() * MYR_RUN & (2 * MYR_LANES - 1);
        __asm__("" : "+m"(cells)); // or gcc takes them out of their register one by one
#pragma GCC unroll 4
        for (size_t i = 0; i < MYR_RUN; i++)
            runs[i] = myr_load_runs(cell_rows, cells + i * (MYR_LANES / MYR_RUN));
        batch->row =
            myr_select(low, myr_pick_of_two_batches(runs, picks), myr_pick_of_two_batches(runs + 2, picks));
        picks += further;
        batch->end =
            myr_select(low, myr_pick_of_two_batches(runs, picks), myr_pick_of_two_batches(runs + 2, picks));
        return;
    }
#endif
    batch->row = myr_gather(cell_rows, cells);
    myr_store(cells, firsts + further);
    batch->end = myr_gather(cell_rows, cells);
}

// myr_grid_span for a batch, from x - radius to x + radius.
MYR_INLINE void myr_find_spans(const uint32_t *cell_rows, const myr_strip_batch *strips, myr_i32w radius,
                               myr_probe_batch *batch) {
    myr_i32w x = batch->x - strips->left;
    myr_i32w first = myr_clamp((x - radius) >> strips->cell_shift, myr_splat(0), strips->last_cell);
    myr_i32w last = myr_clamp((x + radius) >> strips->cell_shift, myr_splat(0), strips->last_cell);
    myr_read_spans(cell_rows, strips->first_cell + first, last + 1 - first, batch);
    batch->radius_squared = (myr_i32w)(myr_to_float(radius) * myr_to_float(radius));
}

// Judges the listed pairs, once there are MYR_LIST_BATCH or no more come. Returns how many are left: none.
typedef uint32_t myr_pair_handler(void *context, uint32_t count);

// Keeps the probes that have rows left after one more run.
MYR_INLINE uint32_t myr_advance_probes(myr_probes *probes, uint32_t count) {
    uint32_t unfinished = 0;
    for (uint32_t i = 0; i < count; i += MYR_LANES) {
        myr_i32w live = myr_lanes_before(i, count), row = (myr_load(probes->row + i) & live) + MYR_RUN,
                 end = myr_load(probes->end + i) & live;
        myr_probe_batch rest = {myr_load(probes->asker + i),
                                row,
                                end,
                                myr_load(probes->x + i),
                                myr_load(probes->y + i),
                                myr_load(probes->radius_squared + i),
                                myr_load(probes->flags + i)};
        unfinished = myr_add_probes(probes, unfinished, &rest, live);
    }
    return unfinished;
}

// Answers all probes, and adds what they find to the pairs. Most spans are a few rows long, so several probes
// share a batch, with a short run of rows each. With `words`, a column, it describes the pairs too. Without,
// it keeps only the enemies at each probe's height.
MYR_INLINE uint32_t myr_run_probes(const myr_units *units, myr_probes *probes, uint32_t count,
                                   const uint32_t *words, myr_pairs *pairs, uint32_t pair_count,
                                   myr_pair_handler *handle, void *context) {
    const myr_fixed *xs = units->x, *ys = units->y;
    const uint32_t *unit_flags = units->flags;
    for (; count; count = myr_advance_probes(probes, count)) {
        myr_store(probes->row + count, myr_splat((int32_t)probes->row[0]));
        myr_store(probes->end + count, myr_splat(0));
        myr_store(probes->x + count, myr_splat(0));
        myr_store(probes->y + count, myr_splat(0));
        for (size_t i = 0; i < count;) {
            // The judging stays outside this loop, whose vectors a call would push out of their registers.
            for (; i < count && pair_count < MYR_LIST_BATCH; i += MYR_LANES / MYR_RUN) {
                const uint32_t *firsts = probes->row + i;
                myr_i32w rows = myr_load_for_runs(firsts) + (myr_lanes() & (MYR_RUN - 1));
                myr_i32w dx = myr_load_runs(xs, firsts) - myr_load_for_runs(probes->x + i),
                         dy = myr_load_runs(ys, firsts) - myr_load_for_runs(probes->y + i);
                myr_i32w own = myr_load_for_runs(probes->flags + i);
                myr_i32w near = (rows < myr_load_for_runs(probes->end + i)) &
                                myr_within(dx, dy, (myr_f32w)myr_load_for_runs(probes->radius_squared + i));
                if (words)
                    myr_describe_pairs(pairs, pair_count, dx, dy, own, myr_load_runs(words, firsts),
                                       myr_bits(near));
                else
                    near &= myr_is_target(myr_load_runs(unit_flags, firsts), own,
                                          myr_splat((int32_t)(MYR_FLAGS_TEAM | MYR_AIRBORNE)));
                pair_count = myr_add_pairs(pairs, pair_count, myr_load_for_runs(probes->asker + i), rows,
                                           myr_bits(near));
            }
            if (pair_count >= MYR_LIST_BATCH) pair_count = handle(context, pair_count);
        }
    }
    return pair_count;
}
