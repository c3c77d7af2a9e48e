// The target and turret systems.
#include "server/sim/systems/gunnery.h"

#include "server/sim/kernels/kernels.h"
#include "server/sim/purposes.h"
#include "server/sim/systems/systems.h"
#include "server/sim/walls.h"

#include <math.h>

bool myr_team_sees(myr_sim *sim, uint32_t team, uint32_t row) {
    if (!sim->frame.fog) return true;
    MYR_ASSERT(sim->sight_is_fresh);
    // Many guns ask about one unit, so the answers are kept for the tick.
    uint32_t known = atomic_load_explicit(&sim->seen_by[row], memory_order_relaxed);
    if (!(known >> team & 1)) {
        uint32_t seen =
            myr_sight_teams_at(sim->sight, myr_unit_at(&sim->frame.units, row), (myr_team_mask)(1U << team));
        known = 1U << team | seen << MYR_MAX_PLAYERS;
        atomic_fetch_or_explicit(&sim->seen_by[row], known, memory_order_relaxed);
    }
    return known >> MYR_MAX_PLAYERS >> team & 1;
}

static const myr_turret_def *weapon_of(const myr_sim *sim, const myr_gunner *gunner) {
    return &sim->frame.defs->kinds[myr_flags_kind(gunner->flags)].turrets[gunner->mount];
}

bool myr_can_fire_at(myr_sim *sim, const myr_gunner *gunner, uint32_t target_row) {
    const myr_turret_def *weapon = weapon_of(sim, gunner);
    bool needs_spotter = weapon->range > sim->frame.defs->kinds[myr_flags_kind(gunner->flags)].sight;
    if (needs_spotter && !myr_team_sees(sim, myr_flags_team(gunner->flags), target_row)) return false;
    return !sim->frame.map->tiles || weapon->arcs ||
           myr_distance_to_wall(sim->frame.map, gunner->at, myr_unit_at(&sim->frame.units, target_row)) ==
               MYR_NO_WALL;
}

static void launch_shots(myr_sim *sim, myr_scratch *scratch) {
    if (!scratch->shot_count) return;
    uint32_t first = atomic_fetch_add_explicit(&sim->shot_count, scratch->shot_count, memory_order_relaxed);
    for (uint32_t i = 0; i < scratch->shot_count; i++) {
        const myr_shot *shot = &scratch->shots[i];
        sim->frame.events.shots[first + i] = *shot;
        myr_shells_set(&sim->shells, sim->shells.count + first + i, shot,
                       sim->frame.players[shot->player].team);
    }
    scratch->shot_count = 0;
}

static uint16_t flight_px(const myr_sim *sim, const myr_turret_def *weapon, const myr_shot *shot,
                          float aim_squared) {
    if (weapon->arcs) return (uint16_t)MYR_MIN(sqrtf(aim_squared) / MYR_PX, weapon->range);
    if (!sim->frame.map->tiles) return (uint16_t)weapon->range;
    myr_point end = myr_advance(shot->from, shot->angle, myr_from_px(weapon->range));
    myr_fixed to_wall = myr_distance_to_wall(sim->frame.map, shot->from, end);
    return (uint16_t)MYR_MIN(to_wall / MYR_PX, (int32_t)weapon->range);
}

