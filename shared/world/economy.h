// What players own beside their units.
#pragma once

#include "shared/base/limits.h"
#include "shared/world/units.h"

#define MYR_RESOURCE 1000 // one unit of a definition's cost or income

typedef enum {
    MYR_WORKING,
    MYR_WAITING_FOR_RESOURCES,
    MYR_WAITING_FOR_ROOM, // under the unit cap
    MYR_WAITING_FOR_EXIT, // units crowd every side of the factory
    MYR_WAITING_FOR_PREREQUISITE,
    MYR_WAITING_COUNT
} myr_waiting;

// A frame lists these in the order of their ids.
// A destroyed building keeps its record until every team that knew of it has seen the empty site.
typedef struct {
    myr_id id;
    myr_point at;
    uint8_t kind, player;
    bool standing, finished;
    myr_team_mask known_to;
    myr_team_mask seen_unfinished;   // teams that know it only as a site, though it has been finished since
    uint32_t work_done, work_needed; // on the building itself, then on the head of its queue
    uint8_t waiting;                 // myr_waiting
    uint8_t undelivered;             // units of a finished squad that wait for room
    bool repeats, has_priority;      // with priority, it is paid before its owner's other jobs
    uint8_t output_group;            // its squads join the group of this key, 1 to 10; 0: none
    uint8_t rally_count;
    myr_point rallies[MYR_MAX_RALLY_POINTS]; // its squads go to each in turn
    uint8_t queue_length, queue[MYR_MAX_PRODUCTION_QUEUE];
} myr_building;

// Saved states and match files store these numbers. No client can take a seat but an ordinary one.
typedef enum {
    MYR_ORDINARY_SEAT,
    MYR_SCRIPT_SEAT,
    MYR_NEUTRAL_SEAT, // turrets leave its units alone, and it neither fires, wins nor loses
    MYR_SEAT_ROLES
} myr_seat_role;
// "player", "script" and "neutral", then NULL.
extern const char *const myr_seat_role_names[];

typedef struct {
    uint8_t team;
    uint8_t role;             // myr_seat_role
    bool defeated, has_vital; // has_vital: started with a unit whose loss ends their game
    uint8_t bot;              // myr_bot_level
    uint32_t units, vital_units, unit_cap;
    int64_t resources, income_per_second, earned; // in 1/MYR_RESOURCE
    uint64_t built, lost, kills;                  // kills: of enemies that died in the team's sight

    // Of the last tick, and no part of the state.
    int64_t spending_per_second;
    uint8_t slowed_percent; // how much of the work on offer went undone for lack of resources
} myr_player;

typedef enum { MYR_NO_BOT, MYR_EASY_BOT, MYR_NORMAL_BOT, MYR_HARD_BOT, MYR_RUSH_BOT } myr_bot_level;
