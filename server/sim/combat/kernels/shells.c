// Sweeps each shell over the stretch that it flies in this tick, against the turned hit boxes near it.
// Walls need no test here: they never move, so a shell's distance was cut short when it was fired.
#include "server/sim/combat/kernels/kernels.h"

#include "server/sim/world/broad_phase.h"
#include "server/sim/world/kernels/pairs.h"
#include "shared/world/prefetch.h"

static const float MISS = 1e30F;

static const float ROUNDING_MARGIN = 1.001F; // keeps a reach that is rounded down from falling short
static const float LEAST_DIRECTION = 1e-9F;  // stands in for zero, by which a sweep would divide

// The shells that may hit something, side by side.
typedef struct MYR_LIST_ALIGNED {
    uint32_t shell[MYR_LIST_ROOM], flags[MYR_LIST_ROOM]; // its team, and MYR_AIRBORNE
    myr_fixed x[MYR_LIST_ROOM], y[MYR_LIST_ROOM];
    myr_fixed reach[MYR_LIST_ROOM]; // a hull can be hit only if its centre is this near
    uint32_t count;
} sweep_list;

MYR_INLINE uint32_t add_sweeps(sweep_list *list, uint32_t count, const myr_probe_batch *batch, myr_i32w reach,
                               myr_i32w chosen) {
    uint32_t bits = myr_bits(chosen);
    myr_pack(list->flags + count, batch->flags, bits);
    myr_pack(list->x + count, batch->x, bits);
    myr_pack(list->y + count, batch->y, bits);
    myr_pack(list->reach + count, reach, bits);
    return myr_append(list->shell, count, batch->asker, bits);
}

// A stretch of the shell table, worked on together. Indexes count from its first row.
typedef struct {
    sweep_list sweeping;
    myr_pairs pairs;
    myr_fixed x[MYR_LIST_ROOM], y[MYR_LIST_ROOM]; // the middle of the sweep
    float direction_x[MYR_LIST_ROOM], direction_y[MYR_LIST_ROOM], half_sweep[MYR_LIST_ROOM];
    float hit_at[MYR_LIST_ROOM]; // along the sweep, from its middle
    myr_hit hits[MYR_LIST_ROOM];
    uint32_t ending[2 * MYR_LIST_ROOM], ending_count; // may list a shell twice
    uint32_t first_row;
    myr_sim *sim;
} shell_batch;

static void advance_shells(shell_batch *shells, uint32_t count) {
    const myr_sim *sim = shells->sim;
    const myr_shells *table = &sim->combat->shells;
    uint32_t sweeping = 0, ending = 0;
    for (uint32_t i = 0; i < count; i += MYR_LANES) {
        uint32_t row = shells->first_row + i;
#pragma GCC unroll 5
        for (uint32_t column = 0; column < MYR_SHELL_COLUMNS; column++)
            myr_prefetch(table->columns[column], row + MYR_LIST_BATCH);
        myr_i32w live = myr_lanes_before(i, count);
        myr_i32w stamp = myr_load(table->stamp + row), course = myr_load(table->course + row);
        myr_keys weapons =
            myr_keys_of(myr_field(stamp, MYR_STAMP_MOUNT_SHIFT, MYR_STAMP_MOUNT_BITS) * MYR_KIND_TABLE +
                        (stamp & MYR_FLAGS_KIND));
        const int32_t ticks = (1 << MYR_STAMP_TICK_BITS) - 1;
        myr_i32w age = ((int32_t)(sim->frame.tick & ticks) -
                        myr_field(stamp, MYR_STAMP_TICK_SHIFT, MYR_STAMP_TICK_BITS)) &
                       ticks;
        myr_f32w speed = myr_look_upf(sim->tables.shells.speed, &weapons);
        myr_f32w distance =
            myr_to_float(myr_field(course, MYR_COURSE_DISTANCE_SHIFT, MYR_COURSE_DISTANCE_BITS)) *
            (float)MYR_PX;
        myr_f32w end = myr_minf(myr_to_float(age + 1) * speed, distance);
        myr_i32w spent = end >= distance, arcs = myr_look_up(sim->tables.shells.arcs, &weapons);
        // An arcing shell meets only what stands where it lands.
        myr_f32w start = myr_selectf(arcs, end, myr_minf(myr_to_float(age) * speed, end));
        myr_f32w half_sweep = (end - start) * 0.5F, dx = myr_cosw(course), dy = myr_sinw(course);

        myr_probe_batch middle = {.asker = myr_lanes() + (int32_t)i,
                                  .x = myr_load(table->x + row) + myr_to_int(dx * (start + half_sweep)),
                                  .y = myr_load(table->y + row) + myr_to_int(dy * (start + half_sweep)),
                                  .flags = (stamp & MYR_FLAGS_TEAM) | (course & (int32_t)MYR_AIRBORNE)};
        myr_store(shells->x + i, middle.x);
        myr_store(shells->y + i, middle.y);
        myr_storef(shells->direction_x + i, dx);
        myr_storef(shells->direction_y + i, dy);
        myr_storef(shells->half_sweep + i, half_sweep);
        myr_storef(shells->hit_at + i, myr_splatf(MISS));
        myr_i32w reach = myr_to_int(half_sweep * ROUNDING_MARGIN) + sim->present.common_hull;
        sweeping = add_sweeps(&shells->sweeping, sweeping, &middle, reach, live & (spent | ~arcs));
        ending = myr_append(shells->ending, ending, myr_lanes() + (int32_t)i, myr_bits(live & spent));
    }
    shells->sweeping.count = sweeping;
    shells->ending_count = ending;
}

