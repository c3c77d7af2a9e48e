// All that lasts as long as one match: its world, its files and its two threads.
#pragma once

#include "server/match/runner.h"
#include "server/match/streaming.h"
#include "server/recording/resume.h"
#include "server/setup/setup.h"
#include "shared/net/content.h"

// All is borrowed.
typedef struct {
    const myr_match_options *options;
    const myr_setup_options *setup; // NULL: resumes the file that the options name
    const char *title;
    bool is_first; // of this server: the one that --record names
    myr_metrics *metrics;
    uv_async_t *wake;
} myr_match_config;

typedef struct {
    myr_match_config config;
    myr_scenario *scenario; // NULL if it was resumed
    myr_resumed resumed;
    myr_sim *sim;
    uint64_t system_began_ns;

    // As the match began, for the network thread.
    bool fog;
    uint32_t seat_count;
    myr_seat seats[MYR_MAX_PLAYERS];
    myr_writer content;
    myr_content_hash content_hash;

    myr_input_queue *input_queue;
    myr_recorder *recorder;
    myr_dump *dump;
    myr_handoff *handoff;
    myr_streaming *streaming; // NULL when offline
    myr_runner *runner;

    myr_runner_status status; // as the network thread last read it
    uint64_t ended_ns;        // when that thread saw it end; 0 until then
    uint64_t batches_written; // by the recorder, when that thread last looked
} myr_match;

typedef enum { MYR_FILES_FINISHED, MYR_RECORDING_UNFINISHED, MYR_DUMP_UNFINISHED } myr_match_closing;

// For a match that will be opened later: whether its dump and its recording could be written.
bool myr_match_check_files(const myr_match_options *options, myr_error *error);
// Loads it and opens its files. NULL on bad input.
myr_match *myr_match_open(const myr_match_config *config, myr_error *error);
// Starts its threads, with the simulation standing still.
void myr_match_launch(myr_match *match);
// Stops the threads and finishes the files.
myr_match_closing myr_match_close(myr_match *match, myr_error *error);
