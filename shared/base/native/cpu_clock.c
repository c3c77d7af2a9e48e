#include "shared/base/clock.h"

uint64_t myr_thread_cpu_ns(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return myr_timespec_ns(used);
}
