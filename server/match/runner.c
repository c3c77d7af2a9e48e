#include "server/match/runner.h"

#include <stdlib.h>

#include "server/match/pacer.h"
#include "server/stream/streamer.h"
#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/queue.h"

enum { MOST_WAITING_NOTICES = 8 * MYR_MAX_NOTICES_PER_TICK };
enum { STILL_WAKE_MS = 40, TICKS_IN_MEAN = 16, LAST_FLUSH_MS = 10000, LAST_FLUSH_POLL_MS = 2 };
enum { ORDER_REPORT_TICKS = 2 * MYR_SNAPSHOT_TICKS };
#define NOT_PREVIEWED SIZE_MAX
#define LAST_FLUSH_NUMBER UINT64_MAX

typedef struct {
    uint32_t speed_percent;
    uint64_t flush_number;
    bool checkpoint, end;
} commands;

struct myr_runner {
    myr_runner_config config;
    uv_thread_t thread;
    myr_queue *notices;

    uv_mutex_t lock;
    uv_cond_t commanded;
    commands commands;
    myr_runner_status published;

    // The simulation thread's alone, until it is over.
    myr_runner_status status;
    myr_pacer pacer;
    myr_result result;
    myr_writer new_orders;
    size_t previewed_bytes; // of waiting orders, in this pause
    uint64_t flushed_number;
    bool needs_flush, needs_checkpoint;
};

static const char *find_tag(const void *sim, myr_id unit) {
    return myr_sim_tag(sim, unit);
}

static void publish_status(myr_runner *runner) {
    const myr_frame *frame = myr_sim_frame(runner->config.sim);
    myr_runner_status *status = &runner->status;
    status->tick = frame->tick;
    status->units = frame->units.count;
    status->script_failed = frame->script_failed;
    for (uint32_t seat = 0; seat < frame->player_count; seat++)
        status->defeated |= (uint32_t)frame->players[seat].defeated << seat;
    myr_metrics_set(runner->config.metrics, MYR_METRIC_TICK, status->tick);
    myr_metrics_set(runner->config.metrics, MYR_METRIC_UNITS, status->units);
    uv_mutex_lock(&runner->lock);
    runner->published = *status;
    uv_mutex_unlock(&runner->lock);
}

static bool is_watched(const myr_runner *runner) {
    return runner->config.handoff && myr_handoff_is_watched(runner->config.handoff);
}

static myr_tick_timing tick(myr_runner *runner) {
    const myr_runner_config *config = &runner->config;
    uint64_t began = myr_now_ns();
    myr_recorder_before_tick(config->recorder);
    myr_order_batch batch = myr_input_queue_take(config->input_queue, myr_sim_frame(config->sim));
    myr_sim_tick(config->sim, batch.orders, batch.count, batch.units_touched);
    runner->previewed_bytes = NOT_PREVIEWED;
    if (is_watched(runner) && myr_sim_frame(config->sim)->tick % ORDER_REPORT_TICKS == 0)
        myr_sim_report_orders(config->sim);
    if (config->handoff) myr_handoff_pass_tick(config->handoff, myr_sim_frame(config->sim));
    myr_recorder_tick(config->recorder, config->sim, batch.orders, batch.count);
    return (myr_tick_timing){.began_ns = began, .tick_ns = myr_now_ns() - began};
}

static void account_for_tick(myr_runner *runner, myr_tick_timing timing) {
    const myr_runner_config *config = &runner->config;
    const myr_frame *frame = myr_sim_frame(config->sim);
    uint32_t *mean = &runner->status.tick_microseconds;
    *mean = (uint32_t)(((uint64_t)*mean * (TICKS_IN_MEAN - 1) + timing.tick_ns / 1000) / TICKS_IN_MEAN);
    myr_metrics_observe_tick(config->metrics, timing.tick_ns);
    myr_result_observe(&runner->result, frame);
    const myr_notice *notices = NULL;
    for (uint32_t i = 0, count = myr_sim_notices(config->sim, &notices); i < count; i++)
        myr_queue_push(runner->notices, &notices[i]);
    if (myr_dump_is_due(config->dump, frame->tick))
        myr_dump_frame(config->dump, frame, find_tag, config->sim);
    const myr_match_hooks *hooks = &config->options->hooks;
    if (hooks->after_tick && !hooks->after_tick(hooks->context, config->sim, timing))
        runner->status.hook_stopped_it = true;
    publish_status(runner);
}

