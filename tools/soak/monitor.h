// Watches a running match from the simulation's thread: times it, counts, and checks its invariants.
#pragma once

#include "tools/soak/history.h"
#include "tools/soak/progress.h"
#include "tools/soak/trace.h"

#define MYR_ALIVE_EVERY_TICKS 150

typedef struct {
    const myr_soak_options *options;
    myr_trace *trace; // both are optional, and borrowed
    myr_soak_clients *clients;

    bool began;
    uint64_t seed;
    char map_name[MYR_MAX_NAME_BYTES];
    myr_history *history; // NULL unless there is to be a page
    uint32_t first_tick, tick, first_units, survivors;
    uint32_t *alive, alive_count;
    myr_timings ticks;
    uint64_t *system_ns, system_began_ns;
    uint64_t began_ns, began_cpu_ns, first_unit_ticks;
    uint64_t parallel_ns;    // the part of the ticks that was spent in loops that the workers share
    uint64_t loop_ns_before; // the workers' total when the tick began

    // These are filled at the end.
    uint64_t wall_ns, cpu_ns, hash;
    myr_totals totals;
    myr_work_counts effort;
    const char *simd;
    int winner; // -1: none
    myr_outcome outcome;
    bool interrupted;
    myr_writer map_picture; // for the page

    uint32_t checked_ticks, checked_tick;
    uint64_t checking_ns, checking_cpu_ns;
    uint32_t violations;
    myr_error first_violation;
    myr_progress progress;
} myr_monitor;

// Hooks itself into the options' server configuration.
myr_monitor *myr_monitor_create(myr_soak_options *options);
void myr_monitor_destroy(myr_monitor *monitor);
// Counts violations that were found outside the simulation.
void myr_monitor_add_violations(myr_monitor *monitor, uint32_t count, const myr_error *first);
