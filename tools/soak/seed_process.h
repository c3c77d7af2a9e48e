// One seed of a sweep, run in a child process.
#pragma once

#include "tools/soak/run.h"

#include <sys/types.h>

typedef struct {
    pid_t id; // zero: none is running
    uint64_t seed;
    int outcome_file; // in memory; the child leaves its outcome there
} myr_seed_process;

bool myr_seed_process_start(myr_seed_process *process, const myr_soak_options *options, uint64_t seed,
                            myr_error *error);
// For a child that has ended with this status of wait(). Unless its input was bad, there is always a report:
// a short one if it crashed or never began.
myr_soak_outcome myr_seed_process_finish(myr_seed_process *process, const myr_soak_options *options,
                                         int wait_status);
