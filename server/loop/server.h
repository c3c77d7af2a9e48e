// A whole server, for myriad-server and for programs that run one inside themselves.
//
//     network --orders--> simulation --frames--> streaming --packets--> network
//
// The network thread is the caller of myr_server_run.
#pragma once

#include "server/lobby/lobby.h"
#include "server/web/web_port.h"

typedef struct myr_server myr_server;

// Zero selects the default. Texts must outlive the server.
typedef struct {
    myr_setup_options setup; // the match, or what the lobby opens with
    myr_match_options match; // `match.sim.workers` is borrowed if given, and otherwise made from `threads`
    myr_lobby_options lobby; // an offline server needs `skip_lobby`
    uint32_t threads;
    uint32_t simd_off;

    const char *bind;
    uint32_t port, web_port; // 0: any free one
    bool has_web_port;
    myr_web_proxies web_proxies;
    const char *key_path, *bans_path, *recovery_path;
    const char *http;  // ADDR:PORT
    bool agones;       // if the environment names a sidecar
    bool owns_process; // handles SIGTERM, SIGINT and SIGHUP, and reads admin commands from stdin
    bool stop_with_stdin;
} myr_server_config;

// Adds the match flags that the server and the soak share: those of myr_setup_add_flags, then --ticks,
// --threads, --simd, --dump, --dump-every, --record and --resume.
void myr_server_add_match_flags(myr_cli *flags, myr_server_config *config);

// Loads the match and opens the sockets. On failure gives NULL, and in `status` the exit status.
myr_server *myr_server_create(const myr_server_config *config, int *status, myr_error *error);
// Clients may connect as soon as the server is created.
uint16_t myr_server_port(const myr_server *server);
uint16_t myr_server_web_port(const myr_server *server); // 0 without one
// How many more players it could seat. Not while it runs.
uint32_t myr_server_free_seats(const myr_server *server);
// Serves until stopped, or until its one match is over. False if the run failed.
bool myr_server_run(myr_server *server, myr_error *error);
// Ends the match, tells the clients and makes myr_server_run return. Safe on any thread and in a signal
// handler.
void myr_server_stop(myr_server *server);
void myr_server_destroy(myr_server *server);
