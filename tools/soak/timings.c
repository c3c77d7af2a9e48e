#include "tools/soak/timings.h"

#include "shared/base/clock.h"
#include "shared/base/fixed.h"

#define BUCKETS_PER_DOUBLING (1U << (MYR_TIMING_BITS - 1))

static uint32_t bucket_of(uint64_t ns) {
    uint32_t dropped_bits = 0;
    while (ns >> dropped_bits >> MYR_TIMING_BITS) dropped_bits++;
    return dropped_bits * BUCKETS_PER_DOUBLING + (uint32_t)(ns >> dropped_bits);
}

static uint64_t top_of(uint32_t bucket) {
    uint32_t dropped_bits = MYR_MAX(bucket / BUCKETS_PER_DOUBLING, 1) - 1;
    return ((uint64_t)(bucket - dropped_bits * BUCKETS_PER_DOUBLING + 1) << dropped_bits) - 1;
}

void myr_timings_add(myr_timings *timings, uint64_t ns) {
    timings->count++;
    timings->total_ns += ns;
    timings->longest_ns = MYR_MAX(timings->longest_ns, ns);
    timings->buckets[bucket_of(ns)]++;
}

double myr_timings_mean_ms(const myr_timings *timings) {
    return timings->count ? (double)timings->total_ns / (double)timings->count / MYR_NS_PER_MS : 0;
}

double myr_timings_longest_ms(const myr_timings *timings) {
    return (double)timings->longest_ns / MYR_NS_PER_MS;
}

double myr_timings_percentile_ms(const myr_timings *timings, uint32_t percent) {
    uint64_t wanted = (timings->count * percent + 99) / 100;
    uint32_t bucket = 0;
    for (uint64_t within = timings->buckets[0]; within < wanted;) within += timings->buckets[++bucket];
    return (double)MYR_MIN(top_of(bucket), timings->longest_ns) / MYR_NS_PER_MS;
}
