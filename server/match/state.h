// What the network thread knows. Only that thread touches it.
#pragma once

#include "server/match/console.h"
#include "server/match/match.h"
#include "server/net/listener.h"
#include "server/net/passwords.h"
#include "server/ops/agones.h"
#include "server/ops/http.h"
#include "shared/base/clock.h"

// How far a member has come with the present match.
typedef enum { MYR_NOT_OFFERED, MYR_OFFERED, MYR_DOWNLOADING, MYR_FOLLOWING, MYR_TOLD_RESULT } myr_following;

typedef struct {
    myr_connection *connection; // NULL: nobody
    uint32_t id;                // rises with each who joins
    char name[MYR_MAX_NAME_BYTES];
    int seat; // or MYR_SPECTATOR
    myr_token token;
    bool ready, wants_pause, is_admin;
    myr_token_bucket requests;

    myr_following following;
    uint8_t epoch;
    size_t content_sent;
    uint64_t load_by_ns, next_lobby_ns, next_pulse_ns;
    uint64_t lobby_version; // that it was last sent
    bool has_choices;
} myr_member;

typedef struct {
    myr_recorded_seat holder;
    uint8_t team, bot;
    bool closed;
} myr_seat_state;

typedef enum {
    MYR_AWAIT_COUNT,   // --wait-for
    MYR_AWAIT_LOADING, // everyone from the lobby
    MYR_AWAIT_RETURN,  // the players of a resumed match
} myr_awaited;

struct myr_server {
    myr_server_config config;
    myr_workers *own_workers;
    myr_metrics *metrics;
    myr_http *http;
    myr_agones *agones;
    myr_bans *bans;
    myr_listener *listener; // NULL when offline
    uint16_t port;
    myr_passwords passwords;
    myr_console console;

    uv_loop_t loop;
    uv_async_t wake;
    uv_timer_t timer;
    uv_poll_t socket;
    uv_signal_t signals[2];
    uint64_t now_ns; // when this turn of the loop began

    myr_member members[MYR_MAX_MEMBERS];
    uint32_t last_member_id, host_id;
    myr_seat_state seats[MYR_MAX_PLAYERS];
    uint32_t seat_count;
    myr_lobby_settings first_settings, settings;
    myr_lobby_settings next_settings; // for the lobby that follows the match
    bool has_next_settings;
    myr_lobby_choices choices;
    myr_token_bucket broadcasts;
    myr_writer shown_lobby; // the lobby as it was last coded
    uint64_t lobby_version;
    bool needs_reset; // somebody has been here since the last one

    myr_phase phase;
    myr_awaited awaited;
    bool start_is_forced, paused_by_vote, paused_by_admin;
    uint32_t speed_percent;
    uint64_t countdown_ends_ns, last_drop_ns;
    myr_match *match;
    myr_runner_status match_status;
    uint64_t match_ended_ns; // 0 until it has
    uint32_t matches_opened;
    bool stops_after_match;

    _Atomic bool stop_is_asked;
    uint64_t goodbye_ends_ns; // 0 until the clients are being sent away
    bool failed;
    myr_error failure;
};

// Every member who is there.
#define MYR_EACH_MEMBER(member, server)                                                                      \
    for (myr_member * (member) = (server)->members; (member) < (server)->members + MYR_MAX_MEMBERS;          \
         (member)++)                                                                                         \
        if ((member)->connection)

static inline uint32_t myr_member_slot(const myr_server *server, const myr_member *member) {
    return (uint32_t)(member - server->members);
}

static inline uint64_t myr_ms_after(uint64_t time_ns, uint64_t ms) {
    return time_ns + ms * MYR_NS_PER_MS;
}
