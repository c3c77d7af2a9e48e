#include "shared/base/clock.h"

#include <errno.h>
#include <time.h>

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * MYR_NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

uint64_t myr_now_ns(void) {
    return read_clock(CLOCK_MONOTONIC);
}

uint64_t myr_thread_cpu_ns(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void myr_sleep_ms(uint32_t ms) {
    struct timespec left = {.tv_sec = ms / 1000, .tv_nsec = (long)(ms % 1000) * MYR_NS_PER_MS};
    while (nanosleep(&left, &left) && errno == EINTR) continue;
}

myr_utc_text myr_format_utc(int64_t unix_seconds) {
    myr_utc_text formatted = {""};
    struct tm parts;
    if (gmtime_r(&(time_t){unix_seconds}, &parts))
        strftime(formatted.text, sizeof formatted.text, "%FT%TZ", &parts);
    return formatted;
}