static void play_tick(myr_runner *runner, uint32_t speed_percent) {
    myr_tick_timing timing = tick(runner);
    account_for_tick(runner, timing);
    if (!runner->config.options->unpaced &&
        myr_pacer_advance(&runner->pacer, speed_percent, timing.began_ns, myr_now_ns()))
        myr_metrics_add(runner->config.metrics, MYR_METRIC_OVERRUNS, 1);
}

static void show_waiting_orders(myr_runner *runner) {
    const myr_runner_config *config = &runner->config;
    size_t waiting_bytes = myr_input_queue_waiting_bytes(config->input_queue);
    if (waiting_bytes == runner->previewed_bytes) return;
    runner->previewed_bytes = waiting_bytes;
    myr_preview *preview = myr_preview_begin(config->sim);
    myr_input_queue_preview(config->input_queue, preview);
    myr_sim_report_orders(config->sim);
    myr_handoff_pass_again(config->handoff, myr_sim_frame(config->sim), false);
    myr_preview_end(preview);
}

static void idle(myr_runner *runner) {
    const myr_runner_config *config = &runner->config;
    if (is_watched(runner)) show_waiting_orders(runner);
    if (config->handoff) myr_handoff_pass_paused(config->handoff, myr_sim_frame(config->sim));
    myr_metrics_heartbeat(config->metrics, MYR_SIMULATION_THREAD);
}

static void flush_if_needed(myr_runner *runner, uint64_t number, bool is_paused) {
    const myr_runner_config *config = &runner->config;
    runner->needs_flush |= runner->needs_checkpoint || number != runner->flushed_number;
    if (!config->recorder || !(runner->needs_flush || is_paused)) return;
    myr_input_queue_copy_new(config->input_queue, &runner->new_orders);
    myr_recorder_add_waiting_orders(config->recorder, &runner->new_orders);
    runner->needs_flush |= runner->new_orders.size > 0;
    if (!runner->needs_flush ||
        !myr_recorder_flush(config->recorder, config->sim, number, runner->needs_checkpoint))
        return;
    runner->flushed_number = number;
    runner->needs_flush = runner->needs_checkpoint = false;
}

// Players are told the result only once a crash cannot undo it, unless the disk fails or hangs.
static bool write_end(myr_runner *runner) {
    myr_recorder *recorder = runner->config.recorder;
    if (!recorder || runner->config.options->offline) return true;
    for (uint64_t began = myr_now_ns(); myr_now_ns() - began < (uint64_t)LAST_FLUSH_MS * MYR_NS_PER_MS;) {
        flush_if_needed(runner, LAST_FLUSH_NUMBER, false);
        myr_flush_outcome outcome = myr_recorder_last_flush(recorder);
        if (outcome.number == LAST_FLUSH_NUMBER) return !outcome.failed;
        myr_metrics_heartbeat(runner->config.metrics, MYR_SIMULATION_THREAD);
        myr_sleep_ms(LAST_FLUSH_POLL_MS);
    }
    return false;
}

// Sleeps until the next tick is due, or for a while in a pause, or until a command comes.
static commands await_turn(myr_runner *runner) {
    uv_mutex_lock(&runner->lock);
    bool was_paused = runner->commands.speed_percent == 0;
    uint64_t now = myr_now_ns();
    uint64_t until = was_paused ? now + (uint64_t)STILL_WAKE_MS * MYR_NS_PER_MS : runner->pacer.due_ns;
    if (now < until && !runner->commands.end)
        uv_cond_timedwait(&runner->commanded, &runner->lock, until - now);
    commands taken = runner->commands;
    runner->commands.checkpoint = false;
    uv_mutex_unlock(&runner->lock);
    return taken;
}

static bool is_finished(const myr_runner *runner) {
    const myr_match_options *options = runner->config.options;
    const myr_frame *frame = myr_sim_frame(runner->config.sim);
    if (runner->status.hook_stopped_it || frame->script_failed) return true;
    if (options->has_last_tick) return frame->tick >= options->last_tick;
    return frame->outcome.decided || (options->tick_limit && frame->tick >= options->tick_limit);
}

