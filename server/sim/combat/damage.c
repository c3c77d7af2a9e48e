// The shell, damage and death systems. Health only falls, by whole numbers, so the order of hits does not
// matter.
#include "server/sim/combat/combat.h"

#include "server/sim/combat/kernels/kernels.h"
#include "server/sim/world/broad_phase.h"
#include "server/sim/world/population.h"
#include "server/sim/world/random_streams.h"
#include "server/sim/world/seen_deaths.h"
#include "shared/world/prefetch.h"

static const float DAMAGE_VARIANCE = 0.05F;
static const float SPLASH_AT_RIM = 0.5F;
enum { IMPACTS_PER_JOB = 64, WIDE_BURST_ROWS = 32 };

static void shells_job(void *context, uint32_t job, uint32_t worker) {
    myr_sim *sim = context;
    MYR_CHOOSE_COPY(myr_fly, sim->config.disable_simd)
    (sim, myr_job_span(job, sim->combat->shells.count), &sim->combat->scratch[worker]);
}

void myr_run_shells(myr_sim *sim) {
    sim->combat->impact_count = 0;
    myr_run_jobs(sim, sim->combat->shells.count, shells_job, sim);
    sim->frame.events.impact_count = sim->combat->impact_count;
}

static void remember_attacker(myr_sim *sim, uint32_t row, myr_id attacker) {
    _Atomic uint64_t *last = &sim->queues.last_attack[myr_id_slot(sim->frame.units.id[row])];
    uint64_t attack = (uint64_t)sim->frame.tick << 32 | attacker, known = atomic_load(last);
    while (known < attack && !atomic_compare_exchange_weak(last, &known, attack)) continue;
}

static _Atomic int32_t *health_of(const myr_sim *sim, uint32_t row) {
    return (_Atomic int32_t *)&sim->frame.units.health[row];
}

static void hurt(myr_sim *sim, uint32_t row, float points, myr_id attacker) {
    int32_t damage = (int32_t)MYR_MIN(points * MYR_HEALTH_POINT, 2e9F);
    _Atomic int32_t *health = health_of(sim, row);
    int32_t before = atomic_load_explicit(health, memory_order_relaxed);
    while (!atomic_compare_exchange_weak(health, &before, MYR_MAX(before - damage, 0))) continue;
    if (before > 0 && before <= damage) myr_row_list_add(&sim->combat->dying, row);
    if (sim->has_pursuits) remember_attacker(sim, row, attacker);
}

typedef struct {
    myr_sim *sim;
    const myr_impact *impact;
    uint32_t team, spared_row;
    float points;
    myr_fixed radius;
    bool in_the_air;
} burst;

// True if no enemy among the rows is left alive.
static bool splash_rows(const burst *it, myr_span rows) {
    const myr_units *units = &it->sim->frame.units;
    bool all_dead = true;
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        if (myr_flags_team(units->flags[row]) == it->team ||
            !atomic_load_explicit(health_of(it->sim, row), memory_order_relaxed))
            continue;
        all_dead = false;
        if (!(units->flags[row] & MYR_AIRBORNE) == it->in_the_air) continue;
        myr_fixed gap = myr_distance(it->impact->at, myr_unit_at(units, row)) -
                        it->sim->tables.body[myr_flags_kind(units->flags[row])];
        if (gap > it->radius || row == it->spared_row) continue;
        hurt(it->sim, row,
             it->points * (1 - (1 - SPLASH_AT_RIM) * (float)MYR_MAX(gap, 0) / (float)it->radius),
             it->impact->source);
    }
    return all_dead;
}

// Wide bursts mostly meet those whom earlier ones have killed. So each strip remembers a stretch of rows that
// has no living enemy of the team.
static void splash_wide(const burst *it, myr_span rows, myr_cleared_rows *cleared) {
    myr_span known = cleared->rows;
    if (cleared->tick != it->sim->frame.tick + 1 || known.end < rows.begin || known.begin > rows.end)
        known = (myr_span){rows.begin, rows.begin};
    if (splash_rows(it, (myr_span){rows.begin, known.begin})) known.begin = MYR_MIN(known.begin, rows.begin);
    if (splash_rows(it, (myr_span){known.end, rows.end})) known.end = MYR_MAX(known.end, rows.end);
    if (known.begin < known.end) *cleared = (myr_cleared_rows){known, it->sim->frame.tick + 1};
}

