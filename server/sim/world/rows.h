// Finding, listing and sorting the rows of units, and sharing them among the workers.
#pragma once

#include "server/sim/world/world.h"

enum {
    MYR_JOB_ROWS = 2048, // a whole number of batches on any back end, and few enough to stay in the cache
    MYR_JOB_ROOM = MYR_JOB_ROWS + 16, // for a list of a job's rows, which kernels write in whole batches
};

// Rows that workers collect in any order.
typedef struct {
    uint32_t *rows;
    atomic_uint count;
} myr_row_list;

static inline void myr_row_list_add(myr_row_list *list, uint32_t row) {
    list->rows[atomic_fetch_add_explicit(&list->count, 1, memory_order_relaxed)] = row;
}

static inline myr_span myr_job_span(uint32_t job, uint32_t count) {
    return (myr_span){job * MYR_JOB_ROWS, MYR_MIN((job + 1) * MYR_JOB_ROWS, count)};
}

static inline void myr_run_jobs(myr_sim *sim, uint32_t rows, myr_job *run, void *context) {
    myr_workers_run(sim->config.workers, (rows + MYR_JOB_ROWS - 1) / MYR_JOB_ROWS, run, context);
}

// The rest is for the simulation's own thread, not for workers.

// Room for one word for each row. Give it back with myr_release.
uint32_t *myr_reserve_rows(const myr_sim *sim);
// The row of a living unit, or MYR_NO_ROW.
uint32_t myr_sim_row(myr_sim *sim, myr_id id);
// Puts rows in the order of their ids, so that what follows does not depend on the order of rows.
void myr_sort_rows_by_id(myr_sim *sim, uint32_t *rows, uint32_t count);
// Rows that lie far apart would each be a chain of cache misses. This fetches their ids, their navigation
// states and some more columns, all at once.
void myr_fetch_rows(const myr_sim *sim, const void *const *columns, size_t column_count, const uint32_t *rows,
                    uint32_t count);
