// The members of a server, their seats and settings, and the matches that they play one after another.
// For the network thread.
#pragma once

#include "server/match/options.h"
#include "server/net/listener.h"
#include "server/setup/setup.h"

#include <uv.h>

#define MYR_DEFAULT_BUDGET_KBPS 50
#define MYR_SMALLEST_BUDGET_KBPS 2
#define MYR_LARGEST_BUDGET_KBPS 1000000
#define MYR_DEFAULT_RESET_SECONDS 60
#define MYR_DEFAULT_IDLE_SECONDS 60

typedef struct myr_lobby myr_lobby;

// Zero selects the default. Texts must outlive the lobby.
typedef struct {
    // Plays one match at once, from when `wait_for` clients have loaded it, then stops.
    bool skip_lobby;
    uint32_t wait_for;
    uint32_t speed_percent;
    uint32_t budget_kbps;
    const char *password, *admin_password;
    bool allow_spectators;
    uint32_t loading_seconds;
    // That a match waits, once it is empty, for those who dropped out of it. Without it, a resumed match
    // waits for ever.
    uint32_t reset_seconds;
    uint32_t idle_seconds; // 0: nobody counts as idle

    const char *name, *motd;
    const char *library;  // a folder
    const char *rotation; // names, with commas between
    const char *results_path;
    bool is_locked, recovers;
} myr_lobby_options;

// Pointers are borrowed.
typedef struct {
    myr_lobby_options options;
    myr_setup_options setup; // the match, or what the lobby opens with
    const myr_match_options *match;
    const char *key_path;      // NULL: a new key for this run alone
    const char *bans_path;     // NULL: bans last for this run alone
    const char *recovery_path; // of the note that names the running match; NULL: none is kept
    myr_metrics *metrics;
    uv_async_t *wake; // a match's threads send it when they have something for myr_lobby_update
} myr_lobby_config;

// NULL if the key or the bans cannot be read.
myr_lobby *myr_lobby_create(const myr_lobby_config *config, myr_error *error);
void myr_lobby_destroy(myr_lobby *lobby);
// For adding transports. NULL when offline.
myr_listener *myr_lobby_listener(const myr_lobby *lobby);
// Loads the first settings, or the match that the configuration names. False on bad input.
bool myr_lobby_open(myr_lobby *lobby, myr_error *error);
// Stops after its first match, as a server in a fleet does.
void myr_lobby_limit_to_one_match(myr_lobby *lobby);
// From now on, stops once nobody has been here for `reset_seconds`, unless a match needs nobody.
void myr_lobby_stop_when_unused(myr_lobby *lobby);
// Starts the threads of a match that myr_lobby_open has loaded.
void myr_lobby_start(myr_lobby *lobby);

// Takes what clients have sent, moves the phases on, and sends what is due. False once it has stopped.
bool myr_lobby_update(myr_lobby *lobby);
void myr_lobby_publish_metrics(myr_lobby *lobby);
// An admin command from the server's terminal.
bool myr_lobby_run_command(myr_lobby *lobby, const char *line, myr_error *error);
// Safe on any thread and in a signal handler.
void myr_lobby_stop(myr_lobby *lobby);

uint32_t myr_lobby_free_seats(const myr_lobby *lobby);
// Whether anyone has taken a seat, or a match has been played or resumed.
bool myr_lobby_has_been_used(const myr_lobby *lobby);
// False, with the cause, if a match's files could not be written.
bool myr_lobby_ended_well(const myr_lobby *lobby, myr_error *error);
