// The separation and steering systems, and the sort that follows them.
#include "server/sim/kernels/kernels.h"
#include "server/sim/systems/systems.h"

typedef struct {
    myr_sim *sim;
    uint32_t first_strips[MYR_MAX_BANDS + 1];
} bands;

static void separation_job(void *context, uint32_t band, uint32_t worker) {
    const bands *cut = context;
    cut->sim->kernels->separate(cut->sim, (myr_span){cut->first_strips[band], cut->first_strips[band + 1]},
                                &cut->sim->scratch[worker]);
}

void myr_run_separation(myr_sim *sim) {
    const myr_units *units = &sim->frame.units;
    bands cut = {.sim = sim};
    uint32_t count = myr_cut_bands(&units->grid, sim->config.workers, cut.first_strips);
    myr_workers_run(sim->config.workers, count, separation_job, &cut);
    for (uint32_t i = 0; i < sim->bulky.count; i++) {
        uint32_t row = sim->bulky.rows[i];
        if (sim->rules.radius[myr_flags_kind(units->flags[row])] > MYR_LARGEST_COMMON_RADIUS)
            sim->kernels->separate_bulky(sim, row);
    }
}

static void steering_job(void *context, uint32_t job, uint32_t worker) {
    (void)worker;
    myr_sim *sim = context;
    sim->kernels->steer(sim, myr_job_span(job, sim->frame.units.count));
}

void myr_run_steering(myr_sim *sim) {
    myr_run_jobs(sim, sim->frame.units.count, steering_job);
    sim->sight_is_fresh = false;
}

void myr_run_sort(myr_sim *sim) {
    myr_units_sort(&sim->frame.units, sim->config.workers);
    myr_shells_sort(&sim->shells, sim->config.workers);
}
