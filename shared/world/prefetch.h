// The processor fetches ahead of a steady loop by itself. A pass that works in stages, or that looks into the
// strips below, would wait for memory in some loops and leave it idle in the others. So its busy loops ask
// for the rows that come later, a few lines a turn: asking for many at once only waits in another place.
#pragma once

#include "shared/world/grid.h"

enum { MYR_LINE_ROWS = 16 };   // of a column, in a cache line
enum { MYR_STRIPS_AHEAD = 4 }; // just past a tank's range

// For what is needed within a few turns of a loop. Without the empty statement gcc takes a function that only
// fetches for one that does nothing, and drops the calls to it.
static inline void myr_prefetch_soon(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile("");
}

// For a row that a kernel will read in a later loop. Any row is safe.
static inline void myr_prefetch(const void *column, size_t row) {
    myr_prefetch_soon((const uint32_t *)column + row);
}

// Only as far as the second-level cache, for a loop that fetches more lines than it works on.
static inline void myr_prefetch_far(const void *column, size_t row) {
    __builtin_prefetch((const uint32_t *)column + row, 0, 2);
    __asm__ volatile("");
}

// How many rows lie between a place and the one MYR_STRIPS_AHEAD below it.
static inline uint32_t myr_rows_ahead(const myr_grid *grid, myr_fixed y) {
    uint32_t strip = myr_grid_strip_at(grid, y);
    return grid->strip_rows[MYR_MIN(strip + MYR_STRIPS_AHEAD, grid->strip_count)] - grid->strip_rows[strip];
}

// Goes through a span of one table in step with the rows of another.
typedef struct {
    size_t first, pace; // in 256ths
} myr_pacing;

static inline myr_pacing myr_pace(myr_span followed, myr_span leading, uint32_t leading_row) {
    size_t pace = (size_t)(followed.end - followed.begin) * 256 / (leading.end - leading.begin + 1);
    return (myr_pacing){(size_t)followed.begin * 256 + (leading_row - leading.begin) * pace, pace};
}

static inline size_t myr_paced_row(myr_pacing pacing, size_t rows_on) {
    return (pacing.first + rows_on * pacing.pace) / 256;
}
