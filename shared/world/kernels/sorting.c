#include "shared/world/kernels/sorting.h"

#include "shared/simd/wide.h"

enum { SMALLEST_CELL_SHIFT = 6 + MYR_FIXED_SHIFT, STRETCH = 256, COLUMNS_AT_ONCE = 4 };

static uint32_t list_leavers(myr_sorter *sorter, uint32_t strip, uint32_t first_mover) {
    const uint32_t *y = sorter->columns[1];
    uint32_t *rows = sorter->mover_rows + first_mover, *strips = sorter->mover_strips + first_mover;
    uint32_t row = sorter->grid->strip_rows[strip], end = sorter->grid->strip_rows[strip + 1], count = 0;
    for (; row + MYR_LANES <= end; row += MYR_LANES) {
        myr_i32w now = myr_load(y + row) >> MYR_STRIP_SHIFT;
        uint32_t leaving = myr_bits(now == (int32_t)strip) ^ MYR_ALL_LANES;
        myr_pack(strips + count, now, leaving);
        count = myr_append(rows, count, myr_lanes() + (int32_t)row, leaving);
    }
    // A whole batch would write into the next strip's list.
    for (; row < end; row++) {
        rows[count] = row;
        strips[count] = (uint32_t)((myr_fixed)y[row] >> MYR_STRIP_SHIFT);
        count += strips[count] != strip;
    }
    return count;
}

// The stretches of old rows between a strip's leavers.
typedef struct {
    const uint32_t *leaver, *last_leaver;
    uint32_t next_row, end_row;
    myr_span rows;
} stayers;

MYR_INLINE stayers stayers_of(const myr_sorter *sorter, uint32_t strip) {
    const uint32_t *leavers = sorter->mover_rows + sorter->strips[strip].first_mover;
    return (stayers){.leaver = leavers,
                     .last_leaver = leavers + sorter->strips[strip].mover_count,
                     .next_row = sorter->old_strip_rows[strip],
                     .end_row = sorter->old_strip_rows[strip + 1]};
}

MYR_INLINE bool next_stayers(stayers *walk) {
    if (walk->next_row >= walk->end_row) return false;
    walk->rows =
        (myr_span){walk->next_row, walk->leaver < walk->last_leaver ? *walk->leaver++ : walk->end_row};
    walk->next_row = walk->rows.end + 1;
    return true;
}

typedef struct {
    myr_fixed left, right;
} extent;

static extent widen(extent so_far, const myr_fixed *x, myr_span rows) {
    for (uint32_t row = rows.begin; row < rows.end; row++)
        so_far = (extent){MYR_MIN(so_far.left, x[row]), MYR_MAX(so_far.right, x[row])};
    return so_far;
}

// The outer cells take whatever lies beyond them, so the extent may be rough: the rows that were in those
// cells, and the arrivals, give it.
static myr_strip cut_strip(const myr_sorter *sorter, uint32_t strip, const uint32_t *arrivals,
                           uint32_t rows) {
    const myr_fixed *x = (const myr_fixed *)sorter->columns[0];
    myr_span old = {sorter->old_strip_rows[strip], sorter->old_strip_rows[strip + 1]};
    extent reach = {INT32_MAX, 0};
    if (old.begin < old.end) {
        myr_span inner = sorter->old_edges[strip];
        reach = widen(reach, x, (myr_span){old.begin, MYR_MAX(inner.begin, old.begin + 1)});
        reach = widen(reach, x, (myr_span){MYR_MIN(inner.end, old.end - 1), old.end});
    }
    for (uint32_t i = 0; i < sorter->strips[strip].arrival_count; i++)
        reach = widen(reach, x, (myr_span){arrivals[i], arrivals[i] + 1});

    myr_strip cut = {.first_cell = sorter->grid->strips[strip].first_cell, .cell_shift = SMALLEST_CELL_SHIFT};
    for (;; cut.cell_shift++) {
        // Cell borders stay put from tick to tick, so that rows keep their order.
        cut.left = reach.left & -(1 << cut.cell_shift);
        cut.last_cell = (reach.right - cut.left) >> cut.cell_shift;
        if ((uint32_t)cut.last_cell + 3 <= myr_cells_for(rows)) return cut;
    }
}

// One strip's turn. Its lists count from its first row, and are the same memory for each strip of a band.
typedef struct {
    myr_sorter *sorter;
    uint32_t strip;
    myr_span old_rows, rows;
    uint32_t *cells, *ranks; // by old row; the rank is its place within its cell
    uint32_t *sources;       // for each new row, the old one
} gathering;

// Leaves each cell's count one entry up. The leavers are counted in a cell of their own, after the last.
static void rank_stayers(const gathering *job, myr_strip cut, uint32_t *counts) {
    const myr_fixed *x = (const myr_fixed *)job->sorter->columns[0] + job->old_rows.begin;
    uint32_t *cells = job->cells, *ranks = job->ranks;
    size_t count = job->old_rows.end - job->old_rows.begin;
    for (size_t i = 0; i < count; i += MYR_LANES)
        myr_store(cells + i, myr_clamp((myr_load(x + i) - cut.left) >> cut.cell_shift, myr_splat(0),
                                       myr_splat(cut.last_cell)));
    for (stayers walk = stayers_of(job->sorter, job->strip); walk.leaver < walk.last_leaver; walk.leaver++)
        cells[*walk.leaver - job->old_rows.begin] = (uint32_t)cut.last_cell + 1;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) ranks[i] = counts[cells[i]]++;
}

