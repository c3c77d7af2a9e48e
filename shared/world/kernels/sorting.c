#include "shared/world/kernels/sorting.h"

#include "shared/base/error.h"
#include "shared/world/kernels/moving.h"
#include "shared/world/prefetch.h"

enum { SMALLEST_CELL_SHIFT = 6 + MYR_FIXED_SHIFT, STRETCH = 256, FETCH_AHEAD = 8192 };

static uint32_t list_leavers(myr_sorter *sorter, uint32_t strip, uint32_t first_mover) {
    const myr_fixed *y = (const myr_fixed *)sorter->columns[1];
    uint32_t *rows = sorter->mover_rows + first_mover, *strips = sorter->mover_strips + first_mover;
    uint32_t row = sorter->grid->strip_rows[strip], end = sorter->grid->strip_rows[strip + 1], count = 0;
    for (; row + MYR_LANES <= end; row += MYR_LANES) {
        myr_prefetch_far(y, row + STRETCH);
        count = myr_append(rows, count, myr_lanes() + (int32_t)row,
                           myr_bits(myr_load(y + row) >> MYR_STRIP_SHIFT != (int32_t)strip));
    }
    // A whole batch would write into the next strip's list.
    for (; row < end; row++) {
        rows[count] = row;
        count += y[row] >> MYR_STRIP_SHIFT != (int32_t)strip;
    }
    for (uint32_t i = 0; i < count; i++) strips[i] = (uint32_t)(y[rows[i]] >> MYR_STRIP_SHIFT);
    return count;
}

typedef struct {
    myr_fixed left, right;
} extent;

// One strip's turn. Its lists are the same memory for each strip of a band.
typedef struct {
    myr_sorter *sorter;
    uint32_t strip;
    myr_span old_rows, rows;
    const uint32_t *arrivals;
    uint32_t arrival_count;
    uint32_t *cells, *ranks; // for each old row; the rank is its place within its cell
    uint32_t *sources;       // for each new row, the old one
} gathering;

// Which of a batch of the strip's old rows are still in it.
MYR_INLINE myr_i32w stayers_at(const gathering *job, const uint32_t *ys, uint32_t row) {
    return (myr_load(ys + row) >> MYR_STRIP_SHIFT == (int32_t)job->strip) &
           myr_lanes_before(row, job->old_rows.end);
}

// Ordering a strip leaves the memory idle, so each of its loops fetches some columns of the next one.
enum { FETCHED_IN_RANKING = 7, FETCHED_IN_PLACING = 10, FETCHED_IN_MARKING = MYR_MAX_SORTED_COLUMNS + 1 };

MYR_INLINE void fetch_next_strip(const gathering *job, size_t column, size_t row) {
    myr_prefetch_far(job->sorter->fetched[column], job->old_rows.end + row);
}

static extent measure_strip(const gathering *job) {
    const myr_fixed *xs = (const myr_fixed *)job->sorter->columns[0];
    const uint32_t *ys = job->sorter->columns[1];
    const myr_i32w far = myr_splat(INT32_MAX);
    myr_i32w left = far, right = {0};
    for (uint32_t row = job->old_rows.begin; row < job->old_rows.end; row += MYR_LANES) {
        myr_i32w stays = stayers_at(job, ys, row), x = myr_load(xs + row);
        left = myr_min(left, myr_select(stays, x, far));
        right = myr_max(right, x & stays);
    }
    extent reach = {INT32_MAX, 0};
    for (int lane = 0; lane < MYR_LANES; lane++)
        reach = (extent){MYR_MIN(reach.left, left[lane]), MYR_MAX(reach.right, right[lane])};
    for (const uint32_t *row = job->arrivals; row < job->arrivals + job->arrival_count; row++)
        reach = (extent){MYR_MIN(reach.left, xs[*row]), MYR_MAX(reach.right, xs[*row])};
    return reach;
}

static myr_strip cut_strip(const gathering *job, extent reach) {
    myr_strip cut = {.first_cell = job->sorter->grid->strips[job->strip].first_cell,
                     .cell_shift = SMALLEST_CELL_SHIFT};
    for (;; cut.cell_shift++) {
        // Cell borders stay put from tick to tick, so that rows keep their order.
        cut.left = reach.left & -(1 << cut.cell_shift);
        cut.last_cell = (reach.right - cut.left) >> cut.cell_shift;
        if ((uint32_t)cut.last_cell + 3 <= myr_cells_for(job->rows.end - job->rows.begin)) return cut;
    }
}

