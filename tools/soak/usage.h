// What this process takes of the machine. A figure that the system does not tell is zero.
#pragma once

#include <stdint.h>

typedef struct {
    double resident_mb, peak_resident_mb;
    uint32_t open_files;
} myr_usage;

myr_usage myr_usage_now(void);
uint64_t myr_process_cpu_ns(void); // of all threads
