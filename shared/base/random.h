// Random numbers are hashes of what they are for, so no generator's state is shared or saved.
#pragma once

#include <stdint.h>

static inline uint64_t myr_mix(uint64_t bits) {
    bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9U;
    return bits ^ bits >> 32;
}

// `purpose` tells apart several draws for one subject in one tick.
static inline uint32_t myr_random(uint64_t seed, uint32_t tick, uint32_t subject, uint32_t purpose) {
    return (uint32_t)myr_mix(myr_mix(seed + ((uint64_t)purpose << 40) + 1) ^
                             ((uint64_t)tick << 32 | subject));
}

// Scales 32 random bits to [0, bound).
static inline uint32_t myr_random_below(uint32_t bits, uint32_t bound) {
    return (uint32_t)((uint64_t)bits * bound >> 32);
}

// A seeded sequence, for generators and tests.
typedef struct {
    uint64_t state;
} myr_rng;

static inline uint32_t myr_rng_below(myr_rng *rng, uint32_t bound) {
    return myr_random_below((uint32_t)myr_mix(rng->state += 0x632be59bd9b4e019U), bound);
}
