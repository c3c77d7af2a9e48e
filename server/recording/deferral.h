// Keeps the recorder's thread off the cores while a tick runs, for as long as it can still finish its block
// in time. Its lower priority is not enough: if it is running when a tick begins, the system may put two
// workers on one core.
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
} myr_deferral;

void myr_deferral_init(myr_deferral *deferral);
void myr_deferral_free(myr_deferral *deferral);

// From the simulation's thread.
void myr_deferral_set_ticking(myr_deferral *deferral, bool tick_runs);

// From the recorder's. A block is expected to cost what the last did, and the next to come as soon.
void myr_deferral_begin_block(myr_deferral *deferral, bool is_urgent);
void myr_deferral_end_block(myr_deferral *deferral);
// Returns when no tick runs, or the work done so far is due.
void myr_deferral_wait(myr_deferral *deferral);
// The schedule: how long after the block's beginning this much of its work should be done.
uint64_t myr_deferral_due_ns(const myr_deferral *deferral, uint64_t done_cpu_ns);
