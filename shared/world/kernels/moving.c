// Copies the columns into their new order. Most of a new batch of rows comes from a few old rows side by
// side, so one shuffle makes it, and the strays are put in one by one.
#include "shared/world/kernels/moving.h"

void MYR_WIDE(myr_move_rows)(const myr_sorter *sorter, const uint32_t *sources, myr_span rows) {
    for (uint32_t row = rows.begin; row < rows.end; row++)
        for (uint32_t column = 0; column < sorter->config.column_count; column++)
            sorter->spare[column][row] = sorter->columns[column][sources[row - rows.begin]];
}

// Where two batches of old rows begin that hold most of a new batch. It goes by the median of three rows, as
// any one may have come from afar.
MYR_INLINE size_t window_for(const uint32_t *sources) {
    enum { EARLY = MYR_LANES / 8, MIDDLE = MYR_LANES / 2, LATE = MYR_LANES - 1 - EARLY };
    int32_t a = (int32_t)sources[EARLY] - EARLY, b = (int32_t)sources[MIDDLE] - MIDDLE,
            c = (int32_t)sources[LATE] - LATE;
    int32_t median = MYR_MAX(MYR_MIN(a, b), MYR_MIN(MYR_MAX(a, b), c));
    return (size_t)MYR_MAX(median - MIDDLE, 0);
}

// Unrolled, so that a batch of every column stays in registers.
#define FOR_EACH_COLUMN(column, count)                                                                       \
    _Pragma("GCC unroll 12") for (uint32_t(column) = 0; (column) < MYR_MAX_SORTED_COLUMNS;                   \
                                  (column)++) if ((column) < (count))

MYR_INLINE void shuffle_batches(const myr_sorter *sorter, const uint32_t *sources, myr_span rows,
                                uint32_t columns, bool streams) {
    uint32_t *const *from = sorter->columns, *const *to = sorter->spare;
    for (size_t row = rows.begin; row < rows.end; row += MYR_LANES, sources += MYR_LANES) {
        size_t window = window_for(sources);
        myr_i32w picks = myr_load(sources) - (int32_t)window, moved[MYR_MAX_SORTED_COLUMNS] = {0};
        FOR_EACH_COLUMN(column, columns) {
            moved[column] = myr_pick_of_two_batches(from[column] + window, picks);
        }
        MYR_FOR_EACH_LANE(lane, myr_bits((myr_u32w)picks >= 2 * MYR_LANES)) {
            myr_i32w stray = myr_lanes() == (int32_t)lane;
            FOR_EACH_COLUMN(column, columns) {
                moved[column] =
                    myr_select(stray, myr_splat((int32_t)from[column][sources[lane]]), moved[column]);
            }
        }
        FOR_EACH_COLUMN(column, columns) {
            if (streams)
                myr_stream(to[column] + row, moved[column]);
            else
                myr_store(to[column] + row, moved[column]);
        }
    }
}

uint32_t MYR_WIDE(myr_move_batches)(const myr_sorter *sorter, const uint32_t *sources, myr_span rows) {
    myr_span batches = {(rows.begin + MYR_LANES - 1) / MYR_LANES * MYR_LANES,
                        rows.end / MYR_LANES * MYR_LANES};
    if (batches.begin >= batches.end) return rows.begin;
    MYR_WIDE(myr_move_rows)(sorter, sources, (myr_span){rows.begin, batches.begin});
    sources += batches.begin - rows.begin;
    // The largest tables get a loop of their own, without a branch for each column.
    if (sorter->streams && sorter->config.column_count == MYR_MAX_SORTED_COLUMNS)
        shuffle_batches(sorter, sources, batches, MYR_MAX_SORTED_COLUMNS, true);
    else
        shuffle_batches(sorter, sources, batches, sorter->config.column_count, sorter->streams);
    return batches.end;
}
