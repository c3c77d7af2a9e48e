#include "server/match/match.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/matchfile/match_folder.h"

static void time_system(void *context, uint32_t next_system) {
    myr_match *match = context;
    uint64_t now = myr_now_ns();
    if (next_system > 0)
        myr_metrics_add_system_time(match->config.metrics, next_system - 1, myr_system_name(next_system - 1),
                                    now - match->system_began_ns);
    match->system_began_ns = now;
}

static bool load_world(myr_match *match, myr_error *error) {
    const myr_match_options *options = match->config.options;
    myr_sim_config sim = options->sim;
    if (!options->offline) {
        sim.on_build_ended = myr_input_queue_note_build_ending;
        sim.on_order_refused = myr_input_queue_note_refusal;
        sim.observer_context = match->input_queue;
    }
    if (options->times_systems && !sim.probe) {
        sim.probe = time_system;
        sim.probe_context = match;
    }
    if (!match->config.setup) {
        if (!myr_resume(&match->resumed, options->resume_path, &sim, error)) return false;
        match->sim = match->resumed.sim;
        return true;
    }
    match->scenario = myr_setup_load(match->config.setup, error);
    if (!match->scenario) return false;
    match->sim = myr_sim_create(match->scenario, &sim);
    // They take as much memory as the units themselves.
    free(match->scenario->placements);
    match->scenario->placements = NULL;
    match->scenario->placement_count = 0;
    return true;
}

static void describe_world(myr_match *match) {
    const myr_frame *frame = myr_sim_frame(match->sim);
    match->fog = frame->fog;
    match->seat_count = frame->player_count;
    for (uint32_t seat = 0; seat < frame->player_count; seat++) {
        const myr_player *player = &frame->players[seat];
        bool taken = match->scenario ? match->scenario->seats[seat].taken
                                     : player->units || player->lost || !player->defeated;
        match->seats[seat] =
            (myr_seat){.taken = taken, .team = player->team, .bot = player->bot, .role = player->role};
    }
    if (match->config.options->offline) return;
    myr_content_write(frame->defs, frame->map, &match->content);
    match->content_hash = myr_content_hash_of(match->content.data, match->content.size);
}

// The recording's first checkpoint must hold them again, so they count as copied from here on.
static void restore_waiting_orders(myr_match *match) {
    myr_writer *orders = &match->resumed.waiting_orders;
    uint8_t bots[MYR_MAX_PLAYERS];
    for (int seat = 0; seat < MYR_MAX_PLAYERS; seat++) bots[seat] = match->seats[seat].bot;
    if (!myr_input_queue_restore(match->input_queue, myr_reader_over(orders->data, orders->size), bots))
        MYR_WARNING("%s: the orders that waited at its end make no sense, and some are left out",
                    match->config.options->resume_path);
    for (int seat = 0; seat < MYR_MAX_PLAYERS; seat++) match->seats[seat].bot = bots[seat];
    myr_input_queue_copy_new(match->input_queue, orders);
}

static bool open_dump(myr_match *match, myr_error *error) {
    const myr_match_options *options = match->config.options;
    if (!options->dump_path) return true;
    match->dump = myr_dump_open(options->dump_path, options->dump_every, error);
    return match->dump;
}

// A file that was asked for must open. The default one is not worth a match.
static bool start_recording(myr_match *match, myr_error *error) {
    const myr_match_options *options = match->config.options;
    bool is_resumed = !match->scenario;
    myr_recorder_config config = {.path = options->record_path,
                                  .keep_bytes = (uint64_t)options->keep_megabytes * 1000000,
                                  .renumber = !match->config.is_first,
                                  .may_stall = options->unpaced,
                                  .title = is_resumed ? match->resumed.title : match->config.title,
                                  .seats = is_resumed ? &match->resumed.seats : NULL,
                                  .waiting_orders = &match->resumed.waiting_orders};
    if (is_resumed && !config.path && !options->leave_resumed_file &&
        !myr_match_file_is_save(options->resume_path)) {
        config.path = options->resume_path;
        config.append = true;
    }
    if (!config.path && !options->record_by_default) return true;
    match->recorder = myr_recorder_start(&config, match->sim, error);
    if (match->recorder)
        MYR_INFO("recording to %s", myr_recorder_path(match->recorder));
    else if (config.path && match->config.is_first)
        return false;
    else
        MYR_WARNING("the match is not recorded: %s", error->text);
    return true;
}

static bool check_folder(const char *path, myr_error *error) {
    return !path || access(myr_path_folder(path).text, W_OK) == 0 ||
           MYR_FAIL(error, "%s: %s", path, strerror(errno));
}

bool myr_match_check_files(const myr_match_options *options, myr_error *error) {
    if (options->record_path && myr_file_exists(options->record_path))
        return MYR_FAIL(error, "%s: the file exists, and --record never overwrites one",
                        options->record_path);
    return check_folder(options->record_path, error) && check_folder(options->dump_path, error);
}

myr_match *myr_match_open(const myr_match_config *config, myr_error *error) {
    myr_match *match = MYR_NEW(myr_match);
    match->config = *config;
    match->input_queue = myr_input_queue_create();
    if (load_world(match, error)) {
        describe_world(match);
        restore_waiting_orders(match);
        if (open_dump(match, error) && start_recording(match, error)) return match;
    }
    myr_match_close(match, &(myr_error){0});
    return NULL;
}

void myr_match_launch(myr_match *match) {
    const myr_match_config *config = &match->config;
    if (!config->options->offline) {
        match->handoff = myr_handoff_create(myr_sim_frame(match->sim), myr_sim_workers(match->sim));
        match->streaming =
            myr_streaming_start(myr_sim_frame(match->sim), match->handoff, config->metrics, config->wake);
    }
    match->runner = myr_runner_start(&(myr_runner_config){.options = config->options,
                                                          .sim = match->sim,
                                                          .history = &match->resumed.history,
                                                          .input_queue = match->input_queue,
                                                          .handoff = match->handoff,
                                                          .recorder = match->recorder,
                                                          .dump = match->dump,
                                                          .metrics = config->metrics,
                                                          .wake = config->wake});
}

myr_match_closing myr_match_close(myr_match *match, myr_error *error) {
    myr_runner_destroy(match->runner);
    myr_streaming_stop(match->streaming);
    myr_handoff_destroy(match->handoff);
    myr_input_queue_destroy(match->input_queue);
    myr_match_closing closing = MYR_FILES_FINISHED;
    if (!myr_recorder_finish(match->recorder, match->sim, error)) {
        myr_error_prefix(error, "the match file could not be finished");
        closing = MYR_RECORDING_UNFINISHED;
    }
    myr_metrics_thread_ended(match->config.metrics, MYR_RECORDING_THREAD);
    if (!myr_dump_close(match->dump, error)) closing = MYR_DUMP_UNFINISHED;

    if (match->scenario) {
        myr_sim_destroy(match->sim);
        myr_setup_free(match->scenario);
    } else if (match->sim) {
        myr_resumed_free(&match->resumed);
    }
    myr_writer_free(&match->content);
    free(match);
    return closing;
}
