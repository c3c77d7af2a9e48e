// One worker's memory for the length of a job.
#pragma once

#include "server/sim/world.h"

#include <stdalign.h>

// Rows to a job: a whole number of batches on any back end, and few enough to stay in the cache.
enum { MYR_JOB_ROWS = 2048, MYR_SHOT_BUFFER = 128 };

// The turrets on one mount, as columns. For the first mount they are the units' own.
typedef struct {
    uint32_t mount;
    myr_fixed *x, *y;
    uint32_t *id, *flags, *motion, *gun, *target_row;
} myr_turret_table;

struct myr_scratch {
    alignas(64) myr_work_counts effort;
    uint32_t hits;
    uint32_t rows[MYR_JOB_ROWS + 8];
    uint32_t owner_rows[MYR_JOB_ROWS], turret_columns[7][MYR_JOB_ROWS + 8]; // for further mounts
    myr_shot shots[MYR_SHOT_BUFFER];
    uint32_t shot_count;
    uint32_t *words; // room for one for each unit
};

static inline myr_span myr_job_span(uint32_t job, uint32_t count) {
    return (myr_span){job * MYR_JOB_ROWS, MYR_MIN((job + 1) * MYR_JOB_ROWS, count)};
}

static inline void myr_run_jobs(myr_sim *sim, uint32_t rows, myr_job *run) {
    myr_workers_run(sim->config.workers, (rows + MYR_JOB_ROWS - 1) / MYR_JOB_ROWS, run, sim);
}
