// A whole server, for myriad-server and for programs that run one inside themselves.
//
//     network --orders--> simulation --frames--> streaming --packets--> network
//
// The network thread is the caller of myr_server_run.
#pragma once

#include "server/setup/setup.h"
#include "server/sim/sim.h"

#define MYR_DEFAULT_BUDGET_KBPS 50
#define MYR_SMALLEST_BUDGET_KBPS 2
#define MYR_LARGEST_BUDGET_KBPS 1000000
#define MYR_DEFAULT_RESET_SECONDS 60

typedef struct myr_server myr_server;

typedef struct {
    uint64_t began_ns; // by myr_now_ns
    uint64_t tick_ns;  // the whole tick, with handing its frame to streaming and recording
} myr_tick_timing;

// All are optional, and called on the simulation thread, which may use `sim` during the call.
typedef struct {
    void *context;
    void (*begin)(void *context, myr_sim *sim); // before a match's first tick
    // False stops the server, as myr_server_stop does.
    bool (*after_tick)(void *context, myr_sim *sim, myr_tick_timing timing);
    void (*end)(void *context, myr_sim *sim); // after a match's last tick
} myr_server_hooks;

// Zero selects the default. Texts must outlive the server.
typedef struct {
    // The match, or what the lobby opens with.
    myr_setup_options setup;
    bool has_last_tick; // runs to `last_tick` whoever has won, then stops the server
    uint32_t last_tick;
    uint32_t tick_limit; // ends a match that is still undecided at this tick
    uint32_t threads;
    uint32_t simd_off;
    const char *dump_path;
    uint32_t dump_every;
    const char *record_path, *resume_path;
    bool leave_resumed_file; // reads it, and does not append
    bool record_by_default;  // without a path, under the user's data folder
    uint32_t keep_megabytes; // of the matches in that folder

    // Plays one match without a lobby, from when `wait_for` clients have loaded it, then stops.
    bool skip_lobby;
    uint32_t wait_for;
    bool unpaced; // ticks as fast as it can
    uint32_t speed_percent;

    bool offline; // no socket and no streaming thread; needs `skip_lobby`
    const char *bind;
    uint32_t port; // 0: any free one
    uint32_t budget_kbps;
    const char *password, *admin_password;
    bool allow_spectators;
    uint32_t loading_seconds;
    uint32_t reset_seconds; // that a lobby's match waits, once it is empty, for those who dropped out of it
    const char *key_path;   // NULL: a new key for this run alone
    const char *bans_path;  // NULL: bans last for this run alone
    const char *http;       // ADDR:PORT
    bool agones;            // if the environment names a sidecar
    bool owns_process;      // handles SIGTERM and SIGINT, and reads admin commands from stdin
    bool stop_with_stdin;

    // For measuring. `sim.workers` is borrowed if given, and otherwise made from `threads`.
    myr_sim_config sim;
    myr_server_hooks hooks;
} myr_server_config;

// Adds the match flags that the server and the soak share: those of myr_setup_add_flags, then --ticks,
// --threads, --simd, --dump, --dump-every, --record and --resume.
void myr_server_add_match_flags(myr_cli *flags, myr_server_config *config);

// Loads the match and opens the sockets. On failure gives NULL, and in `status` the exit status.
myr_server *myr_server_create(const myr_server_config *config, int *status, myr_error *error);
// Clients may connect as soon as the server is created.
uint16_t myr_server_port(const myr_server *server);
// How many more players it could seat. Not while it runs.
uint32_t myr_server_free_seats(const myr_server *server);
// Serves until stopped, or until its one match is over. False if the run failed.
bool myr_server_run(myr_server *server, myr_error *error);
// Ends the match, tells the clients and makes myr_server_run return. Safe on any thread and in a signal
// handler.
void myr_server_stop(myr_server *server);
void myr_server_destroy(myr_server *server);
