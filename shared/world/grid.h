// Collision cells. The grid keeps a table's rows sorted by cell, so a run of cells is one span of rows.
//
// The map is cut into horizontal strips. Each strip cuts the stretch that its rows cover into about one
// cell per row, so the cost follows the rows and not the map's area.
#pragma once

#include "shared/base/fixed.h"
#include "shared/base/workers.h"

#include <stddef.h>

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
    myr_team_mask *block_teams;
    myr_span *marked_blocks; // for each strip, the blocks whose masks may be set
} myr_grid;

static inline uint32_t myr_grid_strip_at(const myr_grid *grid, myr_fixed y) {
    return (uint32_t)MYR_CLAMP(y >> MYR_STRIP_SHIFT, 0, (int32_t)grid->strip_count - 1);
}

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

static inline myr_team_mask myr_grid_teams_along(const myr_grid *grid, uint32_t strip, myr_span blocks) {
    const myr_team_mask *masks = myr_grid_blocks(grid, strip);
    myr_team_mask teams = 0;
    for (uint32_t block = blocks.begin; block < blocks.end; block++) teams |= masks[block];
    return teams;
}

// Every team with a unit in the box, and perhaps some with one near it.
myr_team_mask myr_grid_teams_in(const myr_grid *grid, myr_box box);

void myr_grid_init(myr_grid *grid, myr_point size, uint32_t capacity);
void myr_grid_free(myr_grid *grid);
void myr_grid_copy(myr_grid *to, const myr_grid *from);
void myr_grid_clear(myr_grid *grid);
// Clears a strip's team masks.
void myr_grid_unmark(myr_grid *grid, uint32_t strip);

// All empty strips share the first entries of `cell_rows`, which stay zero.
enum { MYR_EMPTY_STRIP_CELLS = 2 };

// The entries of `cell_rows` that a strip with so many rows is given.
static inline uint32_t myr_cells_for(uint32_t rows) {
    return rows + rows / 2 + 3;
}