// The leavers are counted in a cell of their own, after the last.
static void rank_stayers(const gathering *job, myr_strip cut, uint32_t *counts) {
    const myr_sorter *sorter = job->sorter;
    const uint32_t *xs = sorter->columns[0], *ys = sorter->columns[1], first = job->old_rows.begin;
    uint32_t *cells = job->cells, *ranks = job->ranks, count = job->old_rows.end - first;
    for (uint32_t i = 0; i < count; i += MYR_LANES)
        myr_store(cells + i, myr_select(stayers_at(job, ys, first + i),
                                        (myr_load(xs + first + i) - cut.left) >> cut.cell_shift,
                                        myr_splat(cut.last_cell + 1)));
    size_t i = 0;
    for (; i + MYR_LINE_ROWS <= count; i += MYR_LINE_ROWS) {
#pragma GCC unroll 16
        for (size_t k = 0; k < MYR_LINE_ROWS; k++) {
            if (k % 2 == 0 && k / 2 < FETCHED_IN_RANKING) fetch_next_strip(job, k / 2, i);
            ranks[i + k] = counts[cells[i + k]]++;
        }
    }
    for (; i < count; i++) ranks[i] = counts[cells[i]]++;
}

static void sum_counts(uint32_t *counts, uint32_t entries, uint32_t start) {
    uint32_t entry = 0;
    for (myr_i32w before = myr_splat((int32_t)start); entry + MYR_LANES <= entries; entry += MYR_LANES) {
        myr_prefetch_far(counts, entries + entry + entries / 4); // about where the next strip's are
        myr_i32w sums = myr_running_sum(myr_load(counts + entry));
        myr_store(counts + entry, sums + before);
        before += myr_splat(sums[MYR_LANES - 1]);
    }
    for (start = entry ? counts[entry - 1] : start; entry < entries; entry++)
        counts[entry] = start += counts[entry];
}

static void place_stayers(const gathering *job, const uint32_t *cell_rows) {
    const uint32_t *ys = job->sorter->columns[1], *cells = job->cells;
    const uint32_t old_first = job->old_rows.begin, count = job->old_rows.end - old_first;
    uint32_t *moves = job->sorter->moves + old_first, *places = job->ranks, *sources = job->sources;
    for (uint32_t i = 0; i < count; i += MYR_LANES) {
        for (size_t column = FETCHED_IN_RANKING; column < FETCHED_IN_PLACING; column++)
            fetch_next_strip(job, column, i);
        myr_i32w place = myr_gather(cell_rows, cells + i) + myr_load(places + i);
        // The strip that a leaver arrives in notes its move, perhaps on another thread.
        myr_store_some(moves + i, place, stayers_at(job, ys, old_first + i));
        myr_store(places + i, place - (int32_t)job->rows.begin);
    }
    // The leavers land past the strip's last row, where nothing reads them.
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) sources[places[i]] = old_first + (uint32_t)i;
}

// A counting sort whose last pass only reads the counts: raising them there would make each row wait for
// the one before.
static void order_by_cell(const gathering *job, extent reach) {
    myr_sorter *sorter = job->sorter;
    const myr_fixed *x = (const myr_fixed *)sorter->columns[0];
    const myr_strip cut = sorter->grid->strips[job->strip] = cut_strip(job, reach);
    // Each cell's count lies one entry up, so that the sums say where the cells begin.
    uint32_t *cell_rows = sorter->grid->cell_rows + cut.first_cell, *counts = cell_rows + 1;
    uint32_t entries = (uint32_t)cut.last_cell + 2, *moves = sorter->moves;
    const uint32_t *arrivals_end = job->arrivals + job->arrival_count;

    memset(cell_rows, 0, (entries + 1) * sizeof *cell_rows);
    rank_stayers(job, cut, counts);
    for (const uint32_t *row = job->arrivals; row < arrivals_end; row++)
        moves[*row] = counts[myr_strip_cell_at(&cut, x[*row])]++;
    sum_counts(cell_rows, entries, job->rows.begin);
    place_stayers(job, cell_rows);
    for (const uint32_t *row = job->arrivals; row < arrivals_end; row++) {
        moves[*row] += cell_rows[myr_strip_cell_at(&cut, x[*row])];
        job->sources[moves[*row] - job->rows.begin] = *row;
    }
}

static void order_as_found(const gathering *job) {
    const uint32_t *ys = job->sorter->columns[1];
    uint32_t count = 0;
    for (uint32_t row = job->old_rows.begin; row < job->old_rows.end; row += MYR_LANES)
        count =
            myr_append(job->sources, count, myr_lanes() + (int32_t)row, myr_bits(stayers_at(job, ys, row)));
    memcpy(job->sources + count, job->arrivals, job->arrival_count * sizeof *job->arrivals);
}

