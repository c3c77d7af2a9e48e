// Everything that a match starts from, already read and checked.
#pragma once

#include "shared/orders/order.h"
#include "shared/world/frame.h"
#include "shared/world/mode_options.h"

// Saved states hold these numbers: add at the end only. modes/modes.c has a row for each.
typedef enum {
    MYR_SKIRMISH,
    MYR_BRAWL, // units roam, and the dead are replaced anywhere
    MYR_WAR,   // likewise, but replaced in their player's square of a 4 x 4 map
    MYR_SCRIPTED,
    MYR_MODE_COUNT
} myr_mode;

typedef struct {
    myr_point at;
    myr_angle angle;
    uint8_t kind, player;
    uint32_t tag;  // an index into `tags`
    bool has_goal; // starts with a move of its own to `goal`
    myr_point goal;
} myr_placement;

// Applies to the tagged units of every player.
typedef struct {
    uint32_t tick;
    uint32_t target_tag; // for attack and guard
    myr_order order;     // MYR_BY_TAG
} myr_scenario_order;

typedef struct {
    bool taken; // a seat that is not taken has no units, and cannot win
    uint8_t team;
    uint8_t bot;        // myr_bot_level
    uint8_t role;       // myr_seat_role
    bool has_resources; // of its own, in place of the scenario's
    uint32_t resources;
} myr_seat;

typedef struct {
    char name[MYR_MAX_NAME_BYTES]; // of its file, for messages
    char *text;
    myr_mode_options options;
    uint32_t time_limit_seconds; // zero: none
    uint32_t unit_room;          // how many units the pools keep room for, beyond what the players may build
} myr_scenario_script;

typedef struct {
    const myr_map *map; // the map and the definitions must outlive the simulation; the rest is copied
    const myr_defs *defs;
    uint64_t seed;
    bool fog;
    myr_mode mode;
    myr_scenario_script script; // of MYR_SCRIPTED

    uint32_t seat_count;
    uint32_t open_seats, least_players; // only those of the first so many seats play that somebody takes
    myr_seat seats[MYR_MAX_PLAYERS];
    uint32_t unit_cap; // for each player; production stops there
    uint32_t income_percent, starting_resources;

    uint32_t placement_count, order_count, tag_count;
    myr_placement *placements;
    myr_scenario_order *orders; // by tick, then as written
    char **tags;                // the first is ""
} myr_scenario;
