// The spread of tick times, in a fixed space however long the run.
#pragma once

#include <stdint.h>

#define MYR_TIMING_BITS 9 // of a time that are kept: percentiles are high by 0.4 % at most

typedef struct {
    uint64_t count, total_ns, longest_ns;
    uint32_t buckets[(66 - MYR_TIMING_BITS) << (MYR_TIMING_BITS - 1)];
} myr_timings;

void myr_timings_add(myr_timings *timings, uint64_t ns);
// All three are zero before the first time is added.
double myr_timings_mean_ms(const myr_timings *timings);
double myr_timings_longest_ms(const myr_timings *timings);
// The least time that this many in a hundred stay within.
double myr_timings_percentile_ms(const myr_timings *timings, uint32_t percent);
