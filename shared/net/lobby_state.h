// Who is on a server and what they are playing: the state that every client is shown, before and in a match.
#pragma once

#include "shared/base/bytes.h"
#include "shared/base/limits.h"
#include "shared/stream/player_state.h"
#include "shared/world/mode_options.h"
#include "shared/world/thumbnail.h"

#define MYR_MAX_MEMBERS (MYR_MAX_PLAYERS + MYR_MAX_SPECTATORS)
#define MYR_ANY_SEAT (-2) // when asking: the first free seat, or else none
#define MYR_NORMAL_SPEED 100
#define MYR_SLOWEST_SPEED 50
#define MYR_FASTEST_SPEED 400

typedef enum {
    MYR_PHASE_LOBBY,
    MYR_PHASE_COUNTDOWN,
    MYR_PHASE_WAITING, // the match exists, and waits for clients to join, load or come back
    MYR_PHASE_PLAYING, // paused or not
    MYR_PHASE_COUNT
} myr_phase;

// What the host chooses for the next match.
typedef struct {
    char scenario[MYR_MAX_NAME_BYTES];
    char map[MYR_MAX_NAME_BYTES]; // empty: the scenario's own
    uint32_t units;               // of a workload or a mode; 0: its default
    uint64_t seed;
    uint32_t income_percent, unit_cap; // 0: the scenario's own
    uint8_t fog;                       // 0: as the scenario has it; 1: on; 2: off
    bool allow_spectators;             // even in a fogged match between people
    myr_option_choices choices;        // for the scenario's options
} myr_lobby_settings;

typedef struct {
    char name[MYR_MAX_NAME_BYTES]; // of its holder, who may be away; empty if there is none
    uint8_t team;
    uint8_t bot;    // myr_bot_level
    uint8_t role;   // myr_seat_role; a seat with one is closed too
    bool held;      // only its token takes it
    bool connected; // its holder is here
    bool closed;    // takes no part in the running match
    bool has_army;  // even if nobody takes it
} myr_lobby_seat;

typedef struct {
    uint32_t id; // never 0
    char name[MYR_MAX_NAME_BYTES];
    int8_t seat; // or MYR_SPECTATOR
    bool ready, loaded, wants_pause;
    bool is_host;  // runs the lobby
    bool is_admin; // gave the admin password
} myr_lobby_member;

typedef struct {
    uint8_t phase; // myr_phase
    uint8_t countdown_seconds;
    bool paused;
    uint16_t speed_percent;
    myr_lobby_settings settings;
    myr_mode_options mode_options; // that the scenario offers, with the settings' choices made
    uint32_t seat_count, member_count;
    myr_lobby_seat seats[MYR_MAX_PLAYERS];
    myr_lobby_member members[MYR_MAX_MEMBERS]; // in the order that they came
    char server_name[MYR_MAX_NAME_BYTES];
    char description[MYR_MAX_DESCRIPTION_BYTES]; // of the map, or else of the scenario
    bool is_locked;                              // only an admin changes the settings, the bots or the speed
} myr_lobby_state;

typedef struct {
    char name[MYR_MAX_NAME_BYTES], description[MYR_MAX_DESCRIPTION_BYTES];
    uint32_t seats; // 0: the map decides
    bool sized;     // takes `units`
    bool is_workload;
} myr_lobby_choice;

// What a host can name in the settings.
typedef struct {
    uint32_t scenario_count, map_count;
    myr_lobby_choice scenarios[MYR_MAX_LOBBY_CHOICES], maps[MYR_MAX_LOBBY_CHOICES];
    myr_thumbnail pictures[MYR_MAX_LOBBY_PICTURES]; // of the first scenarios
} myr_lobby_choices;

#define MYR_CHOICES_PER_PAGE 32

// One message's part of both lists, from `first` on.
typedef struct {
    uint32_t first, scenario_count, map_count;
    myr_lobby_choice scenarios[MYR_CHOICES_PER_PAGE], maps[MYR_CHOICES_PER_PAGE];
} myr_choices_page;

// The lists then end with the page.
void myr_lobby_choices_add_page(myr_lobby_choices *choices, const myr_choices_page *page);

// A ping, which has one point, or a line that a player has drawn on the map.
typedef struct {
    int8_t seat; // of its author, which the server fills in
    uint32_t count;
    myr_point points[MYR_MAX_MARK_POINTS];
} myr_mark;

// Resigning is an order (MYR_RESIGN), since it changes the match.
typedef enum {
    MYR_REQUEST_CHAT,      // `text`, to all
    MYR_REQUEST_TEAM_CHAT, // `text`
    MYR_REQUEST_NAME,      // `text`
    MYR_REQUEST_SEAT,      // move to `seat`, which may be MYR_SPECTATOR or MYR_ANY_SEAT
    MYR_REQUEST_TEAM,      // put `seat` in team `number`; others' seats are the host's to change
    MYR_REQUEST_READY,     // `number`: 1 or 0. The countdown begins when all players are ready
    MYR_REQUEST_PAUSE,     // `number`: 1 votes for a pause, 0 for going on. Most of the players decide
    MYR_REQUEST_LOGIN,     // `text`: the admin password
    MYR_REQUEST_COMMAND,   // `text`: an admin command, answered by notices
    // The host's alone.
    MYR_REQUEST_SETTINGS, // `settings`
    MYR_REQUEST_BOT,   // give `seat` to a bot of level `number`, or 0 to none. In a match: a dropped player's
    MYR_REQUEST_START, // without waiting for all to be ready, or to come back
    MYR_REQUEST_SPEED, // `number`, in percent. In a match: any player's, and all must ask for the same
    MYR_REQUEST_KICK,  // the member whose id is `number`, for the reason `text`. In a match, only an admin
                       // kicks a player
    MYR_REQUEST_FREE_SEAT, // `seat`: its token stops counting
    MYR_REQUEST_PRESET,    // `number` teams with `seat` seats each. Bots fill those that are empty
    // Anyone's.
    MYR_REQUEST_MARK, // `mark`, for the team
    MYR_REQUEST_COUNT
} myr_request_type;

typedef struct {
    uint8_t type; // myr_request_type
    int8_t seat;
    uint32_t number;
    char text[MYR_MAX_CHAT_BYTES];
    myr_lobby_settings settings;
    myr_mark mark;
} myr_request;

// NULL if nobody has that id.
const myr_lobby_member *myr_lobby_state_find(const myr_lobby_state *lobby, uint32_t id);
// Its holder's name, "Normal bot" and the like, or NULL for an empty seat.
const char *myr_seat_title(const char *name, uint8_t bot_level);
// "Script" or "Neutral", and NULL for an ordinary seat.
const char *myr_role_title(uint8_t role);
// Such as "lobby" or "playing".
const char *myr_phase_name(myr_phase phase);

// Readers check every value, and leave failure in the reader.
void myr_lobby_state_write(const myr_lobby_state *lobby, myr_writer *writer);
void myr_lobby_state_read(myr_lobby_state *lobby, myr_reader *reader);
void myr_choices_page_write(const myr_choices_page *page, myr_writer *writer);
void myr_choices_page_read(myr_choices_page *page, myr_reader *reader);
void myr_mark_write(const myr_mark *mark, myr_writer *writer);
void myr_mark_read(myr_mark *mark, myr_reader *reader);
void myr_request_write(const myr_request *request, myr_writer *writer);
void myr_request_read(myr_request *request, myr_reader *reader);