// Near a bulky enemy, and only there, a shell looks farther.
static void widen_near_bulky(const myr_sim *sim, sweep_list *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        myr_reach bulky = myr_reach_at(&sim->broad_phase->bulky_reach, (myr_point){list->x[i], list->y[i]});
        if (bulky.teams & ~(1U << myr_flags_team(list->flags[i])))
            list->reach[i] = MYR_MAX(list->reach[i], bulky.radius_px * MYR_PX);
    }
}

typedef struct {
    myr_f32w enter, leave;
} interval;

// Narrows the interval of t in which position + t * direction lies within +-half.
MYR_INLINE interval clip(interval inside, myr_f32w position, myr_f32w per_direction, myr_f32w half) {
    myr_f32w one = (-half - position) * per_direction, other = (half - position) * per_direction;
    return (interval){myr_maxf(inside.enter, myr_minf(one, other)),
                      myr_minf(inside.leave, myr_maxf(one, other))};
}

MYR_INLINE myr_f32w inverse(myr_f32w direction) {
    return 1.0F / myr_selectf(myr_absf(direction) < LEAST_DIRECTION, myr_splatf(LEAST_DIRECTION), direction);
}

// The first hull on the way takes the hit; of two at once, the lower id.
static void note_hit(shell_batch *shells, uint32_t shell, myr_hit hull_hit, float at) {
    const myr_id *ids = shells->sim->frame.units.id;
    if (shells->hit_at[shell] == MISS)
        shells->ending[shells->ending_count++] = shell;
    else if (at > shells->hit_at[shell] ||
             (at == shells->hit_at[shell] && ids[hull_hit.row] >= ids[shells->hits[shell].row]))
        return;
    shells->hit_at[shell] = at;
    shells->hits[shell] = hull_hit;
}

MYR_INLINE void sweep_batch(shell_batch *shells, const uint32_t *askers, const uint32_t *rows,
                            myr_i32w live) {
    const myr_sim *sim = shells->sim;
    const myr_units *units = &sim->frame.units;
    myr_i32w heading = myr_gather(units->motion, rows);
    myr_f32w cosine = myr_cosw(heading), sine = myr_sinw(heading);
    myr_f32w x = myr_to_float(myr_gather(shells->x, askers) - myr_gather(units->x, rows));
    myr_f32w y = myr_to_float(myr_gather(shells->y, askers) - myr_gather(units->y, rows));
    myr_f32w dx = (myr_f32w)myr_gather(shells->direction_x, askers),
             dy = (myr_f32w)myr_gather(shells->direction_y, askers);
    myr_f32w half_sweep = (myr_f32w)myr_gather(shells->half_sweep, askers);
    // In the hull's own axes.
    myr_f32w along = x * cosine + y * sine, across = y * cosine - x * sine;
    myr_f32w per_along = inverse(dx * cosine + dy * sine), per_across = inverse(dy * cosine - dx * sine);

    myr_keys kinds = myr_kinds_of(myr_gather(units->flags, rows));
    for (uint32_t index = 0; index < sim->present.most_hit_boxes; index++) {
        const myr_hit_box_tables *box = &sim->tables.hit_boxes[index];
        myr_f32w half_length = myr_look_upf(box->half_length, &kinds);
        interval inside = {-half_sweep, half_sweep};
        inside = clip(inside, along - myr_look_upf(box->x, &kinds), per_along, half_length);
        inside = clip(inside, across - myr_look_upf(box->y, &kinds), per_across,
                      myr_look_upf(box->half_width, &kinds));
        MYR_FOR_EACH_LANE(lane, myr_bits(live & (inside.enter <= inside.leave) & (half_length >= 0.0F))) {
            note_hit(shells, askers[lane], (myr_hit){.row = rows[lane], .hit_box = (uint16_t)index},
                     inside.enter[lane]);
        }
    }
}

