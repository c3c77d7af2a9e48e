// A run's figures over time, for its plots. However long it runs, they take a fixed number of points: when
// all are used, each two become one.
#pragma once

#include "tools/soak/options.h"

enum { MYR_HISTORY_POINTS = 400, MYR_HISTORY_SYSTEMS = 32 };

// The end of a stretch of ticks. Sums count from the start of the run.
typedef struct {
    uint32_t tick;
    uint32_t units[MYR_MAX_PLAYERS];
    uint64_t at_ns, ticks_ns, system_ns[MYR_HISTORY_SYSTEMS], client_bytes[MYR_MOST_SOAK_CLIENTS];
    uint64_t longest_ns; // of the ticks in this stretch alone
} myr_history_point;

typedef struct {
    uint32_t player_count, client_count;
    uint32_t count, ticks_per_point;
    myr_history_point
        points[1 + MYR_HISTORY_POINTS]; // the first is the start; the last may be a short stretch
} myr_history;

myr_history *myr_history_create(const myr_frame *start, uint32_t client_count);
void myr_history_destroy(myr_history *history);
// After every tick. `system_ns` has each system's time so far; `clients` is NULL if there are none.
void myr_history_add(myr_history *history, const myr_frame *frame, uint64_t tick_ns,
                     const uint64_t *system_ns, myr_soak_clients *clients);