static void finish(myr_runner *runner) {
    const myr_runner_config *config = &runner->config;
    const myr_frame *frame = myr_sim_frame(config->sim);
    // A match that is decided has no secrets left, and its players want to look at the field.
    if (config->handoff) myr_handoff_pass_again(config->handoff, frame, frame->outcome.decided);
    runner->status.end_is_unwritten = !write_end(runner);
    myr_dump_frame(config->dump, frame, find_tag, config->sim);
    myr_result_close(&runner->result, frame);
    const myr_match_hooks *hooks = &config->options->hooks;
    if (hooks->end) hooks->end(hooks->context, config->sim);
    myr_metrics_thread_ended(config->metrics, MYR_SIMULATION_THREAD);
    runner->status.is_over = true;
    publish_status(runner);
    uv_async_send(config->wake);
}

static void run(void *context) {
    myr_runner *runner = context;
    const myr_runner_config *config = &runner->config;
    const myr_match_hooks *hooks = &config->options->hooks;
    if (hooks->begin) hooks->begin(hooks->context, config->sim);
    myr_result_observe(&runner->result, myr_sim_frame(config->sim));
    for (bool was_paused = true; !is_finished(runner);) {
        commands commanded = await_turn(runner);
        if (commanded.end) break;
        bool is_paused = commanded.speed_percent == 0;
        // A resignation takes a tick, which even a pause allows, or the others would wait for one who has
        // left.
        if (is_paused && myr_input_queue_has_resignation(config->input_queue, myr_sim_frame(config->sim))) {
            account_for_tick(runner, tick(runner));
            runner->needs_checkpoint = true;
        }
        if (is_paused) idle(runner);
        runner->needs_checkpoint |= commanded.checkpoint || (is_paused && !was_paused);
        flush_if_needed(runner, commanded.flush_number, is_paused);
        if (was_paused) runner->pacer.due_ns = myr_now_ns();
        if (!is_paused && myr_now_ns() >= runner->pacer.due_ns) play_tick(runner, commanded.speed_percent);
        was_paused = is_paused;
    }
    finish(runner);
}

myr_runner *myr_runner_start(const myr_runner_config *config) {
    myr_runner *runner = MYR_NEW(myr_runner);
    runner->config = *config;
    runner->previewed_bytes = NOT_PREVIEWED;
    runner->result = *config->history;
    runner->notices = myr_queue_create(MOST_WAITING_NOTICES, sizeof(myr_notice));
    MYR_REQUIRE(uv_mutex_init(&runner->lock) == 0 && uv_cond_init(&runner->commanded) == 0);
    publish_status(runner);
    MYR_REQUIRE(uv_thread_create(&runner->thread, run, runner) == 0);
    return runner;
}

void myr_runner_flush(myr_runner *runner, uint64_t number, bool with_checkpoint) {
    uv_mutex_lock(&runner->lock);
    runner->commands.flush_number = number;
    runner->commands.checkpoint |= with_checkpoint;
    uv_cond_signal(&runner->commanded);
    uv_mutex_unlock(&runner->lock);
}

void myr_runner_end(myr_runner *runner) {
    uv_mutex_lock(&runner->lock);
    runner->commands.end = true;
    uv_cond_signal(&runner->commanded);
    uv_mutex_unlock(&runner->lock);
}

void myr_runner_set_speed(myr_runner *runner, uint32_t speed_percent) {
    uv_mutex_lock(&runner->lock);
    if (runner->commands.speed_percent != speed_percent) uv_cond_signal(&runner->commanded);
    runner->commands.speed_percent = speed_percent;
    uv_mutex_unlock(&runner->lock);
}

void myr_runner_destroy(myr_runner *runner) {
    if (!runner) return;
    myr_runner_end(runner);
    uv_thread_join(&runner->thread);
    uv_cond_destroy(&runner->commanded);
    uv_mutex_destroy(&runner->lock);
    myr_writer_free(&runner->new_orders);
    myr_queue_destroy(runner->notices);
    free(runner);
}

myr_runner_status myr_runner_get_status(myr_runner *runner) {
    uv_mutex_lock(&runner->lock);
    myr_runner_status status = runner->published;
    uv_mutex_unlock(&runner->lock);
    return status;
}

const myr_result *myr_runner_result(const myr_runner *runner) {
    return &runner->result;
}

const char *myr_runner_script_failure(const myr_runner *runner) {
    return myr_sim_script_failure(runner->config.sim);
}

bool myr_runner_take_notice(myr_runner *runner, myr_notice *notice) {
    return myr_queue_pop(runner->notices, notice);
}