static uint32_t sweep_pairs(void *context, uint32_t count) {
    shell_batch *shells = context;
    if (count) myr_pad_pairs(&shells->pairs, count);
    for (uint32_t pair = 0; pair < count; pair += MYR_LANES)
        sweep_batch(shells, shells->pairs.askers + pair, shells->pairs.rows + pair,
                    myr_lanes_before(pair, count));
    return 0;
}

// The strips about those that a batch of shells was fired from, as tables small enough for a shuffle.
enum { NEAR_STRIPS = 16 };

typedef struct {
    int32_t first;
    int32_t first_cell[NEAR_STRIPS], last_cell[NEAR_STRIPS], left[NEAR_STRIPS], cell_shift[NEAR_STRIPS];
} strip_tables;

static void list_near_strips(const myr_grid *grid, myr_fixed y, strip_tables *near) {
    near->first = MYR_MAX((y >> MYR_STRIP_SHIFT) - NEAR_STRIPS / 2, 0);
    for (int32_t i = 0; i < NEAR_STRIPS; i++) {
        const myr_strip *strip = &grid->strips[MYR_MIN((uint32_t)(near->first + i), grid->strip_count - 1)];
        near->first_cell[i] = (int32_t)strip->first_cell;
        near->last_cell[i] = strip->last_cell;
        near->left[i] = strip->left;
        near->cell_shift[i] = strip->cell_shift;
    }
}

MYR_INLINE myr_strip_batch gather_strips(const myr_grid *grid, const strip_tables *near, myr_i32w strips,
                                         myr_i32w live) {
    myr_i32w places = (strips - near->first) & live;
    if (!myr_bits((places & -NEAR_STRIPS) != 0))
        return (myr_strip_batch){myr_pick_of_16(near->first_cell, places),
                                 myr_pick_of_16(near->last_cell, places), myr_pick_of_16(near->left, places),
                                 myr_pick_of_16(near->cell_shift, places)};
    uint32_t words[MYR_LANES];
    myr_store(words, strips * (int32_t)(sizeof(myr_strip) / sizeof(uint32_t)));
    const myr_strip *all = grid->strips;
    return (myr_strip_batch){myr_gather(&all->first_cell, words), myr_gather(&all->last_cell, words),
                             myr_gather(&all->left, words), myr_gather(&all->cell_shift, words)};
}

// While a strip's shells fly, the strip that the next one's will be the first to reach is fetched.
typedef struct {
    myr_pacing rows, cells;
} lookahead;

static lookahead look_ahead(const shell_batch *shells) {
    const myr_shells *table = &shells->sim->combat->shells;
    const myr_grid *grid = &shells->sim->frame.units.grid;
    uint32_t strip = myr_grid_strip_at(grid, table->y[shells->first_row]);
    uint32_t below = MYR_MIN(strip + MYR_STRIPS_AHEAD, grid->strip_count - 1);
    myr_span flying = myr_grid_rows(&table->grid, strip), cells = {grid->strips[below].first_cell, 0};
    cells.end = cells.begin + (uint32_t)grid->strips[below].last_cell;
    return (lookahead){myr_pace(myr_grid_rows(grid, below), flying, shells->first_row),
                       myr_pace(cells, flying, shells->first_row)};
}

MYR_INLINE void fetch_hulls(const myr_units *units, const lookahead *later, size_t shell) {
    size_t row = myr_paced_row(later->rows, shell), cell = myr_paced_row(later->cells, shell);
    // There are a few hulls to each shell, and a few more cells.
    for (size_t line = 0; line < (MYR_LANES + 7) / 8;
         line++, row += MYR_LINE_ROWS, cell += 2 * MYR_LINE_ROWS) {
        myr_prefetch(units->x, row);
        myr_prefetch(units->y, row);
        myr_prefetch(units->flags, row);
        myr_prefetch(units->motion, row);
        myr_prefetch(units->grid.cell_rows, cell);
        myr_prefetch(units->grid.cell_rows, cell + MYR_LINE_ROWS);
    }
}