static void mark_stayers(const gathering *job, myr_team_mask *masks) {
    const myr_sorter *sorter = job->sorter;
    const uint32_t *xs = sorter->columns[0], *ys = sorter->columns[1];
    const uint32_t *teams = sorter->columns[sorter->config.team_column];
    for (uint32_t row = job->old_rows.begin; row < job->old_rows.end;) {
        uint32_t blocks[STRETCH], bits[STRETCH], count = 0;
        for (; count < STRETCH && row < job->old_rows.end; count += MYR_LANES, row += MYR_LANES) {
            for (size_t column = FETCHED_IN_PLACING; column < FETCHED_IN_MARKING; column++)
                fetch_next_strip(job, column, row - job->old_rows.begin);
            myr_i32w stays = stayers_at(job, ys, row);
            myr_store(blocks + count, myr_load(xs + row) >> MYR_BLOCK_SHIFT & stays);
            myr_store(bits + count, (stays & 1) << (myr_load(teams + row) >> sorter->config.team_shift & 15));
        }
        // Lane by lane: rows side by side share a block, and each write would wait for the last.
        for (size_t lane = 0; lane < MYR_LANES; lane++)
#pragma GCC unroll 4
            for (size_t i = lane; i < count; i += MYR_LANES) masks[blocks[i]] |= (myr_team_mask)bits[i];
    }
}

static void mark_teams(const gathering *job, extent reach) {
    const myr_sorter *sorter = job->sorter;
    const uint32_t *xs = sorter->columns[0], *flags = sorter->columns[sorter->config.team_column];
    myr_team_mask *masks = myr_grid_blocks(sorter->grid, job->strip);
    mark_stayers(job, masks);
    for (const uint32_t *row = job->arrivals; row < job->arrivals + job->arrival_count; row++)
        masks[xs[*row] >> MYR_BLOCK_SHIFT] |=
            (myr_team_mask)(1U << (flags[*row] >> sorter->config.team_shift & 15));

    myr_span blocks = sorter->grid->marked_blocks[job->strip] =
        myr_grid_blocks_between(sorter->grid, reach.left, reach.right);
    myr_i32w wide = {0};
    uint32_t block = blocks.begin, teams = 0;
    for (; block + 2 * MYR_LANES <= blocks.end; block += 2 * MYR_LANES) wide |= myr_load(masks + block);
    for (; block < blocks.end; block++) teams |= masks[block];
    for (int lane = 0; lane < MYR_LANES; lane++) teams |= (uint32_t)wide[lane];
    sorter->grid->strip_teams[job->strip] = (myr_team_mask)(teams | teams >> 16);
}

static void order_strip(const gathering *job) {
    if (job->sorter->config.strips_only) {
        order_as_found(job);
        return;
    }
    extent reach = measure_strip(job);
    order_by_cell(job, reach);
    if (job->sorter->config.team_column) mark_teams(job, reach);
}

static void gather_band(myr_sorter *sorter, uint32_t band) {
    myr_grid *grid = sorter->grid;
    const uint32_t *old_rows = sorter->old_strip_rows;
    uint32_t first = sorter->bands[band], end = sorter->bands[band + 1];
    uint32_t room = old_rows[first] + (band + 1) * MYR_BAND_MARGIN;
    gathering job = {.sorter = sorter, .cells = sorter->mover_strips + room, .ranks = sorter->ranks + room};
    // It begins with the rows of earlier strips that have not yet filled a batch.
    uint32_t *sources = sorter->sources + room + grid->strip_rows[first], unmoved = grid->strip_rows[first];
    for (job.strip = myr_next_busy(sorter, first); job.strip < end;
         job.strip = myr_next_busy(sorter, job.strip + 1)) {
        job.old_rows = (myr_span){old_rows[job.strip], old_rows[job.strip + 1]};
        job.rows = myr_grid_rows(grid, job.strip);
        job.arrivals = sorter->arrivals + sorter->strips[job.strip].first_arrival;
        job.arrival_count = sorter->strips[job.strip].arrival_count;
        job.sources = sources + (job.rows.begin - unmoved);
        sorter->strips[job.strip] = (myr_strip_moves){0};
        myr_grid_unmark(grid, job.strip);
        if (job.rows.begin == job.rows.end) continue;
        order_strip(&job);
        uint32_t rest = MYR_WIDE(myr_move_batches)(sorter, sources, (myr_span){unmoved, job.rows.end});
        memmove(sources, sources + (rest - unmoved), (job.rows.end - rest) * sizeof *sources);
        unmoved = rest;
    }
    MYR_WIDE(myr_move_rows)(sorter, sources, (myr_span){unmoved, grid->strip_rows[end]});
    myr_finish_streaming();
}

static void follow_moves(const myr_sorter *sorter, uint32_t *column, myr_span span) {
    uint32_t *rows = column + span.begin, first = span.begin, count = span.end - first, i = 0;
    for (; i + MYR_LANES <= count; i += MYR_LANES) {
        uint32_t entries[MYR_LANES];
        myr_prefetch_far(rows, i + FETCH_AHEAD);
        myr_prefetch_far(sorter->moves, first + i + FETCH_AHEAD);
        myr_store(entries, myr_load(rows + i) + 1);
        myr_store(rows + i, myr_gather(sorter->moves - 1, entries));
    }
    for (; i < count; i++) rows[i] = sorter->moves[(int32_t)rows[i]];
}

const myr_sorting_kernels MYR_WIDE(myr_sorting) = {list_leavers, gather_band, follow_moves};
