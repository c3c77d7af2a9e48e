// What a mode asks of the players: its objectives, scores and timers. A script sets them, and windows,
// replays, programs and bots read them.
#pragma once

#include "shared/map/map.h"
#include "shared/world/economy.h"

#define MYR_NOBODY (-1) // in place of a player

typedef struct {
    char name[MYR_MAX_LABEL_BYTES];          // empty: this place in the list is free
    char text[MYR_MAX_OBJECTIVE_TEXT_BYTES]; // a line for the panel; may be empty
    int8_t player;                           // the only one who is told of it, or MYR_NOBODY for all
    bool done;

    bool has_place;
    uint16_t region; // one more than its index among the map's, or zero for a disc
    myr_point at;
    myr_fixed radius;

    bool hold; // it is worth having an army there
    int8_t holder, claimant;
    uint8_t percent; // of the claim, or of the task

    // Its holder gets reinforcements there, and says where they go. Only their team is told where that is.
    bool reinforces, has_rally;
    myr_point rally;
} myr_objective;

typedef struct {
    char name[MYR_MAX_LABEL_BYTES]; // empty: it is not running
    uint32_t end_tick;
} myr_timer;

typedef struct {
    uint16_t scoring_teams; // a bit for each that has a score
    uint32_t goal;          // the score that wins, or zero
    int32_t of_team[MYR_MAX_PLAYERS];
} myr_scores;

typedef struct {
    myr_scores scores;
    myr_timer timers[MYR_MAX_TIMERS];
    uint32_t count; // never falls, so an objective keeps its index
    myr_objective list[MYR_MAX_OBJECTIVES];
} myr_objectives;

// Those that exist.
#define MYR_FOR_OBJECTIVES(objective, objectives)                                                            \
    for (const myr_objective *(objective) = (objectives)->list;                                              \
         (objective) < (objectives)->list + (objectives)->count; (objective)++)                              \
        if ((objective)->name[0])

bool myr_objectives_are_empty(const myr_objectives *objectives);
// NULL for a disc, and for a region that the map lacks.
const myr_region *myr_objective_region(const myr_objective *objective, const myr_map *map);
// Takes out what a player may not know.
void myr_objectives_hide(myr_objectives *objectives, int player, const myr_player *players);

// The coding of saved states and match files. Reading checks every value.
void myr_objectives_write(const myr_objectives *objectives, myr_writer *writer);
bool myr_objectives_read(myr_objectives *objectives, myr_reader *reader, const myr_map *map);
