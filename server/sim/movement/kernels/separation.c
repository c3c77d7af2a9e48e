// Finds the pairs of units that may touch. Each pair is found once and serves both sides.
#include "server/sim/movement/kernels/contacts.h"
#include "server/sim/world/broad_phase.h"
#include "shared/world/prefetch.h"

enum { HALF_CACHE_LINE = 8 }; // in rows

// The greatest x in the last cell that each unit reaches. The strip's own last cell has no end.
MYR_INLINE myr_i32w end_of_reach(myr_strip cut, myr_i32w x, myr_fixed reach) {
    myr_i32w last_x = myr_max(x + reach, myr_splat(cut.left)) | ((1 << cut.cell_shift) - 1);
    return myr_select(last_x >= cut.left + (cut.last_cell << cut.cell_shift), myr_splat(INT32_MAX), last_x);
}

MYR_INLINE void fetch_later_rows(const myr_sim *sim, size_t row, size_t cell) {
    const myr_units *units = &sim->frame.units;
    const void *columns[] = {units->x,
                             units->y,
                             units->flags,
                             units->motion,
                             units->drive,
                             sim->movement->pushes,
                             sim->movement->contacts};
#pragma GCC unroll 7
    for (size_t i = 0; i < MYR_COUNT_OF(columns); i++) myr_prefetch(columns[i], row);
    myr_prefetch(units->grid.cell_rows, cell);
}

// Compares a batch with itself moved along by one row, by two, and so on: plain loads, and no cell look-ups.
// Rows are in the order of their cells, so a lane is done once it has passed the last cell in its reach.
static uint32_t pair_along_strip(myr_separator *job, uint32_t count, uint32_t strip, myr_fixed reach) {
    const myr_units *units = &job->sim->frame.units;
    const myr_fixed *xs = units->x, *ys = units->y;
    const myr_strip cut = units->grid.strips[strip];
    const myr_f32w reach_squared = myr_splatf((float)reach * (float)reach);
    const uint32_t end = units->grid.strip_rows[strip + 1];
    uint32_t row = units->grid.strip_rows[strip], next = row + 1;
    // The next strip is in use already, so the one after it is fetched.
    const uint32_t later = MYR_MIN(strip + 2, units->grid.strip_count - 1), first = row;
    const size_t later_row = units->grid.strip_rows[later], later_cell = units->grid.strips[later].first_cell;
    while (row + 1 < end) {
        myr_i32w x = myr_load(xs + row), y = myr_load(ys + row), body = myr_load(job->bodies + row),
                 last_x = end_of_reach(cut, x, reach);
        myr_i32w own = myr_lanes() + (int32_t)row, other = myr_lanes() + (int32_t)next;
        if (!((row - first) & HALF_CACHE_LINE))
            fetch_later_rows(job->sim, later_row + (row - first), later_cell + (row - first));
        // The judging stays outside this loop, whose vectors a call would push out of their registers.
        for (; count < MYR_LIST_BATCH; next++, other += 1) {
            myr_i32w other_x = myr_load(xs + next), open = (other < (int32_t)end) & ~(other_x > last_x);
            if (!myr_bits(open)) break;
            myr_i32w dx = other_x - x, dy = myr_load(ys + next) - y;
            uint32_t near = myr_bits(open & myr_within(dx, dy, reach_squared));
            myr_describe_pairs(&job->pairs, count, dx, dy, body, myr_load(job->bodies + next), near);
            count = myr_add_pairs(&job->pairs, count, own, other, near);
        }
        if (count >= MYR_LIST_BATCH) {
            count = MYR_WIDE(myr_solve_contacts)(job, count);
        } else {
            row += MYR_LANES;
            next = row + 1;
        }
    }
    return count;
}

// Only the units near a strip's lower edge look into the next.
static uint32_t pair_with_next_strip(myr_separator *job, uint32_t count, uint32_t strip, myr_fixed reach) {
    const myr_units *units = &job->sim->frame.units;
    const myr_grid *grid = &units->grid;
    if (strip + 1 >= grid->strip_count || grid->strip_rows[strip + 1] == grid->strip_rows[strip + 2])
        return count;
    const myr_fixed edge = (myr_fixed)((strip + 1) << MYR_STRIP_SHIFT) - reach, *xs = units->x,
                    *ys = units->y;
    const myr_strip *cut = &grid->strips[strip + 1];
    const myr_strip_batch below = {myr_splat((int32_t)cut->first_cell), myr_splat(cut->last_cell),
                                   myr_splat(cut->left), myr_splat(cut->cell_shift)};
    myr_probes probes;
    for (uint32_t row = grid->strip_rows[strip], end = grid->strip_rows[strip + 1]; row < end;) {
        uint32_t low = 0, probing = 0;
        for (; row < end && low < MYR_LIST_BATCH; row += MYR_LANES) {
            myr_i32w y = myr_load(ys + row);
            uint32_t bits = myr_bits((y > edge) & myr_lanes_before(row, end));
            myr_pack(probes.x + low, myr_load(xs + row), bits);
            myr_pack(probes.y + low, y, bits);
            myr_pack(probes.flags + low, myr_load(job->bodies + row), bits);
            low = myr_append(probes.asker, low, myr_lanes() + (int32_t)row, bits);
        }
        for (uint32_t i = 0; i < low; i += MYR_LANES) {
            myr_i32w live = myr_lanes_before(i, low);
            myr_probe_batch batch = {.asker = myr_load(probes.asker + i),
                                     .x = myr_load(probes.x + i) & live,
                                     .y = myr_load(probes.y + i),
                                     .flags = myr_load(probes.flags + i)};
            myr_find_spans(grid->cell_rows, &below, myr_splat(reach), &batch);
            probing = myr_add_probes(&probes, probing, &batch, live);
        }
        count = myr_run_probes(units, &probes, probing, job->bodies, &job->pairs, count,
                               MYR_WIDE(myr_solve_contacts), job);
    }
    return count;
}