// A counting sort whose last pass only reads the counts: raising them there would make each row wait for
// the one before.
static void order_by_cell(const gathering *job) {
    myr_sorter *sorter = job->sorter;
    const myr_fixed *x = (const myr_fixed *)sorter->columns[0];
    const uint32_t *arrivals = sorter->arrivals + sorter->strips[job->strip].first_arrival;
    uint32_t arrival_count = sorter->strips[job->strip].arrival_count;
    const myr_strip cut = sorter->grid->strips[job->strip] =
        cut_strip(sorter, job->strip, arrivals, job->rows.end - job->rows.begin);
    uint32_t *cell_rows = sorter->grid->cell_rows + cut.first_cell, *counts = cell_rows + 1;
    uint32_t *moves = sorter->moves, *sources = job->sources, first = job->rows.begin;

    size_t entries = (size_t)cut.last_cell + 2;
    memset(cell_rows, 0, (entries + 1) * sizeof *cell_rows);
    rank_stayers(job, cut, counts);
    for (uint32_t i = 0; i < arrival_count; i++)
        moves[arrivals[i]] = counts[myr_strip_cell_at(&cut, x[arrivals[i]])]++;
#pragma GCC unroll 8
    for (size_t entry = 0, start = first; entry < entries; entry++)
        cell_rows[entry] = (uint32_t)(start += cell_rows[entry]);

    const uint32_t *cells = job->cells, *ranks = job->ranks;
    const size_t old_first = job->old_rows.begin;
    for (stayers walk = stayers_of(sorter, job->strip); next_stayers(&walk);) {
        for (size_t row = walk.rows.begin; row < walk.rows.end; row++) {
            uint32_t place = cell_rows[cells[row - old_first]] + ranks[row - old_first];
            moves[row] = place;
            sources[place - first] = (uint32_t)row;
        }
    }
    for (uint32_t i = 0; i < arrival_count; i++) {
        uint32_t place = moves[arrivals[i]] += cell_rows[myr_strip_cell_at(&cut, x[arrivals[i]])];
        sources[place - first] = arrivals[i];
    }
}

static void order_as_found(const gathering *job) {
    const myr_sorter *sorter = job->sorter;
    const myr_strip_moves *flow = &sorter->strips[job->strip];
    uint32_t *sources = job->sources, place = 0;
    for (stayers walk = stayers_of(sorter, job->strip); next_stayers(&walk);) {
        uint32_t row = walk.rows.begin, at = place;
        place += walk.rows.end - row;
        for (; at < place; at += MYR_LANES, row += MYR_LANES)
            myr_store(sources + at, myr_lanes() + (int32_t)row);
    }
    memcpy(sources + place, sorter->arrivals + flow->first_arrival, flow->arrival_count * sizeof *sources);
}

// Rows that follow one another before and after, up to a batch of them.
typedef struct {
    uint32_t count, from[STRETCH + MYR_LANES], to[STRETCH + MYR_LANES];
} runs;

// Always copies a whole batch, which needs no branch: the next run overwrites what was too much.
MYR_INLINE void copy_runs(uint32_t *const *from, uint32_t *const *to, uint32_t columns, const runs *list) {
    const uint32_t *sources[COLUMNS_AT_ONCE];
    uint32_t *targets[COLUMNS_AT_ONCE];
#pragma GCC unroll 4
    for (uint32_t column = 0; column < columns; column++) {
        sources[column] = from[column];
        targets[column] = to[column];
    }
    for (size_t i = 0, count = list->count; i < count; i++) {
        size_t old_row = list->from[i], row = list->to[i];
#pragma GCC unroll 4
        for (uint32_t column = 0; column < columns; column++) {
            myr_store(targets[column] + row, myr_load(sources[column] + old_row));
        }
    }
}

// Runs also end on the borders of batches, so that most writes are aligned. Nothing is written from
// `band_end` on, where another thread's rows begin.
static void move_columns(const gathering *job, uint32_t band_end) {
    const myr_sorter *sorter = job->sorter;
    const uint32_t first = job->rows.begin, columns = sorter->config.column_count;
    const uint32_t end = MYR_MIN(job->rows.end, MYR_MAX(band_end, first + MYR_LANES) - MYR_LANES);
    uint32_t row = first, first_lane = 1;
    while (row < end) {
        runs list;
        uint32_t count = 0, column = 0;
        for (; count < STRETCH && row < end; row += MYR_LANES, first_lane = 0) {
            const uint32_t *sources = job->sources + (row - first);
            myr_i32w from = myr_load(sources), to = myr_lanes() + (int32_t)row;
            myr_i32w goes_on = (from == myr_load(sources - 1) + 1) & ((to & (MYR_LANES - 1)) > 0);
            uint32_t starts = myr_bits(~goes_on & myr_lanes_before(row, end)) | first_lane;
            myr_pack(list.from + count, from, starts);
            count = myr_append(list.to, count, to, starts);
        }
        list.count = count;
        for (; column + COLUMNS_AT_ONCE <= columns; column += COLUMNS_AT_ONCE)
            copy_runs(sorter->columns + column, sorter->spare + column, COLUMNS_AT_ONCE, &list);
        for (; column < columns; column++)
            copy_runs(sorter->columns + column, sorter->spare + column, 1, &list);
    }
    for (row = end; row < job->rows.end; row++)
        for (uint32_t column = 0; column < columns; column++)
            sorter->spare[column][row] = sorter->columns[column][job->sources[row - first]];
}

