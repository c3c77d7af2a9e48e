#pragma once

#include <stdint.h>

#define MYR_NS_PER_MS 1000000U
#define MYR_NS_PER_SECOND 1000000000U

uint64_t myr_now_ns(void);        // monotonic
uint64_t myr_thread_cpu_ns(void); // processor time of the calling thread
void myr_sleep_ms(uint32_t ms);
