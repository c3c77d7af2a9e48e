// A client without a window: it watches, plays with the built-in AI, or lets a program play.
#pragma once

#include <signal.h>

#include "client/session/session.h"

typedef struct {
    myr_session_config session;
    myr_view_option view;
    const char *dump_path;
    uint32_t dump_every;
    bool stdio;
    myr_bot_level level;
    uint64_t seed;
    uint32_t matches; // to leave after; 0: no limit
    const volatile sig_atomic_t *interrupted;
} myr_bot_config;

// Returns the exit status, and unless that is 0 an error.
int myr_bot_run(const myr_bot_config *config, myr_error *error);
