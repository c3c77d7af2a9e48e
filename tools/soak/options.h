// The soak's command line.
#pragma once

#include "server/loop/server.h"
#include "tools/soak/clients/clients.h"

#define MYR_MOST_SOAK_CLIENTS 80

typedef struct {
    uint64_t first;
    uint32_t count; // zero: no sweep
} myr_seed_range;

typedef struct {
    myr_server_config server;
    myr_soak_clients_config clients;
    bool json, realtime, unpaced, until_decided;
    double report_every_seconds, max_p99_ms;
    uint32_t check_every; // ticks; zero: as often as time allows
    const char *trace_path, *html_path;
    char resumed_title[MYR_MAX_NAME_BYTES];

    myr_seed_range seeds;
    uint32_t jobs; // runs of a sweep at once

    bool stdio;
    uint32_t seat;
    const char *name;

    int argc;
    char **argv;
} myr_soak_options;

// Exits on bad usage, and after --help and --version.
void myr_soak_options_parse(myr_soak_options *options, int argc, char **argv);

// As it was given, or the default.
const char *myr_soak_scenario_name(const myr_setup_options *setup);
// Whether the match has come as far as the options ask.
bool myr_soak_is_over(const myr_soak_options *options, const myr_frame *frame);
// For a resumed match, before its first tick.
void myr_soak_warn_if_over(const myr_soak_options *options, const myr_frame *frame);
