// What the lobby's files share. Calls go one way: lobby, requests, admin, moderation and phases, then
// desertion, idleness and recovery, then members and rotation, then settings and delivery, then publish and
// reporting, then choices and seats, then saving, then chat.
#pragma once

#include "server/lobby/lobby.h"
#include "server/match/match.h"
#include "server/net/listener.h"
#include "server/net/passwords.h"
#include "server/net/recent_loss.h"
#include "server/setup/catalog.h"
#include "shared/base/clock.h"
#include "shared/base/paths.h"

// How far a member has come with the present match.
typedef enum {
    MYR_LOAD_NOT_OFFERED,
    MYR_LOAD_OFFERED,
    MYR_LOAD_DOWNLOADING,
    MYR_LOAD_STREAMING,
    MYR_LOAD_RESULT_SENT
} myr_load_state;

// A flush of the match file that someone's answers wait for.
typedef struct {
    uint64_t number; // 0: none
    uint64_t hold_until_ns;
    bool is_save; // its success is reported too
} myr_awaited_flush;

typedef struct myr_named_save myr_named_save;

typedef struct {
    myr_connection *connection; // NULL: nobody
    uint32_t id;                // rises with each who joins
    char name[MYR_MAX_NAME_BYTES];
    int seat; // or MYR_SPECTATOR
    myr_token token;
    bool ready, wants_pause, is_admin;
    uint32_t wanted_speed_percent; // 0: has not asked for another
    myr_token_bucket requests, marks;
    myr_awaited_flush awaited_flush;
    uint64_t muted_until_ns;
    bool is_idle;
    uint64_t active_ns, unseat_ns; // the second is 0 until it has been warned

    myr_load_state load_state;
    uint8_t epoch;
    size_t content_sent;
    uint64_t load_by_ns, next_lobby_ns, next_tick_time_ns;
    uint64_t lobby_version; // that it was last sent
    uint32_t choices_sent, pictures_sent;
    myr_recent_loss loss;
} myr_member;

typedef struct {
    uint32_t id;
    char name[MYR_MAX_NAME_BYTES];
    myr_address address;
    uint64_t muted_until_ns;
} myr_former_member;

// As myr_setup_options has them.
typedef struct {
    const char *scenario, *map;
} myr_rotation_step;

typedef struct {
    myr_rotation_step *steps;
    uint32_t count, turn;
} myr_rotation;

// What the present match was made from. A resumed one may not know its seed.
typedef struct {
    char map[MYR_MAX_NAME_BYTES];
    uint64_t seed;
    bool has_seed;
    int64_t started; // of a resumed one, in Unix time
} myr_played;

typedef struct {
    myr_path noted_match;
    myr_match_options options; // of a recovered match
} myr_recovery;

typedef struct {
    myr_recorded_seat holder;
    uint8_t team, bot, role;
    uint8_t last_bot; // which comes back when a scenario opens the seat again
    bool closed;
    bool has_army; // even if nobody takes it
} myr_seat_state;

typedef enum {
    MYR_AWAIT_COUNT,   // --wait-for
    MYR_AWAIT_LOADING, // everyone from the lobby
    MYR_AWAIT_RETURN,  // the players of a resumed match
} myr_awaited;

struct myr_lobby {
    myr_lobby_config config;
    myr_bans *bans;
    myr_listener *listener; // NULL when offline
    myr_passwords passwords;
    uint64_t now_ns; // when this update began

    myr_member members[MYR_MAX_MEMBERS];
    myr_former_member former[MYR_MAX_FORMER_MEMBERS]; // the latest first
    uint32_t former_count;
    uint32_t last_member_id, host_id;
    myr_seat_state seats[MYR_MAX_PLAYERS];
    uint32_t seat_count;
    uint32_t open_seats, least_players; // as the scenario has them
    myr_mode_options mode_options;
    myr_lobby_settings first_settings, settings;
    myr_lobby_settings next_settings; // for the lobby that follows the match
    bool has_next_settings;
    myr_catalog catalog;
    myr_rotation rotation;
    char checked_map[MYR_MAX_NAME_BYTES];
    myr_token_bucket broadcasts;
    myr_writer coded_state; // the lobby as it was last coded
    uint64_t lobby_version;
    bool needs_reset; // somebody has been here since the last one

    myr_phase phase;
    myr_awaited awaited;
    bool start_is_forced, paused_by_vote, paused_by_admin;
    uint32_t speed_percent;
    uint64_t countdown_ends_ns, last_drop_ns;
    myr_match *match;
    myr_played played;
    myr_recovery recovery;
    uint64_t opened_ns;
    uint32_t matches_opened;
    uint64_t flushes_asked;
    myr_awaited_flush console_flush;
    myr_named_save *named_save; // NULL unless one is under way
    myr_writer console_answers; // not yet printed
    bool stops_after_match, plays_one_match, stops_when_unused, has_seated_anyone;
    uint64_t unused_since_ns, unattended_since_ns; // 0 while they are not

    _Atomic bool is_stopping;
    uint64_t disconnect_by_ns; // 0 until the clients are being disconnected
    bool failed;
    myr_error failure;
};

// Every member who is there.
#define MYR_EACH_MEMBER(member, lobby)                                                                       \
    for (myr_member * (member) = (lobby)->members; (member) < (lobby)->members + MYR_MAX_MEMBERS;            \
         (member)++)                                                                                         \
        if ((member)->connection)

static inline uint32_t myr_member_slot(const myr_lobby *lobby, const myr_member *member) {
    return (uint32_t)(member - lobby->members);
}

static inline bool myr_match_is_recovered(const myr_lobby *lobby) {
    return lobby->match->config.options == &lobby->recovery.options;
}

static inline uint64_t myr_ms_after(uint64_t time_ns, uint64_t ms) {
    return time_ns + ms * MYR_NS_PER_MS;
}
