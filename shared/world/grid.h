// Collision cells. The grid keeps a table's rows sorted by cell, so a run of cells is one span of rows.
//
// The map is cut into horizontal strips. Each strip cuts the stretch that its rows cover into about one
// cell per row, so the cost follows the rows and not the map's area.
#pragma once

#include "shared/base/fixed.h"
#include "shared/base/workers.h"

#include <string.h>

#define MYR_STRIP_SHIFT (9 + MYR_FIXED_SHIFT)  // 512 px
#define MYR_BLOCK_SHIFT (10 + MYR_FIXED_SHIFT) // 1,024 px: the stretch of a strip that one team mask covers
#define MYR_NO_ROW UINT32_MAX

typedef uint16_t myr_team_mask;

typedef struct {
    uint32_t begin, end;
} myr_span;

typedef struct {
    uint32_t first_cell; // in `cell_rows`, where the strip has last_cell + 2 entries
    int32_t last_cell;
    myr_fixed left;
    int32_t cell_shift;
} myr_strip;

typedef struct {
    myr_point size;
    uint32_t strip_count, blocks_per_strip, cell_count;
    myr_strip *strips;
    uint32_t *strip_rows; // each strip's first row, then the number of sorted rows
    uint32_t *cell_rows;  // each cell's first row
    myr_team_mask *block_teams, *strip_teams;
    myr_span *marked_blocks; // for each strip, the blocks whose masks may be set
} myr_grid;

static inline uint32_t myr_grid_strip_at(const myr_grid *grid, myr_fixed y) {
    return (uint32_t)MYR_CLAMP(y >> MYR_STRIP_SHIFT, 0, (int32_t)grid->strip_count - 1);
}

static inline myr_span myr_grid_rows(const myr_grid *grid, uint32_t strip) {
    return (myr_span){grid->strip_rows[strip], grid->strip_rows[strip + 1]};
}

// The strip that holds a row; `strip_count` for the rows after the sorted ones.
uint32_t myr_grid_strip_of_row(const myr_grid *grid, uint32_t row);

// The first strip from this one on that has rows, or `strip_count`. Loops use it, so that the empty part of a
// large map costs nothing.
static inline uint32_t myr_grid_next_filled(const myr_grid *grid, uint32_t strip) {
    if (strip == grid->strip_count || grid->strip_rows[strip] < grid->strip_rows[strip + 1]) return strip;
    return myr_grid_strip_of_row(grid, grid->strip_rows[strip]);
}

#define MYR_FOR_FILLED_STRIPS(strip, grid, begin, end)                                                       \
    for (uint32_t(strip) = myr_grid_next_filled(grid, begin); (strip) < (end);                               \
         (strip) = myr_grid_next_filled(grid, (strip) + 1))

static inline int32_t myr_strip_cell_at(const myr_strip *strip, myr_fixed x) {
    int32_t cell = (x - strip->left) >> strip->cell_shift;
    return MYR_CLAMP(cell, 0, strip->last_cell);
}

// Holds every row of the strip with x in [left, right], and a few beside them.
static inline myr_span myr_grid_span(const myr_grid *grid, uint32_t strip, myr_fixed left, myr_fixed right) {
    const myr_strip *cut = &grid->strips[strip];
    const uint32_t *rows = grid->cell_rows + cut->first_cell;
    return (myr_span){rows[myr_strip_cell_at(cut, left)], rows[myr_strip_cell_at(cut, right) + 1]};
}

// Walks the spans that cover a box:
//     for (myr_grid_walk walk = myr_grid_walk_box(grid, box); myr_grid_next(&walk);)
//         for (uint32_t row = walk.span.begin; row < walk.span.end; row++) ...
typedef struct {
    const myr_grid *grid;
    myr_fixed left, right;
    uint32_t strip, last_strip;
    myr_span span;
} myr_grid_walk;

static inline myr_grid_walk myr_grid_walk_box(const myr_grid *grid, myr_box box) {
    return (myr_grid_walk){.grid = grid,
                           .left = MYR_CLAMP(box.low.x, 0, grid->size.x),
                           .right = MYR_CLAMP(box.high.x, 0, grid->size.x),
                           .strip = myr_grid_strip_at(grid, box.low.y),
                           .last_strip = myr_grid_strip_at(grid, box.high.y)};
}

static inline bool myr_grid_next(myr_grid_walk *walk) {
    if (walk->strip > walk->last_strip) return false;
    walk->span = myr_grid_span(walk->grid, walk->strip++, walk->left, walk->right);
    return true;
}

static inline myr_team_mask *myr_grid_blocks(const myr_grid *grid, uint32_t strip) {
    return grid->block_teams + (size_t)strip * grid->blocks_per_strip;
}

static inline myr_span myr_grid_blocks_between(const myr_grid *grid, myr_fixed left, myr_fixed right) {
    int32_t last = (int32_t)grid->blocks_per_strip - 1;
    return (myr_span){(uint32_t)MYR_CLAMP(left >> MYR_BLOCK_SHIFT, 0, last),
                      (uint32_t)MYR_CLAMP(right >> MYR_BLOCK_SHIFT, 0, last) + 1};
}

// Tests a strip's masks between two sides for some teams, in two loads.
typedef struct {
    const myr_team_mask *first_block;
    size_t blocks_per_strip;
    uint64_t teams[2]; // once for each block
    bool too_wide;
} myr_team_filter;

static inline myr_team_filter myr_grid_filter(const myr_grid *grid, myr_box box, myr_team_mask teams) {
    myr_span blocks = myr_grid_blocks_between(grid, box.low.x, box.high.x);
    uint32_t count = blocks.end - blocks.begin;
    uint64_t four = teams * UINT64_C(0x0001000100010001);
    return (myr_team_filter){.first_block = grid->block_teams + blocks.begin,
                             .blocks_per_strip = grid->blocks_per_strip,
                             .teams = {count < 4 ? four >> 16 * (4 - count) : four,
                                       count > 4 ? four >> 16 * (8 - MYR_MIN(count, 8U)) : 0},
                             .too_wide = count > 8};
}

// False only if the strip has no unit of those teams there.
static inline bool myr_filter_passes(const myr_team_filter *filter, uint32_t strip) {
    uint64_t masks[2];
    memcpy(masks, filter->first_block + strip * filter->blocks_per_strip, sizeof masks);
    return (masks[0] & filter->teams[0]) | (masks[1] & filter->teams[1]) | filter->too_wide;
}

void myr_grid_init(myr_grid *grid, myr_point size, uint32_t capacity);
void myr_grid_free(myr_grid *grid);
void myr_grid_copy(myr_grid *to, const myr_grid *from, myr_workers *workers);
void myr_grid_clear(myr_grid *grid);
// Clears a strip's team masks.
void myr_grid_unmark(myr_grid *grid, uint32_t strip);

// All empty strips share the first entries of `cell_rows`, which stay zero.
enum { MYR_EMPTY_STRIP_CELLS = 2 };

// The entries of `cell_rows` that a strip with so many rows is given.
static inline uint32_t myr_cells_for(uint32_t rows) {
    return rows + rows / 2 + 3;
}
