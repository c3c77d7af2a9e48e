// --seeds: one run for each seed. Each has a process of its own, so that its memory and processor time are
// its own, and a crash costs one seed.
#pragma once

#include "tools/soak/options.h"

// Call before any thread is started. Returns the exit status, and unless that is 0 an error.
int myr_soak_sweep(myr_soak_options *options, myr_error *error);
