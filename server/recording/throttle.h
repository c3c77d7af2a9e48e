// Keeps the recorder's thread off the cores while a tick runs, for as long as it can still finish its block
// in time. Its lower priority is not enough: a worker that wakes to find it on a core shares another's.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <uv.h>

typedef struct {
    uv_mutex_t lock;
    uv_cond_t released;
    atomic_bool tick_runs;

    // The recorder thread's.
    uint64_t began_ns, began_cpu_ns;
    uint64_t allowed_ns, expected_cpu_ns; // for this block
} myr_throttle;

void myr_throttle_init(myr_throttle *throttle);
void myr_throttle_free(myr_throttle *throttle);

// From the simulation's thread.
void myr_throttle_set_ticking(myr_throttle *throttle, bool tick_runs);

// From the recorder's. A block is expected to cost what the last did, and the next to come as soon.
void myr_throttle_begin_block(myr_throttle *throttle, bool is_urgent);
void myr_throttle_end_block(myr_throttle *throttle);
// Returns when no tick runs, or the work done so far is due.
void myr_throttle_wait(myr_throttle *throttle);
// When so much of the block's work must be done, counted from its beginning.
uint64_t myr_throttle_due_ns(const myr_throttle *throttle, uint64_t done_cpu_ns);
