#include "tools/soak/usage.h"

#include "shared/base/clock.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MB_PER_KIB (1024 / 1e6)

static void take_size(const char *line, const char *key, double *mb) {
    if (strncmp(line, key, strlen(key)) == 0) *mb = strtod(line + strlen(key), NULL) * MB_PER_KIB;
}

static uint32_t count_open_files(void) {
    DIR *descriptors = opendir("/proc/self/fd");
    if (!descriptors) return 0;
    uint32_t count = 0;
    for (const struct dirent *entry; (entry = readdir(descriptors));) count += entry->d_name[0] != '.';
    closedir(descriptors);
    return count - 1; // less the listing's own
}

// getrusage would give the peak of whatever started us, if that was larger.
myr_usage myr_usage_now(void) {
    myr_usage usage = {.open_files = count_open_files()};
    FILE *status = fopen("/proc/self/status", "re");
    if (!status) return usage;
    for (char line[256]; fgets(line, sizeof line, status);) {
        take_size(line, "VmRSS:", &usage.resident_mb);
        take_size(line, "VmHWM:", &usage.peak_resident_mb);
    }
    fclose(status);
    return usage;
}

uint64_t myr_process_cpu_ns(void) {
    struct timespec used = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (uint64_t)used.tv_sec * MYR_NS_PER_SECOND + (uint64_t)used.tv_nsec;
}