// Reaches the enemies whose bodies the burst touches, but for the one that was hit.
static void splash(const burst *it, myr_combat_scratch *scratch) {
    const myr_sim *sim = it->sim;
    myr_fixed reach = it->radius + sim->present.common_hull;
    if (sim->present.has_bulky)
        reach =
            MYR_MAX(reach, myr_reach_at(&sim->broad_phase->bulky_reach, it->impact->at).radius_px * MYR_PX);
    for (myr_grid_walk walk =
             myr_grid_walk_box(&sim->frame.units.grid, myr_box_around(it->impact->at, reach));
         myr_grid_next(&walk);) {
        if (walk.span.end - walk.span.begin < WIDE_BURST_ROWS)
            splash_rows(it, walk.span);
        else
            splash_wide(it, walk.span, &scratch->cleared[(walk.strip - 1) * MYR_MAX_PLAYERS + it->team]);
    }
}

// True if it hit a hull.
static bool strike(myr_sim *sim, myr_impact *impact, myr_hit hull_hit, myr_combat_scratch *scratch) {
    const myr_turret_def *weapon = &sim->frame.defs->kinds[impact->kind].turrets[impact->mount];
    uint32_t random =
        myr_random(sim->match.seed, impact->shot_tick, impact->source, MYR_FOR_DAMAGE + impact->mount);
    float points = weapon->damage * (1 + DAMAGE_VARIANCE * (float)(int16_t)random / -INT16_MIN);
    if (myr_from_px(weapon->splash) > 0)
        splash(&(burst){sim, impact, sim->frame.players[impact->player].team, hull_hit.row, points,
                        myr_from_px(weapon->splash), hull_hit.in_the_air},
               scratch);
    if (hull_hit.row == MYR_NO_ROW) return false;
    uint32_t flags = sim->frame.units.flags[hull_hit.row];
    impact->victim = sim->frame.units.id[hull_hit.row];
    impact->victim_kind = (uint8_t)myr_flags_kind(flags);
    impact->victim_player = (uint8_t)myr_flags_player(flags);
    hurt(sim, hull_hit.row,
         points * myr_kind_of(sim, hull_hit.row)->hit_boxes[hull_hit.hit_box].damage_factor, impact->source);
    return true;
}

static void damage_job(void *context, uint32_t job, uint32_t worker) {
    myr_sim *sim = context;
    const myr_units *units = &sim->frame.units;
    uint32_t first = job * IMPACTS_PER_JOB,
             end = MYR_MIN(first + IMPACTS_PER_JOB, sim->frame.events.impact_count);
    for (const myr_hit *hit = sim->combat->hits + first; hit < sim->combat->hits + end; hit++) {
        if (hit->row == MYR_NO_ROW) continue;
        myr_prefetch_far(units->health, hit->row);
        myr_prefetch_far(units->flags, hit->row);
        myr_prefetch_far(units->id, hit->row);
    }
    for (uint32_t i = first; i < end; i++) {
        sim->combat->scratch[worker].hits +=
            strike(sim, &sim->frame.events.impacts[i], sim->combat->hits[i], &sim->combat->scratch[worker]);
    }
}

void myr_run_damage(myr_sim *sim) {
    uint32_t jobs = (sim->frame.events.impact_count + IMPACTS_PER_JOB - 1) / IMPACTS_PER_JOB;
    uint32_t demolished = sim->combat->dying.count;
    myr_workers_run(sim->config.workers, jobs, damage_job, sim);
    myr_credit_kills(sim, demolished);
    for (uint32_t worker = 0; worker < myr_workers_count(sim->config.workers); worker++) {
        sim->totals.hits += sim->combat->scratch[worker].hits;
        sim->combat->scratch[worker].hits = 0;
    }
    for (uint32_t i = 0; sim->has_pursuits && i < sim->combat->dying.count; i++)
        myr_note_witnesses(sim, sim->combat->dying.rows[i]);
}

void myr_destroy_dying(myr_sim *sim) {
    myr_destroy_units(sim, sim->combat->dying.rows, sim->combat->dying.count);
    sim->combat->dying.count = 0;
}

void myr_run_deaths(myr_sim *sim) {
    sim->totals.kills += sim->combat->dying.count;
    myr_destroy_dying(sim);
}
