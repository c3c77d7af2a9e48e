#include "tools/soak/progress.h"

#include "shared/base/clock.h"
#include "tools/soak/usage.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define BAR_WIDTH 30
#define BAR_EVERY_NS (100ULL * MYR_NS_PER_MS)
#define WIPE_LINE "\r\033[K"

void myr_progress_begin(myr_progress *progress, const myr_soak_options *options, uint64_t seed) {
    progress->options = options;
    progress->seed = seed;
    progress->has_bar = isatty(STDERR_FILENO) && options->jobs == 1;
    progress->began_ns = progress->bar_ns = progress->line_ns = myr_now_ns();
}

static void print_bar(const myr_progress *progress, const myr_frame *frame, uint64_t tick_ns) {
    const myr_server_config *server = &progress->options->server;
    uint32_t last_tick = server->match.has_last_tick ? server->match.last_tick : server->match.tick_limit;
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', (uint64_t)frame->tick * BAR_WIDTH / MYR_MAX(last_tick, frame->tick));
    fprintf(stderr, WIPE_LINE "[%s] %" PRIu32 "/%" PRIu32 "  %" PRIu32 " units  %.2f ms", bar, frame->tick,
            last_tick, frame->units.count, (double)tick_ns / MYR_NS_PER_MS);
}

// JSON goes to stderr, so that stdout holds only reports. Each line is one write, since a sweep's runs share
// the stream.
static void print_line(const myr_progress *progress, const myr_frame *frame, uint64_t now_ns) {
    const myr_timings *ticks = &progress->since_line;
    myr_usage usage = myr_usage_now();
    double seconds = (double)(now_ns - progress->began_ns) / MYR_NS_PER_SECOND;
    double mean = myr_timings_mean_ms(ticks), p99 = myr_timings_percentile_ms(ticks, 99);
    myr_progress_end(progress);
    if (progress->options->json) {
        fprintf(stderr,
                "{\"seed\":%" PRIu64 ",\"seconds\":%.3f,\"tick\":%" PRIu32 ",\"units\":%" PRIu32
                ",\"tick_ms\":{\"mean\":%.6f,\"p50\":%.6f,\"p99\":%.6f,\"max\":%.6f}"
                ",\"rss_mb\":%.3f,\"open_files\":%" PRIu32 "}\n",
                progress->seed, seconds, frame->tick, frame->units.count, mean,
                myr_timings_percentile_ms(ticks, 50), p99, myr_timings_longest_ms(ticks), usage.resident_mb,
                usage.open_files);
        return;
    }
    if (progress->options->seeds.count) printf("seed %" PRIu64 " ", progress->seed);
    printf("%7.1f s  tick %" PRIu32 "  %" PRIu32
           " units  mean %.2f ms  p99 %.2f ms  max %.2f ms  %.1f MB  %" PRIu32 " files\n",
           seconds, frame->tick, frame->units.count, mean, p99, myr_timings_longest_ms(ticks),
           usage.resident_mb, usage.open_files);
    fflush(stdout);
}

void myr_progress_tick(myr_progress *progress, const myr_frame *frame, uint64_t tick_ns) {
    uint64_t now_ns = myr_now_ns();
    double line_every_ns = progress->options->report_every_seconds * MYR_NS_PER_SECOND;
    myr_timings_add(&progress->since_line, tick_ns);
    if (line_every_ns > 0 && (double)(now_ns - progress->line_ns) >= line_every_ns) {
        print_line(progress, frame, now_ns);
        progress->line_ns = now_ns;
        progress->since_line = (myr_timings){0};
    }
    if (progress->has_bar && now_ns - progress->bar_ns >= BAR_EVERY_NS) {
        print_bar(progress, frame, tick_ns);
        progress->bar_ns = now_ns;
    }
}

void myr_progress_end(const myr_progress *progress) {
    if (progress->has_bar) fputs(WIPE_LINE, stderr);
}
