// Each worker has its own share of a loop's jobs, so from loop to loop it meets the rows that its cache
// already holds. One that runs out takes jobs from the far end of another's share. The caller waits for
// jobs, not for workers: a thread that the system has not scheduled holds nobody up.
#include "shared/base/workers.h"

#include "shared/base/clock.h"
#include "shared/base/error.h"
#include "shared/base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// Longer than the gaps between the loops of one tick, and far shorter than the gap between ticks.
enum { SPIN_NS = 150000, SPINS_PER_LOOK = 64, SPINS_BEFORE_YIELD = 2000 };

typedef struct {
    alignas(64) _Atomic uint64_t share; // the first job left, and above it the end
    myr_workers *pool;
    uint32_t index;
    pthread_t thread;
} worker;

struct myr_workers {
    worker *all;
    uint32_t count;
    myr_job *run;
    void *context;
    myr_workers_probe *probe;
    void *probe_context;
    atomic_uint loops, jobs_left, sleepers;
    atomic_bool closing;
    _Atomic uint64_t allocations;
    uint64_t loop_ns;
    pthread_mutex_t lock;
    pthread_cond_t wake;
};

static void relax(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static bool take_job(worker *from, bool from_end, uint32_t *job) {
    uint64_t share = atomic_load(&from->share);
    while ((uint32_t)share < share >> 32) {
        *job = from_end ? (uint32_t)(share >> 32) - 1 : (uint32_t)share;
        uint64_t rest = from_end ? share - (UINT64_C(1) << 32) : share + 1;
        if (atomic_compare_exchange_weak(&from->share, &share, rest)) return true;
    }
    return false;
}

static void work(worker *self) {
    myr_workers *pool = self->pool;
    uint64_t allocations_before = myr_thread_allocations();
    uint32_t done = 0, job = 0;
    for (uint32_t other = 0; other < pool->count; other++) {
        while (take_job(&pool->all[(self->index + other) % pool->count], other > 0, &job)) {
            if (!done++ && pool->probe) pool->probe(pool->probe_context, self->index, 0, false);
            pool->run(pool->context, job, self->index);
        }
    }
    if (!done) return;
    if (pool->probe) pool->probe(pool->probe_context, self->index, done, true);
    if (self->index) atomic_fetch_add(&pool->allocations, myr_thread_allocations() - allocations_before);
    atomic_fetch_sub(&pool->jobs_left, done);
}

static void await_loop(myr_workers *pool, uint32_t seen) {
    for (uint64_t deadline = myr_now_ns() + SPIN_NS; myr_now_ns() < deadline;) {
        for (int spin = 0; spin < SPINS_PER_LOOK; spin++) {
            if (atomic_load(&pool->loops) != seen) return;
            relax();
        }
    }
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    while (atomic_load(&pool->loops) == seen) pthread_cond_wait(&pool->wake, &pool->lock);
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

static void announce_loop(myr_workers *pool) {
    atomic_fetch_add(&pool->loops, 1);
    if (!atomic_load(&pool->sleepers)) return;
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
}

static void *serve(void *argument) {
    worker *self = argument;
    for (;;) {
        uint32_t seen = atomic_load(&self->pool->loops);
        if (atomic_load(&self->pool->closing)) return NULL;
        work(self);
        await_loop(self->pool, seen);
    }
}

myr_workers *myr_workers_create(uint32_t threads) {
    MYR_ASSERT(threads > 0);
    myr_workers *pool = MYR_NEW(myr_workers);
    pool->all = MYR_RESERVE(worker, threads);
    pool->count = threads;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    for (uint32_t index = 0; index < threads; index++) {
        worker *each = &pool->all[index];
        each->pool = pool;
        each->index = index;
        int failure = index ? pthread_create(&each->thread, NULL, serve, each) : 0;
        MYR_ASSERT(!failure);
    }
    return pool;
}

void myr_workers_destroy(myr_workers *workers) {
    if (!workers) return;
    atomic_store(&workers->closing, true);
    announce_loop(workers);
    for (uint32_t index = 1; index < workers->count; index++) pthread_join(workers->all[index].thread, NULL);
    pthread_cond_destroy(&workers->wake);
    pthread_mutex_destroy(&workers->lock);
    myr_release(workers->all);
    free(workers);
}

uint32_t myr_workers_count(const myr_workers *workers) {
    return workers ? workers->count : 1;
}

static void run_loop(myr_workers *workers, uint32_t jobs, myr_job *run, void *context) {
    if (jobs < 2 || myr_workers_count(workers) == 1) {
        for (uint32_t job = 0; job < jobs; job++) run(context, job, 0);
        return;
    }
    workers->run = run;
    workers->context = context;
    atomic_store(&workers->jobs_left, jobs);
    for (uint64_t index = 0; index < workers->count; index++) {
        uint64_t first = jobs * index / workers->count, end = jobs * (index + 1) / workers->count;
        atomic_store(&workers->all[index].share, end << 32 | first);
    }
    announce_loop(workers);
    work(&workers->all[0]);
    for (uint32_t spins = 0; atomic_load(&workers->jobs_left); spins++) {
        if (spins < SPINS_BEFORE_YIELD)
            relax();
        else
            sched_yield();
    }
}

void myr_workers_run(myr_workers *workers, uint32_t jobs, myr_job *run, void *context) {
    bool is_timed = myr_workers_count(workers) > 1 && jobs > 1;
    uint64_t began_ns = is_timed ? myr_now_ns() : 0;
    run_loop(workers, jobs, run, context);
    if (is_timed) workers->loop_ns += myr_now_ns() - began_ns;
}

uint64_t myr_workers_loop_ns(const myr_workers *workers) {
    return workers ? workers->loop_ns : 0;
}

uint64_t myr_workers_allocations(const myr_workers *workers) {
    return workers ? atomic_load(&workers->allocations) : 0;
}

void myr_workers_watch(myr_workers *workers, myr_workers_probe *probe, void *context) {
    workers->probe = probe;
    workers->probe_context = context;
}

typedef struct {
    const myr_copy *copies;
    uint32_t count, slices;
} copying;

// A worker takes the same slice of each column as in other loops, and so finds it in its cache.
static void copy_slice(void *context, uint32_t slice, uint32_t thread) {
    (void)thread;
    const copying *all = context;
    for (const myr_copy *it = all->copies; it < all->copies + all->count; it++) {
        size_t begin = it->bytes * slice / all->slices, end = it->bytes * (slice + 1) / all->slices;
        if (begin < end) memcpy((char *)it->to + begin, (const char *)it->from + begin, end - begin);
    }
}

void myr_workers_copy(myr_workers *workers, const myr_copy *copies, uint32_t count) {
    enum { SLICE_BYTES = 1 << 20 };
    size_t bytes = 0;
    for (uint32_t i = 0; i < count; i++) bytes += copies[i].bytes;
    copying all = {copies, count, (uint32_t)(bytes / SLICE_BYTES + 1)};
    myr_workers_run(workers, all.slices, copy_slice, &all);
}

void myr_lower_thread_priority(void) {
    enum { STEPS = 5 }; // a third of a worker's share
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, (id_t)gettid()) + STEPS);
}
