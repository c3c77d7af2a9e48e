// What a player is told beside the units on the screen.
#pragma once

#include "shared/world/economy.h"
#include "shared/world/objectives.h"
#include "shared/world/order_report.h"
#include "shared/world/radar.h"

#define MYR_SPECTATOR (-1)
#define MYR_RECENT_ALERTS 8
#define MYR_SAMPLED_LOSSES 16
#define MYR_LISTED_BUILDINGS 16

typedef struct {
    uint32_t count;
    myr_point centre;
} myr_group_summary;

typedef struct {
    uint32_t count, count_of_kind[MYR_MAX_KINDS];
    float health; // the share of full health that is left, 0 to 1
    myr_point centre;
    myr_id buildings[MYR_LISTED_BUILDINGS]; // the selected ones with the lowest ids, rising
    uint32_t building_count;
} myr_selection_summary;

// Something of the team's was hit here. Each player's alerts are spaced out in time and place.
typedef struct {
    uint32_t tick;
    myr_point at;
    uint8_t kind, player; // of the victim
    uint32_t units_near;  // of the same player: the size of the front
} myr_alert;

// Where the team has lately seen units die. From afar, a client is told of no single deaths.
typedef struct {
    uint32_t tick, count;
    myr_point places[MYR_SAMPLED_LOSSES]; // a fair sample, or all of them if they are fewer
} myr_losses;

typedef struct {
    int player; // whose player state this is, or MYR_SPECTATOR
    bool fog;   // false for a spectator

    // `team`, `role`, `defeated` and `bot` are filled for all; the rest for the team, and for all in a
    // spectator's. Without fog, so are everyone's units, kills and losses.
    uint32_t player_count;
    myr_player players[MYR_MAX_PLAYERS];

    myr_selection_summary selection;
    myr_group_summary groups[MYR_CONTROL_GROUPS];
    myr_order_report orders;
    myr_group_summary army;          // all of the player's units
    myr_group_summary idle_builders; // its centre is where one of them stands

    // The player's own in full. Of the others, as last seen: id, at, kind, player, finished, and the progress
    // of an ally's site. Draw one dimmed if the picture's units lack its id.
    myr_building *buildings;
    uint32_t building_count;

    myr_alert alerts[MYR_RECENT_ALERTS]; // the newest first
    uint32_t alert_count;
    myr_losses losses;

    myr_objectives objectives;
    myr_radar_contacts radar; // its parts arrive one by one, so there may be zeros between them
} myr_player_state;