static void describe_bodies(const myr_separator *job, myr_span rows) {
    const myr_units units = job->sim->frame.units;
    uint32_t *bodies = job->bodies;
    for (size_t row = rows.begin; row < rows.end; row += MYR_LANES)
        myr_store(bodies + row, myr_body_words(&units, row));
}

static void clear_words(myr_sim *sim, myr_span rows) {
    memset(sim->movement->pushes + rows.begin, 0, (rows.end - rows.begin) * sizeof *sim->movement->pushes);
    memset(sim->movement->contacts + rows.begin, 0,
           (rows.end - rows.begin) * sizeof *sim->movement->contacts);
}

void MYR_WIDE(myr_separate)(myr_sim *sim, myr_span strips, uint32_t worker) {
    const myr_grid *grid = &sim->frame.units.grid;
    // The job above finds the pairs across the border too; each keeps its own side of them.
    const uint32_t first_strip = strips.begin - (strips.begin > 0);
    myr_separator job;
    job.sim = sim;
    job.owned = (myr_span){grid->strip_rows[strips.begin], grid->strip_rows[strips.end]};
    job.takes_bulky = false;
    // So that every band uses the same memory.
    job.bodies = sim->movement->bodies[worker] - grid->strip_rows[first_strip];
    if (job.owned.begin == job.owned.end) return;
    myr_fixed reach = 2 * sim->present.common_radius + MYR_FOLLOWING_MARGIN + MYR_PX;
    uint32_t count = 0, ready = grid->strip_rows[first_strip];
    MYR_FOR_FILLED_STRIPS(strip, grid, first_strip, strips.end) {
        myr_span new_rows = {ready, grid->strip_rows[MYR_MIN(strip + 2, grid->strip_count)]};
        ready = new_rows.end;
        describe_bodies(&job, new_rows);
        clear_words(sim, (myr_span){MYR_CLAMP(new_rows.begin, job.owned.begin, job.owned.end),
                                    MYR_CLAMP(new_rows.end, job.owned.begin, job.owned.end)});
        if (strip >= strips.begin) count = pair_along_strip(&job, count, strip, reach);
        count = pair_with_next_strip(&job, count, strip, reach);
    }
    MYR_WIDE(myr_solve_contacts)(&job, count);
}

// Of two bulky units the larger finds the pair, and of two alike the earlier.
MYR_INLINE uint32_t pair_with_bulky(myr_separator *job, uint32_t count, uint32_t row, myr_span others) {
    const myr_units *units = &job->sim->frame.units;
    const float *radii = job->sim->tables.radius, radius = radii[myr_flags_kind(units->flags[row])];
    const myr_i32w body = myr_splat(myr_body_words(units, row)[0]);
    for (uint32_t other = others.begin; other < others.end; other += MYR_LANES) {
        myr_keys kinds = myr_kinds_of(myr_load(units->flags + other));
        myr_f32w other_radius = myr_look_upf(radii, &kinds),
                 reach = other_radius + (radius + (MYR_FOLLOWING_MARGIN + MYR_PX));
        myr_i32w rows = myr_lanes() + (int32_t)other,
                 finds = (other_radius < radius) | ((other_radius == radius) & (rows > (int32_t)row));
        myr_i32w dx = myr_load(units->x + other) - units->x[row],
                 dy = myr_load(units->y + other) - units->y[row];
        uint32_t near =
            myr_bits(finds & myr_within(dx, dy, reach * reach) & myr_lanes_before(other, others.end));
        if (!near) continue;
        myr_describe_pairs(&job->pairs, count, dx, dy, body, myr_body_words(units, other), near);
        count = myr_add_pairs(&job->pairs, count, myr_splat((int32_t)row), rows, near);
        if (count >= MYR_LIST_BATCH) count = MYR_WIDE(myr_solve_contacts)(job, count);
    }
    return count;
}

void MYR_WIDE(myr_separate_bulky)(myr_sim *sim, myr_span strips, uint32_t worker) {
    const myr_units *units = &sim->frame.units;
    const myr_row_list *bulky = &sim->broad_phase->bulky;
    myr_separator job;
    job.sim = sim;
    job.owned = (myr_span){units->grid.strip_rows[strips.begin], units->grid.strip_rows[strips.end]};
    job.takes_bulky = true;
    (void)worker;
    uint32_t count = 0;
    for (const uint32_t *row = bulky->rows; row < bulky->rows + bulky->count; row++) {
        float radius = sim->tables.radius[myr_flags_kind(units->flags[*row])];
        if (radius <= MYR_LARGEST_COMMON_RADIUS) continue;
        myr_grid_walk walk = myr_grid_walk_box(
            &units->grid,
            myr_box_around(myr_unit_at(units, *row), 2 * (myr_fixed)radius + MYR_FOLLOWING_MARGIN + MYR_PX));
        // One from another band matters only for the units of this one.
        if (*row < job.owned.begin || *row >= job.owned.end) {
            walk.strip = MYR_MAX(walk.strip, strips.begin);
            walk.last_strip = MYR_MIN(walk.last_strip, strips.end - 1);
        }
        while (myr_grid_next(&walk)) count = pair_with_bulky(&job, count, *row, walk.span);
    }
    MYR_WIDE(myr_solve_contacts)(&job, count);
}
