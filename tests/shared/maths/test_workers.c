#include "shared/base/memory.h"
#include "shared/base/workers.h"

#include <criterion/criterion.h>

enum { JOBS = 37 };

static void count_visit(void *context, uint32_t job, uint32_t worker) {
    (void)worker;
    ((uint32_t *)context)[job]++;
}

Test(workers, run_every_job_once) {
    for (uint32_t threads = 1; threads <= 16; threads *= 4) {
        myr_workers *workers = myr_workers_create(threads);
        uint32_t visits[JOBS] = {0};
        for (uint32_t loop = 0; loop < 5 * (JOBS + 1); loop++)
            myr_workers_run(workers, loop % (JOBS + 1), count_visit, visits);
        for (uint32_t job = 0; job < JOBS; job++) cr_assert_eq(visits[job], 5 * (JOBS - job));
        myr_workers_destroy(workers);
    }
}

static void allocate(void *context, uint32_t job, uint32_t worker) {
    (void)context, (void)job, (void)worker;
    free(myr_alloc(1, 1));
}

Test(workers, account_for_allocations_on_any_thread) {
    myr_workers *workers = myr_workers_create(3);
    uint64_t before = myr_thread_allocations();
    myr_workers_run(workers, 5000, allocate, NULL);
    cr_assert_eq(myr_thread_allocations() - before + myr_workers_allocations(workers), 5000);
    myr_workers_destroy(workers);
}
