// Target search. A turret without a target in range looks every fourth tick, its slot deciding which.
#include "server/sim/combat/kernels/kernels.h"

#include "server/sim/combat/line_of_fire.h"
#include "server/sim/world/kernels/lanes.h"

#include <float.h>

enum { SEARCH_PERIOD = 4 };
#define TIED (MYR_NO_ROW - 1)
#define UNFIT (-FLT_MAX)

typedef enum { LEAST_TURNING, NEAREST } preference;

typedef struct {
    myr_i32w x, y, flags;
    myr_f32w aim_x, aim_y;
    myr_f32w nearest, farthest; // squared
} query;

MYR_INLINE query query_of(const myr_shooter *shooter, uint32_t gun, float min_radius, float radius) {
    myr_i32w angle = myr_splat((int32_t)gun);
    return (query){myr_splat(shooter->at.x),
                   myr_splat(shooter->at.y),
                   myr_splat((int32_t)shooter->flags),
                   myr_cosw(angle),
                   myr_sinw(angle),
                   myr_splatf(min_radius * min_radius),
                   myr_splatf(radius * radius)};
}

MYR_INLINE uint32_t add_batches(uint32_t *batches, uint32_t count, myr_span span) {
    uint32_t end = count + (span.end - span.begin + MYR_LANES - 1) / MYR_LANES;
    myr_i32w rows = myr_lanes() * MYR_LANES + (int32_t)span.begin;
    do {
        myr_store(batches + count, rows);
        rows += MYR_LANES * MYR_LANES;
        count += MYR_LANES;
    } while (count < end);
    return end;
}

// Lists the first rows of batches that cover every enemy within the radius. One loop over this list has one
// exit that is hard to foresee, where a loop for each strip would have seven.
MYR_INLINE uint32_t list_batches(const myr_sim *sim, const myr_shooter *shooter, float radius,
                                 myr_combat_scratch *scratch) {
    const myr_grid *grid = &sim->frame.units.grid;
    if (sim->config.brute_force_search)
        return add_batches(scratch->words, 0, (myr_span){0, sim->frame.units.count});
    myr_box box = myr_box_around(shooter->at, (myr_fixed)radius + MYR_PX);
    myr_team_filter enemies =
        myr_grid_filter(grid, box, (myr_team_mask) ~(1U << myr_flags_team(shooter->flags)));
    uint32_t *batches = scratch->words, count = 0, last_strip = myr_grid_strip_at(grid, box.high.y);
    for (uint32_t strip = myr_grid_strip_at(grid, box.low.y); strip <= last_strip; strip++)
        if (myr_filter_passes(&enemies, strip))
            count = add_batches(batches, count, myr_grid_span(grid, strip, box.low.x, box.high.x));
    return count;
}

// UNFIT for all but the enemies in the query's ring. A batch may run past its span: those rows are too far
// away, or come twice.
MYR_INLINE myr_f32w merits_of(const myr_units *units, uint32_t row, const query *asked, preference prefers) {
    myr_f32w dx = myr_to_float(myr_load(units->x + row) - asked->x);
    myr_f32w dy = myr_to_float(myr_load(units->y + row) - asked->y);
    myr_f32w distance = myr_length_squared(dx, dy), merit = -distance;
    myr_i32w fits = ~myr_same_team(myr_load(units->flags + row), asked->flags) &
                    (distance <= asked->farthest) & myr_lanes_before(row, units->count);
    if (prefers == LEAST_TURNING) {
        // The cosine of the turn, squared with its sign: it sorts the same way and needs no root.
        myr_f32w ahead = dx * asked->aim_x + dy * asked->aim_y;
        merit = ahead * myr_absf(ahead) / (distance + 1.0F);
        fits &= distance >= asked->nearest;
    }
    return myr_selectf(fits, merit, myr_splatf(UNFIT));
}

// The quick way: MYR_NO_ROW if nobody fits, and TIED if two are best.
MYR_INLINE uint32_t sole_best(const myr_units *units, const uint32_t *batches, uint32_t count,
                              const query *asked, preference prefers) {
    myr_f32w best = myr_splatf(UNFIT), second = best;
    myr_i32w best_batch = {0};
    for (uint32_t i = 0; i < count; i++) {
        myr_f32w merits = merits_of(units, batches[i], asked, prefers);
        best_batch = myr_select(merits > best, myr_splat((int32_t)batches[i]), best_batch);
        second = myr_maxf(second, myr_minf(best, merits));
        best = myr_maxf(best, merits);
    }
    myr_f32w top = myr_highest(best);
    if (top[0] == UNFIT) return MYR_NO_ROW;
    uint32_t leaders = myr_bits(best == top), lane = (uint32_t)__builtin_ctz(leaders);
    return (leaders & (leaders - 1)) | myr_bits(second == top) ? TIED : (uint32_t)best_batch[lane] + lane;
}

