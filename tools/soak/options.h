// The soak's command line.
#pragma once

#include "server/loop/server.h"
#include "tools/soak/clients/clients.h"

typedef struct {
    myr_server_config server;
    myr_soak_clients_config clients;
    bool json, realtime, unpaced;
    double report_every_seconds, max_p99_ms;
    uint32_t check_every; // ticks; zero: as often as time allows
    const char *trace_path;
    int argc;
    char **argv;
} myr_soak_options;

// Exits on bad usage, and after --help and --version.
void myr_soak_options_parse(myr_soak_options *options, int argc, char **argv);
// The same command as a shell would take it, but to that tick and writing no files. Release with free().
char *myr_soak_repeat_command(const myr_soak_options *options, uint32_t tick);
