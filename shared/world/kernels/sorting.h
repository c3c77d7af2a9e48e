// The sorter's insides, and its loops over rows. This folder is compiled once for each SIMD back end.
#pragma once

#include "shared/simd/dispatch.h"
#include "shared/world/sorter.h"

enum { MYR_BAND_MARGIN = 32 }; // words between the lists of two bands, which are written in whole batches

typedef struct {
    uint32_t first_mover, mover_count; // those that leave
    uint32_t first_arrival, arrival_count;
} myr_strip_moves;

typedef struct {
    // Lists the rows that are no longer in the strip, and where they are now.
    uint32_t (*list_leavers)(myr_sorter *sorter, uint32_t strip, uint32_t first_mover);
    // Fills the new rows, cells and team masks of a band's strips.
    void (*gather_band)(myr_sorter *sorter, uint32_t band);
    void (*follow_moves)(const myr_sorter *sorter, uint32_t *column, myr_span rows);
} myr_sorting_kernels;

MYR_DECLARE_COPIES(const myr_sorting_kernels, myr_sorting);

struct myr_sorter {
    myr_sorter_config config;
    const myr_sorting_kernels *kernels;
    uint32_t *spare[MYR_MAX_SORTED_COLUMNS];
    uint32_t *moves_pool, *moves;
    myr_strip_moves
        *strips;    // one more than the grid has, for the rows that are added and removed; zero between sorts
    uint64_t *busy; // a bit for each strip that has rows before or after, and for the extra one
    uint32_t *mover_rows, *mover_strips;
    uint32_t *arrivals;
    uint32_t *old_strip_rows;
    uint32_t *sources, *ranks; // room for each band's lists

    // The sort under way.
    myr_grid *grid;
    uint32_t **columns;
    const uint32_t *fetched[MYR_MAX_SORTED_COLUMNS + 1]; // the columns, and then the moves
    bool streams;                                        // the rows are too many to stay in the cache
    uint32_t bands[MYR_MAX_BANDS + 1];
};

static inline uint32_t myr_next_busy(const myr_sorter *sorter, uint32_t strip) {
    while (!(sorter->busy[strip / 64] >> strip % 64)) strip = (strip | 63) + 1;
    return strip + (uint32_t)__builtin_ctzll(sorter->busy[strip / 64] >> strip % 64);
}
