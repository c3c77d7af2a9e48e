// The simulation thread. Only it touches the simulation from myr_runner_start to myr_runner_destroy; the
// network thread calls every function here.
#pragma once

#include "server/match/handoff.h"
#include "server/match/input_queue.h"
#include "server/match/options.h"
#include "server/ops/metrics.h"
#include "server/recording/recorder.h"
#include "shared/net/result.h"
#include "shared/world/dump.h"

#include <uv.h>

typedef struct myr_runner myr_runner;

// All is borrowed. The hand-off, the recorder and the dump may be NULL.
typedef struct {
    const myr_match_options *options;
    myr_sim *sim;
    const myr_result *history; // zeros, unless the match is resumed
    myr_input_queue *input_queue;
    myr_handoff *handoff;
    myr_recorder *recorder;
    myr_dump *dump;
    myr_metrics *metrics;
    uv_async_t *wake; // sent when the match is over
} myr_runner_config;

typedef struct {
    uint32_t tick, units;
    uint32_t defeated;          // a bit for each seat
    uint32_t tick_microseconds; // a recent mean
    bool is_over, hook_stopped_it, script_failed;
    bool end_is_unwritten; // though it is over, the match file does not say so yet
} myr_runner_status;

// It stands still until it is given a speed.
myr_runner *myr_runner_start(const myr_runner_config *config);
void myr_runner_destroy(myr_runner *runner);

// In percent; 0 pauses.
void myr_runner_set_speed(myr_runner *runner, uint32_t speed_percent);
// Both take effect after the tick that is running. A flush is myr_recorder_flush, and its numbers must rise.
// The runner also flushes by itself: in a pause, and before it says that the match is over.
void myr_runner_flush(myr_runner *runner, uint64_t number, bool with_checkpoint);
void myr_runner_end(myr_runner *runner);

myr_runner_status myr_runner_get_status(myr_runner *runner);
// Once the match is over. It has no names.
const myr_result *myr_runner_result(const myr_runner *runner);
// Once the match is over: why, if its script has failed.
const char *myr_runner_script_failure(const myr_runner *runner);
// What the script has said, oldest first. False if there is no more.
bool myr_runner_take_notice(myr_runner *runner, myr_notice *notice);
