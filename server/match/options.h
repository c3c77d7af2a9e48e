// How a server runs each of its matches.
#pragma once

#include "server/sim/sim.h"

typedef struct {
    uint64_t began_ns; // by myr_now_ns
    uint64_t tick_ns;  // the whole tick, with handing its frame to streaming and recording
} myr_tick_timing;

// All are optional, and called on the simulation thread, which may use `sim` during the call.
typedef struct {
    void *context;
    void (*begin)(void *context, myr_sim *sim); // before a match's first tick
    // False ends the match and stops the server.
    bool (*after_tick)(void *context, myr_sim *sim, myr_tick_timing timing);
    void (*end)(void *context, myr_sim *sim); // after a match's last tick
} myr_match_hooks;

// Zero selects the default. Texts must outlive the match.
typedef struct {
    bool has_last_tick; // runs to `last_tick` whoever has won, then stops the server
    uint32_t last_tick;
    uint32_t tick_limit; // ends a match that is still undecided at this tick
    bool unpaced;        // ticks as fast as it can
    bool offline;        // no socket and no streaming thread

    const char *dump_path;
    uint32_t dump_every;
    const char *record_path, *resume_path;
    bool leave_resumed_file; // reads it, and does not append
    bool record_by_default;  // without a path, under the user's data folder
    uint32_t keep_megabytes; // of the matches in that folder

    bool times_systems; // for the metrics, unless `sim` has a probe of its own
    myr_sim_config sim;
    myr_match_hooks hooks;
} myr_match_options;
