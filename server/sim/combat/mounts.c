// The target and turret systems: each runs its kernel over every mount in turn.
#include "server/sim/combat/combat.h"

#include "server/sim/combat/firing.h"
#include "server/sim/combat/kernels/kernels.h"

// Further mounts run through the same kernels, on columns gathered for the units that have them.
static void run_further_mount(myr_sim *sim, myr_span rows, uint32_t mount, myr_turret_kernel *kernel,
                              myr_combat_scratch *scratch) {
    myr_units *units = &sim->frame.units;
    uint32_t(*columns)[MYR_JOB_ROOM] = scratch->turret_columns;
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
        count += sim->tables.turrets[mount].range[myr_flags_kind(units->flags[row])] > 0;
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

static void run_mounts(myr_sim *sim, uint32_t job, myr_turret_kernel *kernel, myr_combat_scratch *scratch) {
    myr_units *units = &sim->frame.units;
    myr_span rows = myr_job_span(job, units->count);
    myr_turret_table first = {0,          units->x,         units->y, units->id, units->flags, units->motion,
                              units->gun, units->target_row};
    kernel(sim, &first, rows, scratch);
    for (uint32_t mount = 1; mount < sim->present.most_turrets; mount++)
        run_further_mount(sim, rows, mount, kernel, scratch);
}

static void targets_job(void *context, uint32_t job, uint32_t worker) {
    myr_sim *sim = context;
    run_mounts(sim, job, MYR_CHOOSE_COPY(myr_find_targets, sim->config.disable_simd),
               &sim->combat->scratch[worker]);
}

static void turrets_job(void *context, uint32_t job, uint32_t worker) {
    myr_sim *sim = context;
    run_mounts(sim, job, MYR_CHOOSE_COPY(myr_aim, sim->config.disable_simd), &sim->combat->scratch[worker]);
    myr_launch_shots(sim, &sim->combat->scratch[worker]);
}

void myr_run_targets(myr_sim *sim) {
    myr_run_jobs(sim, sim->frame.units.count, targets_job, sim);
}

void myr_run_turrets(myr_sim *sim) {
    sim->combat->shot_count = 0;
    myr_run_jobs(sim, sim->frame.units.count, turrets_job, sim);
    sim->frame.events.shot_count = sim->combat->shot_count;
    sim->combat->shells.count += sim->combat->shot_count;
    sim->totals.shots += sim->combat->shot_count;
}