void myr_fire(myr_sim *sim, const myr_turret_table *turrets, uint32_t row, float aim_distance_squared,
              myr_scratch *scratch) {
    // The pool has room to spare. Should it ever fill, all wait, so that nobody's turn depends on their row.
    if (sim->shells.count + sim->alive * sim->census.most_turrets > sim->shells.capacity) return;
    myr_gunner gunner = myr_gunner_at(turrets, row);
    if (!myr_can_fire_at(sim, &gunner, turrets->target_row[row])) {
        turrets->gun[row] &= ~(uint32_t)MYR_GUN_ENGAGED;
        return;
    }
    const myr_turret_rules *rules = &sim->rules.turrets[gunner.mount];
    uint32_t kind = myr_flags_kind(gunner.flags), cone = (uint32_t)rules->spread[kind];
    uint32_t luck =
        myr_random(sim->script.seed, sim->frame.tick, turrets->id[row], MYR_FOR_SPREAD + gunner.mount);
    myr_shot shot = {.tick = sim->frame.tick + 1,
                     .source = turrets->id[row],
                     .from = gunner.at,
                     .angle = (myr_angle)(turrets->gun[row] + myr_random_below(luck, cone + 1) - cone / 2),
                     .kind = (uint8_t)kind,
                     .mount = (uint8_t)gunner.mount,
                     .player = (uint8_t)myr_flags_player(gunner.flags)};
    shot.distance_px = flight_px(sim, weapon_of(sim, &gunner), &shot, aim_distance_squared);
    turrets->gun[row] |= (uint32_t)rules->reload[kind] << MYR_GUN_RELOAD_SHIFT;
    scratch->shots[scratch->shot_count++] = shot;
    if (scratch->shot_count == MYR_SHOT_BUFFER) launch_shots(sim, scratch);
}

// Further mounts run through the same kernels, on columns gathered for the units that have them.
static void run_further_mount(myr_sim *sim, myr_span rows, uint32_t mount, myr_aim_kernel *kernel,
                              myr_scratch *scratch) {
    myr_units *units = &sim->frame.units;
    uint32_t(*columns)[MYR_JOB_ROWS + 8] = scratch->turret_columns;
    myr_turret_table table = {mount,
                              (myr_fixed *)columns[0],
                              (myr_fixed *)columns[1],
                              columns[2],
                              columns[3],
                              columns[4],
                              columns[5],
                              columns[6]};
    uint32_t count = 0;
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        scratch->owner_rows[count] = row;
        count += sim->rules.turrets[mount].range[myr_flags_kind(units->flags[row])] > 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = scratch->owner_rows[i];
        myr_turret turret = myr_unit_turret(units, row, mount);
        table.x[i] = units->x[row];
        table.y[i] = units->y[row];
        table.id[i] = units->id[row];
        table.flags[i] = units->flags[row];
        table.motion[i] = units->motion[row];
        table.gun[i] = turret.gun;
        table.target_row[i] = myr_units_row(units, turret.target);
    }
    kernel(sim, &table, (myr_span){0, count}, scratch);
    for (uint32_t i = 0; i < count; i++) {
        myr_id target = table.target_row[i] == MYR_NO_ROW ? 0 : units->id[table.target_row[i]];
        myr_unit_set_turret(units, scratch->owner_rows[i], mount, (myr_turret){table.gun[i], target});
    }
}

static void run_mounts(myr_sim *sim, uint32_t job, myr_aim_kernel *kernel, myr_scratch *scratch) {
    myr_units *units = &sim->frame.units;
    myr_span rows = myr_job_span(job, units->count);
    myr_turret_table first = {0,          units->x,         units->y, units->id, units->flags, units->motion,
                              units->gun, units->target_row};
    kernel(sim, &first, rows, scratch);
    for (uint32_t mount = 1; mount < sim->census.most_turrets; mount++)
        run_further_mount(sim, rows, mount, kernel, scratch);
}

static void targets_job(void *context, uint32_t job, uint32_t worker) {
    myr_sim *sim = context;
    run_mounts(sim, job, sim->kernels->find_targets, &sim->scratch[worker]);
}

static void turrets_job(void *context, uint32_t job, uint32_t worker) {
    myr_sim *sim = context;
    run_mounts(sim, job, sim->kernels->aim, &sim->scratch[worker]);
    launch_shots(sim, &sim->scratch[worker]);
}

void myr_run_targets(myr_sim *sim) {
    myr_run_jobs(sim, sim->frame.units.count, targets_job);
}

void myr_run_turrets(myr_sim *sim) {
    sim->shot_count = 0;
    myr_run_jobs(sim, sim->frame.units.count, turrets_job);
    sim->frame.events.shot_count = sim->shot_count;
    sim->shells.count += sim->shot_count;
    sim->totals.shots += sim->shot_count;
}
