// The target and turret systems: each runs its kernel over every mount in turn.
#include "server/sim/combat/combat.h"

#include "server/sim/combat/firing.h"
#include "server/sim/combat/kernels/kernels.h"

static void run_mounts(myr_sim *sim, uint32_t job, myr_turret_kernel *kernel, myr_combat_scratch *scratch) {
    myr_units *units = &sim->frame.units;
    myr_span rows = myr_job_span(job, units->count);
    myr_turret_table first = {0,          units->x,         units->y, units->id, units->flags, units->motion,
                              units->gun, units->target_row};
    kernel(sim, &first, rows, scratch);
    for (uint32_t mount = 1; mount < sim->present.most_turrets; mount++)
        MYR_CHOOSE_COPY(myr_run_further_mount, sim->config.disable_simd)(sim, rows, mount, kernel, scratch);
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
