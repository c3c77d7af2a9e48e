// The window's connection to one server, its own or another's. It outlasts the scenes that show it, and
// chooses among them: loading, lobby, match, or what went wrong.
#pragma once

#include "client/scenes/online/local_server.h"
#include "client/scenes/stack.h"
#include "client/session/session.h"
#include "client/ui/feed.h"
#include "shared/base/limits.h"

#define MYR_KEPT_MARKS 32

// How to join, kept so that a failed try can be repeated.
typedef struct {
    char address[MYR_MAX_ADDRESS_BYTES];
    char password[MYR_MAX_PASSWORD_BYTES], admin_password[MYR_MAX_PASSWORD_BYTES];
    char token[MYR_MAX_PASSWORD_BYTES];
    bool spectate, wants_seat, trust_new_key;
    uint32_t seat;
} myr_join_options;

typedef struct {
    const char *flags[MYR_LOCAL_SERVER_FLAGS]; // for myriad-server, beside its address
    uint16_t public_port;                      // 0: nobody else can join
    bool start_at_once;                        // without waiting in the lobby
    bool starts_paused;
} myr_hosting;

typedef struct {
    bool active;
    myr_join_options join_options;
    myr_local_server server;
    bool open_to_friends, start_at_once, starts_paused;
    myr_own_addresses own_addresses;
    myr_session *session; // NULL until our own server listens

    // As at the start of this frame.
    myr_session_status status;
    myr_lobby_state lobby;
    myr_lobby_member me;

    // Why it has just ended. The main loop shows that, since the dialog may start another online game.
    struct {
        bool pending;
        myr_end_reason ending;
        myr_error reason;
        int exit_status; // in place of the usual one, unless zero
    } failure;

    myr_feed feed;
    struct {
        myr_mark mark;
        double came_at;
    } marks[MYR_KEPT_MARKS]; // a ring
    uint32_t mark_count;     // in this match
    uint32_t shown_match;    // the number of the last match that had its scene
} myr_online_game;

// Both end any earlier online game. A failure shows itself.
void myr_online_game_join(myr_app *app, const myr_join_options *join_options);
void myr_online_game_host(myr_app *app, const myr_join_options *join_options, const myr_hosting *hosting);
// Leaves the scenes as they are.
void myr_online_game_end(myr_online_game *online_game);
// Once a frame, before the scenes.
void myr_online_game_update(myr_app *app);
// Ends the online game, and shows why with a way on.
void myr_online_game_fail(myr_app *app, myr_end_reason ending, const char *reason);
void myr_online_game_show_pending_failure(myr_app *app);

void myr_online_game_ask(myr_online_game *online_game, myr_request_type ask, int seat, uint32_t number);
void myr_online_game_say(myr_online_game *online_game, myr_request_type ask, const char *text);
// Whether leaving would stop a server that others are on.
bool myr_online_game_has_guests(const myr_online_game *online_game);

// These ask the server, which may say no.
void myr_toggle_pause(myr_online_game *online_game);
void myr_step_speed(myr_online_game *online_game, int step);
