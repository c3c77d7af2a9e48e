// Target search. A turret without a target in range looks every fourth tick, its phase deciding which.
#include "server/sim/combat/kernels/kernels.h"

#include "server/sim/combat/line_of_fire.h"
#include "server/sim/world/kernels/lanes.h"
#include "server/sim/world/unit_orders.h"
#include "server/sim/world/visibility.h"
#include "shared/base/random.h"
#include "shared/world/prefetch.h"

#include <float.h>

enum { SEARCH_PERIOD = 4, MANY_BATCHES = 256 / MYR_LANES, SEARCHES_WORTH_FETCHING = 8 };
#define LONG_REACH (3500 * MYR_PX) // beyond this, it pays to cut the search to its circle
#define TIED (MYR_NO_ROW - 1)
#define UNFIT (-FLT_MAX)

typedef enum { LEAST_TURNING, NEAREST } preference;

typedef struct {
    myr_i32w x, y, flags, compared; // the last two as myr_is_target takes them
    myr_i32w neutral;               // flags of the neutral team; the shooter's own if there is none
    myr_f32w aim_x, aim_y;
    myr_f32w nearest, farthest; // squared
} query;

MYR_INLINE query query_of(const myr_sim *sim, const myr_shooter *shooter, uint32_t gun, float min_radius,
                          float radius) {
    uint32_t neutral =
        sim->neutral_team ? myr_unit_flags(0, 0, (uint32_t)__builtin_ctz(sim->neutral_team)) : shooter->flags;
    static const struct {
        uint32_t height, compared;
    } by_hits[] = {[MYR_HITS_SURFACE] = {0, MYR_FLAGS_TEAM | MYR_AIRBORNE},
                   [MYR_HITS_AIR] = {MYR_AIRBORNE, MYR_FLAGS_TEAM | MYR_AIRBORNE},
                   [MYR_HITS_SURFACE | MYR_HITS_AIR] = {0, MYR_FLAGS_TEAM}};
    uint32_t hits = myr_hits_of(sim, shooter);
    myr_i32w angle = myr_splat((int32_t)gun);
    return (query){myr_splat(shooter->at.x),
                   myr_splat(shooter->at.y),
                   myr_splat((int32_t)((shooter->flags & MYR_FLAGS_TEAM) | by_hits[hits].height)),
                   myr_splat((int32_t)by_hits[hits].compared),
                   myr_splat((int32_t)neutral),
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

// The part of a strip that a circle covers, without the blocks at either end that hold no enemy.
static myr_span span_with_enemies(const myr_grid *grid, uint32_t strip, myr_point at, float radius,
                                  myr_team_mask enemies) {
    myr_fixed top = (myr_fixed)(strip << MYR_STRIP_SHIFT);
    float down = (float)(MYR_CLAMP(at.y, top, top + (1 << MYR_STRIP_SHIFT)) - at.y);
    myr_fixed half =
        (myr_fixed)__builtin_sqrtf(MYR_MAX(radius * radius * 1.001F - down * down, 0.0F)) + MYR_PX;
    myr_span blocks = myr_grid_blocks_between(grid, at.x - half, at.x + half);
    const myr_team_mask *masks = myr_grid_blocks(grid, strip);
    while (blocks.begin < blocks.end && !(masks[blocks.begin] & enemies)) blocks.begin++;
    if (blocks.begin == blocks.end) return (myr_span){0};
    while (!(masks[blocks.end - 1] & enemies)) blocks.end--;
    return myr_grid_span(grid, strip, MYR_MAX(at.x - half, (myr_fixed)(blocks.begin << MYR_BLOCK_SHIFT)),
                         MYR_MIN(at.x + half, (myr_fixed)(blocks.end << MYR_BLOCK_SHIFT) - 1));
}

__attribute__((noinline)) static uint32_t list_far_batches(const myr_grid *grid, const myr_shooter *shooter,
                                                           float radius, uint32_t *batches) {
    myr_team_mask enemies = (myr_team_mask) ~(1U << myr_flags_team(shooter->flags));
    uint32_t count = 0, last_strip = myr_grid_strip_at(grid, shooter->at.y + (myr_fixed)radius + MYR_PX);
    for (uint32_t strip = myr_grid_strip_at(grid, shooter->at.y - (myr_fixed)radius - MYR_PX);
         strip <= last_strip; strip++)
        if (grid->strip_teams[strip] & enemies)
            count = add_batches(batches, count, span_with_enemies(grid, strip, shooter->at, radius, enemies));
    return count;
}

// Lists the first rows of batches that cover every enemy within the radius. One loop over this list has one
// exit that is hard to foresee, where a loop for each strip would have seven.
MYR_INLINE uint32_t list_batches(const myr_sim *sim, const myr_shooter *shooter, float radius,
                                 myr_combat_scratch *scratch) {
    const myr_grid *grid = &sim->frame.units.grid;
    if (sim->config.brute_force_search)
        return add_batches(scratch->words, 0, (myr_span){0, sim->frame.units.count});
    if (radius > LONG_REACH) return list_far_batches(grid, shooter, radius, scratch->words);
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
    myr_i32w flags = myr_load(units->flags + row);
    myr_i32w fits = myr_is_target(flags, asked->flags, asked->compared) &
                    ~myr_same_team(flags, asked->neutral) & (distance <= asked->farthest) &
                    myr_lanes_before(row, units->count);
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

// What is known to keep a gun from firing at some of its candidates.
typedef struct {
    const _Atomic uint32_t *sight_answers; // NULL if it needs no spotter
    int32_t team_bit;
    myr_shadow shadows[MYR_RECENT_WALLS];
    uint32_t shadow_count;
} cover;

static void cast_shadows(const myr_sim *sim, const myr_shooter *shooter, const myr_combat_scratch *scratch,
                         cover *known) {
    known->shadow_count = 0;
    for (uint32_t i = 0;
         i < MYR_MIN(scratch->wall_count, (uint32_t)MYR_RECENT_WALLS) && !myr_weapon_of(sim, shooter)->arcs;
         i++)
        known->shadow_count +=
            myr_cast_shadow(&scratch->walls[i], shooter->at, &known->shadows[known->shadow_count]);
}

// Other workers add answers meanwhile. Each is true as soon as it is there, and missing one only costs time.
__attribute__((no_sanitize("thread"))) static inline myr_i32w load_answers(const _Atomic uint32_t *answers) {
    typedef myr_i32w unaligned __attribute__((aligned(4), may_alias));
    return *(const volatile unaligned *)(const volatile void *)answers;
}

MYR_INLINE myr_i32w is_covered(const myr_units *units, uint32_t row, const query *asked, const cover *known) {
    myr_i32w covered = {0};
    if (known->sight_answers) {
        myr_i32w answers = load_answers(known->sight_answers + row);
        covered = (answers & ~myr_field(answers, MYR_MAX_PLAYERS, MYR_MAX_PLAYERS) & known->team_bit) != 0;
    }
    myr_f32w dx = myr_to_float(myr_load(units->x + row) - asked->x),
             dy = myr_to_float(myr_load(units->y + row) - asked->y);
    for (const myr_shadow *it = known->shadows; it < known->shadows + known->shadow_count; it++)
        covered |= (dx * it->normal_x + dy * it->normal_y > it->depth) & (dy * it->left_x > dx * it->left_y) &
                   (dy * it->right_x < dx * it->right_y);
    return covered;
}

static bool is_open_to_fire(myr_sim *sim, const myr_shooter *shooter, uint32_t row, float radius,
                            cover *known, myr_combat_scratch *scratch) {
    if (myr_can_fire_at(sim, shooter, row)) return true;
    if (!known || (known->sight_answers && !myr_team_sees(sim, myr_flags_team(shooter->flags), row)))
        return false;
    myr_wall_chain wall;
    if (myr_trace_wall(sim->frame.map, shooter->at, myr_unit_at(&sim->frame.units, row), (myr_fixed)radius,
                       &wall)) {
        scratch->walls[scratch->wall_count++ % MYR_RECENT_WALLS] = wall;
        cast_shadows(sim, shooter, scratch, known);
    }
    return false;
}

// Enemies in one line need the same turning, and then the nearer is taken. The lower id would favour the army
// whose front rank was placed first.
static bool wins_tie(const myr_sim *sim, const myr_shooter *shooter, uint32_t row, uint32_t rival) {
    const myr_units *units = &sim->frame.units;
    int64_t farther = myr_distance_squared(shooter->at, myr_unit_at(units, row)) -
                      myr_distance_squared(shooter->at, myr_unit_at(units, rival));
    if (farther) return farther < 0;
    return myr_mix(sim->match.seed + units->id[row]) < myr_mix(sim->match.seed + units->id[rival]);
}

// The careful way, for ties, walls and fog. Only a candidate that would beat the best so far is tested for
// those.
__attribute__((noinline)) static uint32_t best_by_every_rule(myr_sim *sim, const myr_shooter *shooter,
                                                             uint32_t count, const query *asked,
                                                             preference prefers,
                                                             myr_combat_scratch *scratch) {
    const myr_units *units = &sim->frame.units;
    const uint32_t *batches = scratch->words;
    cover known = {.sight_answers = myr_needs_spotter(sim, shooter) ? myr_sight_answers(sim) : NULL,
                   .team_bit = 1 << myr_flags_team(shooter->flags)};
    bool stays_low = myr_hits_of(sim, shooter) == MYR_HITS_SURFACE && !(shooter->flags & MYR_AIRBORNE);
    bool traces_walls =
        prefers == LEAST_TURNING && stays_low && count >= MANY_BATCHES && !sim->config.brute_force_search;
    if (traces_walls) cast_shadows(sim, shooter, scratch, &known);
    uint32_t best = MYR_NO_ROW;
    float top = UNFIT, radius = __builtin_sqrtf(asked->farthest[0]);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t open =
            prefers == NEAREST ? MYR_ALL_LANES : myr_bits(~is_covered(units, batches[i], asked, &known));
        if (!open) continue;
        myr_f32w merits = merits_of(units, batches[i], asked, prefers);
        MYR_FOR_EACH_LANE(lane, open & myr_bits((merits >= top) & (merits > UNFIT))) {
            uint32_t row = batches[i] + lane;
            if (merits[lane] < top || (merits[lane] == top && !wins_tie(sim, shooter, row, best))) continue;
            if (prefers == LEAST_TURNING &&
                !is_open_to_fire(sim, shooter, row, radius, traces_walls ? &known : NULL, scratch))
                continue;
            best = row;
            top = merits[lane];
        }
    }
    return best;
}

// `expects_cover`: the gun's last search found nobody to fire at, so the quick way would be wasted.
MYR_INLINE uint32_t best_within(myr_sim *sim, const myr_shooter *shooter, uint32_t gun, float min_radius,
                                float radius, preference prefers, bool expects_cover,
                                myr_combat_scratch *scratch) {
    uint32_t count = list_batches(sim, shooter, radius, scratch);
    if (!count) return MYR_NO_ROW;
    scratch->work.search_candidates += (uint64_t)count * MYR_LANES;
    query asked = query_of(sim, shooter, gun, min_radius, radius);
    if (!expects_cover) {
        uint32_t best = sole_best(&sim->frame.units, scratch->words, count, &asked, prefers);
        if (best == MYR_NO_ROW) return best;
        if (best != TIED && (prefers == NEAREST || myr_can_fire_at(sim, shooter, best))) return best;
    }
    query again = query_of(sim, shooter, gun, min_radius, radius); // so that the first can stay in registers
    return best_by_every_rule(sim, shooter, count, &again, prefers, scratch);
}

// The nearest enemy is no farther than any other, such as the one that the turret was watching.
static float distance_to_enemy(const myr_sim *sim, const myr_shooter *shooter, uint32_t row) {
    const myr_units *units = &sim->frame.units;
    if (row >= units->count || myr_flags_team(units->flags[row]) == myr_flags_team(shooter->flags) ||
        myr_is_neutral(sim, units->flags[row]) || !myr_reaches_height(sim, shooter, units->flags[row]))
        return FLT_MAX;
    return (float)myr_distance(shooter->at, myr_unit_at(units, row)) + MYR_PX;
}

// Without a target in range, a turret watches the nearest enemy in sight.
static uint32_t nearest_in_sight(myr_sim *sim, const myr_shooter *shooter, uint32_t watched,
                                 myr_combat_scratch *scratch) {
    float radius = sim->tables.sight[myr_flags_kind(shooter->flags)];
    if (watched == MYR_NO_ROW && radius > LONG_REACH) watched = scratch->last_watched_row;
    if (!sim->config.brute_force_search) radius = MYR_MIN(radius, distance_to_enemy(sim, shooter, watched));
    uint32_t nearest = best_within(sim, shooter, 0, 0, radius, NEAREST, false, scratch);
    if (nearest != MYR_NO_ROW) scratch->last_watched_row = nearest;
    return nearest;
}

static void search(myr_sim *sim, const myr_turret_table *turrets, uint32_t row, uint32_t watched,
                   myr_combat_scratch *scratch) {
    myr_shooter shooter = myr_shooter_at(turrets, row);
    uint32_t kind = myr_flags_kind(shooter.flags);
    const myr_turret_tables *tables = &sim->tables.turrets[turrets->mount];
    float range = tables->range[kind];
    if (range <= 0 || shooter.flags & MYR_UNFINISHED || myr_is_neutral(sim, shooter.flags)) return;
    if (tables->hits[kind] == MYR_HITS_AIR && !sim->present.has_aircraft) return;
    bool expects_cover = range > LONG_REACH && distance_to_enemy(sim, &shooter, watched) < range;
    uint32_t target = best_within(sim, &shooter, turrets->gun[row], tables->min_range[kind], range,
                                  LEAST_TURNING, expects_cover, scratch);
    bool engages = target != MYR_NO_ROW;
    if (!engages) {
        target = nearest_in_sight(sim, &shooter, watched, scratch);
        engages = sim->present.has_short_guns && target != MYR_NO_ROW &&
                  myr_is_point_blank(sim, &shooter, target) && myr_can_fire_at(sim, &shooter, target);
    }
    if (engages) turrets->gun[row] |= MYR_GUN_ENGAGED;
    turrets->target_row[row] = target;
    if (sim->has_attack_moves && watched == MYR_NO_ROW && target != MYR_NO_ROW && !turrets->mount)
        myr_alert_unit(sim, row);
}

static uint32_t list_searchers(const myr_sim *sim, myr_turret_table turrets, myr_span rows, uint32_t *list) {
    const int32_t phase = (int32_t)(sim->frame.tick % SEARCH_PERIOD);
    const uint32_t factor = sim->phase_factor, offset = sim->phase_offset; // as in myr_phase_of
    uint32_t count = 0;
    for (uint32_t row = rows.begin; row < rows.end; row += MYR_LANES) {
        myr_prefetch_far(turrets.id, row + MYR_JOB_ROWS);
        myr_prefetch_far(turrets.gun, row + MYR_JOB_ROWS);
        myr_u32w phases = ((myr_u32w)myr_load(turrets.id + row) * factor + offset) >> MYR_PHASE_SHIFT;
        myr_i32w looks =
            (myr_load(turrets.gun + row) & MYR_GUN_ENGAGED) | ((myr_i32w)phases & (SEARCH_PERIOD - 1));
        count = myr_append(list, count, myr_lanes() + (int32_t)row, myr_bits(looks == phase));
    }
    while (count && list[count - 1] >= rows.end) count--;
    return count;
}

// A search would wait for memory in the lowest strip that it reaches, which nothing has read yet. So each one
// first fetches a few lines of the strip below that, for the searches that come later.
typedef struct {
    size_t row, cell, lines_each;
} lookahead;

static lookahead look_ahead(const myr_units *units, const myr_turret_table *turrets, myr_span rows,
                            uint32_t searches) {
    // The first mount has fetched the rows for the others, and a few searches would not use a whole strip.
    if (turrets->mount || searches < SEARCHES_WORTH_FETCHING) return (lookahead){0};
    const myr_grid *grid = &units->grid;
    uint32_t strip = myr_grid_strip_at(grid, units->y[rows.begin]),
             along = rows.begin - grid->strip_rows[strip];
    uint32_t below = MYR_MIN(strip + MYR_STRIPS_AHEAD + 1, grid->strip_count - 1);
    return (lookahead){grid->strip_rows[below] + along, grid->strips[below].first_cell + myr_cells_for(along),
                       (rows.end - rows.begin) / MYR_LINE_ROWS / searches + 1};
}

MYR_INLINE void fetch_candidates(const myr_units *units, lookahead *later) {
    enum { LINE_CELLS = MYR_LINE_ROWS * 3 / 2 }; // as in myr_cells_for
    for (size_t line = 0; line < later->lines_each; line++) {
        myr_prefetch_far(units->x, later->row);
        myr_prefetch_far(units->y, later->row);
        myr_prefetch_far(units->flags, later->row);
        myr_prefetch_far(units->grid.cell_rows, later->cell);
        myr_prefetch_far(units->grid.cell_rows, later->cell + LINE_CELLS / 2);
        later->row += MYR_LINE_ROWS;
        later->cell += LINE_CELLS;
    }
}

void MYR_WIDE(myr_find_targets)(myr_sim *sim, const myr_turret_table *turrets, myr_span rows,
                                myr_combat_scratch *scratch) {
    uint32_t *list = scratch->rows, count = list_searchers(sim, *turrets, rows, list);
    scratch->work.searches += count;
    // They let go of whatever they were watching.
    uint32_t watched[MYR_JOB_ROWS];
    for (uint32_t i = 0; i < count; i++) {
        watched[list[i] - rows.begin] = turrets->target_row[list[i]];
        turrets->target_row[list[i]] = MYR_NO_ROW;
    }
    if (!sim->config.brute_force_search) count = MYR_WIDE(myr_keep_threatened)(sim, turrets, list, count);
    lookahead later = look_ahead(&sim->frame.units, turrets, rows, count);
    for (uint32_t i = 0; i < count; i++) {
        fetch_candidates(&sim->frame.units, &later);
        search(sim, turrets, list[i], watched[list[i] - rows.begin], scratch);
    }
}
