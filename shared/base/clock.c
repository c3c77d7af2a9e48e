#include "shared/base/clock.h"

#include <errno.h>
#include <time.h>

uint64_t myr_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return myr_timespec_ns(now);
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
