#include "server/sim/movement/movement.h"

#include "server/sim/movement/kernels/kernels.h"
#include "server/sim/world/broad_phase.h"
#include "server/sim/world/visibility.h"
#include "shared/base/memory.h"
#include "shared/world/sorter.h"

#include <stdlib.h>

myr_movement *myr_movement_create(const myr_sim *sim) {
    myr_movement *movement = MYR_NEW(myr_movement);
    movement->pushes = myr_reserve_rows(sim);
    movement->contacts = myr_reserve_rows(sim);
    movement->held_up.rows = myr_reserve_rows(sim);
    movement->places = MYR_RESERVE(myr_point, sim->frame.units.capacity);
    movement->starts = MYR_RESERVE(myr_point, sim->frame.units.capacity);
    movement->spots = MYR_RESERVE(myr_point, sim->frame.units.capacity);
    movement->returning = myr_reserve_rows(sim);
    size_t tiles = (size_t)sim->frame.map->columns * sim->frame.map->rows;
    movement->flooded = MYR_RESERVE(uint32_t, 2 * tiles + 1);
    movement->is_flooded = MYR_RESERVE(bool, tiles);
    movement->worker_count = myr_workers_count(sim->config.workers);
    movement->bodies = MYR_NEW_ARRAY(uint32_t *, movement->worker_count);
    for (uint32_t worker = 0; worker < movement->worker_count; worker++)
        movement->bodies[worker] = myr_reserve_rows(sim);
    return movement;
}

void myr_movement_touch_scratch(myr_sim *sim) {
    size_t members = 0, tiles = (size_t)sim->frame.map->columns * sim->frame.map->rows;
    for (uint32_t row = 0; row < sim->frame.units.count; row++)
        members += !(sim->frame.units.flags[row] & MYR_BUSY);
    memset(sim->sort_keys, 0, 2 * members * sizeof *sim->sort_keys);
    memset(sim->sort_spare, 0, 2 * members * sizeof *sim->sort_spare);
    memset(sim->movement->starts, 0, members * sizeof(myr_point));
    memset(sim->movement->places, 0, members * sizeof(myr_point));
    if (!sim->frame.map->tiles) return;
    memset(sim->movement->spots, 0, members * sizeof(myr_point));
    memset(sim->movement->is_flooded, 0, MYR_MIN(4 * members, tiles));
    memset(sim->movement->flooded, 0, MYR_MIN(members, tiles) * sizeof(uint32_t));
}

void myr_movement_destroy(myr_movement *movement) {
    for (uint32_t worker = 0; worker < movement->worker_count; worker++)
        myr_release(movement->bodies[worker]);
    free((void *)movement->bodies);
    myr_release(movement->places);
    myr_release(movement->starts);
    myr_release(movement->spots);
    myr_release(movement->returning);
    myr_release(movement->flooded);
    myr_release(movement->is_flooded);
    myr_release(movement->held_up.rows);
    myr_release(movement->contacts);
    myr_release(movement->pushes);
    free(movement);
}

typedef struct {
    myr_sim *sim;
    uint32_t first_strips[MYR_MAX_BANDS + 1];
} bands;

static void separation_job(void *context, uint32_t band, uint32_t worker) {
    const bands *cut = context;
    MYR_CHOOSE_COPY(myr_separate, cut->sim->config.disable_simd)
    (cut->sim, (myr_span){cut->first_strips[band], cut->first_strips[band + 1]}, worker);
}

static void bulky_job(void *context, uint32_t band, uint32_t worker) {
    const bands *cut = context;
    myr_separate_kernel *separate = MYR_CHOOSE_COPY(myr_separate_bulky, cut->sim->config.disable_simd);
    separate(cut->sim, (myr_span){cut->first_strips[band], cut->first_strips[band + 1]}, worker);
}

void myr_run_separation(myr_sim *sim) {
    const myr_units *units = &sim->frame.units;
    bands cut = {.sim = sim};
    uint32_t count = myr_cut_bands(&units->grid, sim->config.workers, cut.first_strips);
    myr_workers_run(sim->config.workers, count, separation_job, &cut);
    if (!sim->broad_phase->bulky.count) return;
    // A pair across two bands is judged in both, and bulky bodies reach far, so here the bands are few.
    uint32_t merged = MYR_MIN(count, myr_workers_count(sim->config.workers));
    for (uint32_t band = 0; band <= merged; band++)
        cut.first_strips[band] = cut.first_strips[band * count / merged];
    myr_workers_run(sim->config.workers, merged, bulky_job, &cut);
}

static void steering_job(void *context, uint32_t job, uint32_t worker) {
    (void)worker;
    myr_sim *sim = context;
    MYR_CHOOSE_COPY(myr_steer, sim->config.disable_simd)(sim, myr_job_span(job, sim->frame.units.count));
}

void myr_run_steering(myr_sim *sim) {
    myr_run_jobs(sim, sim->frame.units.count, steering_job, sim);
    myr_visibility_invalidate(sim->visibility);
}