MYR_INLINE void set_team_bits(const myr_sorter *sorter, myr_team_mask *masks, myr_span rows) {
    const uint32_t *x = sorter->spare[0], *teams = sorter->spare[sorter->config.team_column];
    int team_shift = sorter->config.team_shift;
    uint32_t row = rows.begin;
    while (row + MYR_LANES <= rows.end) {
        uint32_t blocks[STRETCH], bits[STRETCH], count = 0;
        for (; count < STRETCH && row + MYR_LANES <= rows.end; count += MYR_LANES, row += MYR_LANES) {
            myr_store(blocks + count, myr_load(x + row) >> MYR_BLOCK_SHIFT);
            myr_store(bits + count, myr_splat(1) << (myr_load(teams + row) >> team_shift & 15));
        }
        // Lane by lane: rows side by side share a block, and each write would wait for the last.
        for (uint32_t lane = 0; lane < MYR_LANES; lane++)
#pragma GCC unroll 4
            for (size_t i = lane; i < count; i += MYR_LANES) masks[blocks[i]] |= (myr_team_mask)bits[i];
    }
    for (; row < rows.end; row++)
        masks[x[row] >> MYR_BLOCK_SHIFT] |= (myr_team_mask)(1U << (teams[row] >> team_shift & 15));
}

static void mark_teams(myr_sorter *sorter, uint32_t strip, myr_span rows) {
    set_team_bits(sorter, myr_grid_blocks(sorter->grid, strip), rows);
    const myr_fixed *x = (const myr_fixed *)sorter->spare[0];
    const myr_strip *cut = &sorter->grid->strips[strip];
    const uint32_t *cell_rows = sorter->grid->cell_rows + cut->first_cell;
    // The outermost rows are in the outermost cells that have any.
    myr_span first_cell = {rows.begin, cell_rows[myr_strip_cell_at(cut, x[rows.begin]) + 1]};
    myr_span last_cell = {cell_rows[myr_strip_cell_at(cut, x[rows.end - 1])], rows.end};
    extent reach = widen(widen((extent){INT32_MAX, 0}, x, first_cell), x, last_cell);
    myr_span blocks = sorter->grid->marked_blocks[strip] =
        myr_grid_blocks_between(sorter->grid, reach.left, reach.right);
    const myr_team_mask *masks = myr_grid_blocks(sorter->grid, strip);
    myr_i32w wide = {0};
    uint32_t block = blocks.begin, teams = 0;
    for (; block + 2 * MYR_LANES <= blocks.end; block += 2 * MYR_LANES) wide |= myr_load(masks + block);
    for (; block < blocks.end; block++) teams |= masks[block];
    for (int lane = 0; lane < MYR_LANES; lane++) teams |= (uint32_t)wide[lane];
    sorter->grid->strip_teams[strip] = (myr_team_mask)(teams | teams >> 16);
}

static void gather_strip(const gathering *job, uint32_t band_end) {
    if (job->sorter->config.strips_only)
        order_as_found(job);
    else
        order_by_cell(job);
    move_columns(job, band_end);
    if (job->sorter->config.team_column) mark_teams(job->sorter, job->strip, job->rows);
}

static void gather_band(myr_sorter *sorter, uint32_t band) {
    myr_grid *grid = sorter->grid;
    const uint32_t *old_rows = sorter->old_strip_rows, *rows = grid->strip_rows;
    uint32_t first = sorter->bands[band], end = sorter->bands[band + 1],
             margin = (band + 1) * MYR_BAND_MARGIN;
    gathering job = {.sorter = sorter,
                     .cells = sorter->mover_strips + old_rows[first] + margin,
                     .ranks = sorter->ranks + old_rows[first] + margin,
                     .sources = sorter->sources + rows[first] + margin};
    for (job.strip = myr_next_busy(sorter, first); job.strip < end;
         job.strip = myr_next_busy(sorter, job.strip + 1)) {
        job.old_rows = (myr_span){old_rows[job.strip], old_rows[job.strip + 1]};
        job.rows = myr_grid_rows(grid, job.strip);
        myr_grid_unmark(grid, job.strip);
        if (job.rows.begin < job.rows.end) gather_strip(&job, rows[end]);
        sorter->strips[job.strip] = (myr_strip_moves){0};
    }
}

const myr_sorting_kernels MYR_WIDE(myr_sorting) = {list_leavers, gather_band};
