#pragma once

#include <stdint.h>
#include <time.h>

#define MYR_NS_PER_MS 1000000U
#define MYR_NS_PER_SECOND 1000000000U

uint64_t myr_now_ns(void);        // monotonic
uint64_t myr_thread_cpu_ns(void); // processor time of the calling thread
void myr_sleep_ms(uint32_t ms);

typedef struct {
    char text[32];
} myr_utc_text;

// Such as "2030-01-31T20:00:00Z".
myr_utc_text myr_format_utc(int64_t unix_seconds);

static inline uint64_t myr_timespec_ns(struct timespec time) {
    return (uint64_t)time.tv_sec * MYR_NS_PER_SECOND + (uint64_t)time.tv_nsec;
}
