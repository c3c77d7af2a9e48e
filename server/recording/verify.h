// Checks all of a match file: its checksums, its pictures, and that its orders play out as recorded.
#pragma once

#include "server/sim/sim.h"

typedef enum {
    MYR_VERIFIED,
    MYR_NOT_VERIFIED, // a tick differs, a record is damaged, or the rules have changed
    MYR_UNREADABLE,
} myr_verdict;

typedef struct {
    uint64_t hash; // after the last tick
    uint32_t ticks, gaps;
    bool complete;
} myr_verification;

// Goes on from the full state after each gap, and stops at a cut.
myr_verdict myr_verify(const char *path, const myr_sim_config *config, myr_verification *found,
                       myr_error *error);
// The same, and checks the simulation's invariants after every Kth tick and the last; with zero, never.
myr_verdict myr_verify_with_checks(const char *path, const myr_sim_config *config, uint32_t check_every,
                                   myr_verification *found, myr_error *error);
