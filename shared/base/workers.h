// A pool of threads that runs the jobs of one loop. The caller works too.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct myr_workers myr_workers;

// `worker` is below the pool's size, and names whose scratch the job may use.
typedef void myr_job(void *context, uint32_t job, uint32_t worker);

// Cores that affinity and the cgroup allow.
uint32_t myr_usable_cores(void);
myr_workers *myr_workers_create(uint32_t threads);
void myr_workers_destroy(myr_workers *workers);
// NULL stands for a pool of the calling thread alone.
uint32_t myr_workers_count(const myr_workers *workers);
void myr_workers_run(myr_workers *workers, uint32_t jobs, myr_job *run, void *context);
// The time so far in loops of several jobs. The rest of the calling thread's time is serial.
uint64_t myr_workers_loop_ns(const myr_workers *workers);
// Allocations that jobs have made on the pool's own threads.
uint64_t myr_workers_allocations(const myr_workers *workers);

// Told when a worker begins (job count 0) and ends its share of a loop, on that worker's thread.
typedef void myr_workers_probe(void *context, uint32_t worker, uint32_t jobs_done, int ending);
void myr_workers_watch(myr_workers *workers, myr_workers_probe *probe, void *context);

typedef struct {
    void *to;
    const void *from;
    size_t bytes;
} myr_copy;

// Shares large copies among the workers.
void myr_workers_copy(myr_workers *workers, const myr_copy *copies, uint32_t count);

// For a thread that can wait: where cores are short, the workers then go first.
void myr_lower_thread_priority(void);