// The careful way, for ties and walls. Only a candidate that would beat the best so far is tested for walls.
static uint32_t best_by_every_rule(myr_sim *sim, const myr_shooter *shooter, const uint32_t *batches,
                                   uint32_t count, query asked, preference prefers) {
    const myr_units *units = &sim->frame.units;
    uint32_t best = MYR_NO_ROW;
    float top = UNFIT;
    for (uint32_t i = 0; i < count; i++) {
        myr_f32w merits = merits_of(units, batches[i], &asked, prefers);
        MYR_FOR_EACH_LANE(lane, myr_bits((merits >= top) & (merits > UNFIT))) {
            uint32_t row = batches[i] + lane;
            if (merits[lane] < top || (merits[lane] == top && units->id[row] >= units->id[best])) continue;
            if (prefers == LEAST_TURNING && !myr_can_fire_at(sim, shooter, row)) continue;
            best = row;
            top = merits[lane];
        }
    }
    return best;
}

MYR_INLINE uint32_t best_within(myr_sim *sim, const myr_shooter *shooter, uint32_t gun, float min_radius,
                                float radius, preference prefers, myr_combat_scratch *scratch) {
    uint32_t count = list_batches(sim, shooter, radius, scratch);
    if (!count) return MYR_NO_ROW;
    scratch->work.search_candidates += (uint64_t)count * MYR_LANES;
    query asked = query_of(shooter, gun, min_radius, radius);
    uint32_t best = sole_best(&sim->frame.units, scratch->words, count, &asked, prefers);
    if (best == MYR_NO_ROW) return best;
    if (best != TIED && (prefers == NEAREST || myr_can_fire_at(sim, shooter, best))) return best;
    return best_by_every_rule(sim, shooter, scratch->words, count, asked, prefers);
}

static void search(myr_sim *sim, const myr_turret_table *turrets, uint32_t row, myr_combat_scratch *scratch) {
    myr_shooter shooter = myr_shooter_at(turrets, row);
    uint32_t kind = myr_flags_kind(shooter.flags);
    const myr_turret_tables *tables = &sim->tables.turrets[turrets->mount];
    float range = tables->range[kind];
    if (range <= 0 || shooter.flags & MYR_UNFINISHED) return;

    uint32_t target =
        best_within(sim, &shooter, turrets->gun[row], tables->min_range[kind], range, LEAST_TURNING, scratch);
    if (target != MYR_NO_ROW)
        turrets->gun[row] |= MYR_GUN_ENGAGED;
    else
        target = best_within(sim, &shooter, 0, 0, sim->tables.sight[kind], NEAREST, scratch);
    turrets->target_row[row] = target;
}

// Those whose turn it is let go of whatever they were watching.
static uint32_t list_searchers(const myr_sim *sim, myr_turret_table turrets, myr_span rows, uint32_t *list) {
    const int32_t phase = (int32_t)(sim->frame.tick % SEARCH_PERIOD);
    uint32_t count = 0;
    for (uint32_t row = rows.begin; row < rows.end; row += MYR_LANES) {
        myr_i32w looks = (myr_load(turrets.gun + row) & MYR_GUN_ENGAGED) |
                         (myr_load(turrets.id + row) & (SEARCH_PERIOD - 1));
        count = myr_append(list, count, myr_lanes() + (int32_t)row, myr_bits(looks == phase));
    }
    while (count && list[count - 1] >= rows.end) count--;
    for (uint32_t i = 0; i < count; i++) turrets.target_row[list[i]] = MYR_NO_ROW;
    return count;
}

void MYR_WIDE(myr_find_targets)(myr_sim *sim, const myr_turret_table *turrets, myr_span rows,
                                myr_combat_scratch *scratch) {
    uint32_t *list = scratch->rows, count = list_searchers(sim, *turrets, rows, list);
    scratch->work.searches += count;
    if (!sim->config.brute_force_search) count = MYR_WIDE(myr_keep_threatened)(sim, turrets, list, count);
    for (uint32_t i = 0; i < count; i++) search(sim, turrets, list[i], scratch);
}
