// What a soak shows while it runs: a bar on a terminal, and the lines of --report-every.
#pragma once

#include "shared/world/frame.h"
#include "tools/soak/options.h"
#include "tools/soak/timings.h"

typedef struct {
    const myr_soak_options *options;
    uint64_t seed;
    bool has_bar;
    uint64_t began_ns, bar_ns, line_ns; // when it began, and when each was last printed
    myr_timings since_line;
} myr_progress;

void myr_progress_begin(myr_progress *progress, const myr_soak_options *options, uint64_t seed);
void myr_progress_tick(myr_progress *progress, const myr_frame *frame, uint64_t tick_ns);
// Wipes the bar.
void myr_progress_end(const myr_progress *progress);