// Every shell looks at its first strip, then those that reach a second look at that, and so on.
static void find_hulls(shell_batch *shells, myr_work_counts *work) {
    const myr_units *units = &shells->sim->frame.units;
    const myr_i32w last_strip = myr_splat((int32_t)units->grid.strip_count - 1);
    sweep_list *list = &shells->sweeping;
    if (!list->count) return;
    work->shell_steps += list->count;
    myr_probes probes;
    myr_i32w candidates = {0};
    uint32_t pairs = 0;
    const lookahead later = look_ahead(shells);
    strip_tables near;
    list_near_strips(&units->grid, shells->sim->combat->shells.y[shells->first_row], &near);
    for (int32_t pass = 0; list->count; pass++) {
        uint32_t count = list->count, going_on = 0, probing = 0;
        for (uint32_t i = 0; i < count; i += MYR_LANES) {
            if (!pass) fetch_hulls(units, &later, i);
            myr_i32w live = myr_lanes_before(i, count), reach = myr_load(list->reach + i) & live;
            myr_probe_batch batch = {.asker = myr_load(list->shell + i),
                                     .x = myr_load(list->x + i) & live,
                                     .y = myr_load(list->y + i) & live,
                                     .flags = myr_load(list->flags + i)};
            myr_i32w strip =
                myr_min(myr_max((batch.y - reach) >> MYR_STRIP_SHIFT, myr_splat(0)) + pass, last_strip);
            myr_strip_batch strips = gather_strips(&units->grid, &near, strip, live);
            myr_find_spans(units->grid.cell_rows, &strips, reach, &batch);
            probing = myr_add_probes(&probes, probing, &batch, live);
            candidates += (batch.end - batch.row) & live;
            going_on = add_sweeps(list, going_on, &batch, reach,
                                  live & (strip < myr_min((batch.y + reach) >> MYR_STRIP_SHIFT, last_strip)));
        }
        list->count = going_on;
        pairs = myr_run_probes(units, &probes, probing, NULL, &shells->pairs, pairs, sweep_pairs, shells);
    }
    sweep_pairs(shells, pairs);
    for (int lane = 0; lane < MYR_LANES; lane++) work->shell_candidates += (uint32_t)candidates[lane];
}

// False if the shell just falls to the ground at the end of its range.
static bool describe_impact(const shell_batch *shells, uint32_t shell, myr_impact *impact,
                            myr_hit *hull_hit) {
    const myr_sim *sim = shells->sim;
    uint32_t row = shells->first_row + shell, stamp = sim->combat->shells.stamp[row];
    const myr_turret_def *weapon =
        &sim->frame.defs->kinds[myr_flags_kind(stamp)].turrets[myr_stamp_mount(stamp)];
    bool hit = shells->hit_at[shell] != MISS;
    uint32_t course = sim->combat->shells.course[row];
    if (!hit && !weapon->arcs &&
        (course & ~MYR_AIRBORNE) >> MYR_COURSE_DISTANCE_SHIFT >= (uint32_t)weapon->range)
        return false;

    float along = hit ? shells->hit_at[shell] : shells->half_sweep[shell];
    myr_point at = {shells->x[shell] + (myr_fixed)(shells->direction_x[shell] * along),
                    shells->y[shell] + (myr_fixed)(shells->direction_y[shell] * along)};
    uint32_t age = (sim->frame.tick - (stamp >> MYR_STAMP_TICK_SHIFT)) & ((1U << MYR_STAMP_TICK_BITS) - 1);
    *hull_hit = hit ? shells->hits[shell] : (myr_hit){.row = MYR_NO_ROW};
    hull_hit->in_the_air = course & MYR_AIRBORNE;
    *impact = (myr_impact){.tick = sim->frame.tick + 1,
                           .shot_tick = sim->frame.tick - age,
                           .source = sim->combat->shells.source[row],
                           .at = myr_point_within(at, sim->frame.map->size),
                           .kind = (uint8_t)myr_flags_kind(stamp),
                           .mount = (uint8_t)myr_stamp_mount(stamp),
                           .player = (uint8_t)myr_flags_player(stamp)};
    return true;
}

static void end_shells(shell_batch *shells) {
    myr_sim *sim = shells->sim;
    myr_impact impacts[MYR_LIST_BATCH];
    myr_hit hits[MYR_LIST_BATCH];
    uint32_t count = 0;
    for (uint32_t i = 0; i < shells->ending_count; i++) {
        myr_fixed *y = &sim->combat->shells.y[shells->first_row + shells->ending[i]];
        if (*y == MYR_REMOVED) continue;
        *y = MYR_REMOVED;
        count += describe_impact(shells, shells->ending[i], &impacts[count], &hits[count]);
    }
    if (!count) return;
    uint32_t first = atomic_fetch_add_explicit(&sim->combat->impact_count, count, memory_order_relaxed);
    memcpy(sim->frame.events.impacts + first, impacts, count * sizeof *impacts);
    memcpy(sim->combat->hits + first, hits, count * sizeof *hits);
}

void MYR_WIDE(myr_fly)(myr_sim *sim, myr_span rows, myr_combat_scratch *scratch) {
    shell_batch shells;
    shells.sim = sim;
    for (shells.first_row = rows.begin; shells.first_row < rows.end; shells.first_row += MYR_LIST_BATCH) {
        advance_shells(&shells, MYR_MIN(rows.end - shells.first_row, (uint32_t)MYR_LIST_BATCH));
        if (sim->present.has_bulky) widen_near_bulky(sim, &shells.sweeping);
        find_hulls(&shells, &scratch->work);
        end_shells(&shells);
    }
}
