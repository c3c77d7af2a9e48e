#include "shared/base/clock.h"

// A page has no such clock. It never waits while our code runs, so the time that passes is the time used.
uint64_t myr_thread_cpu_ns(void) {
    return myr_now_ns();
}
