// What every player's player state needs from the units and the events, found in one pass for all of them.
#pragma once

#include "server/stream/alerts.h"

typedef struct {
    uint32_t count;
    int64_t x, y;
} myr_position_sum;

typedef struct {
    myr_position_sum army, selection, groups[MYR_CONTROL_GROUPS];
    int64_t selected_health;
    myr_selection_summary selected; // its kinds and buildings
    myr_group_summary idle_builders;
    myr_id first_idle_builder;
} myr_player_summary;

typedef struct {
    myr_player_summary players[MYR_MAX_PLAYERS];
    myr_alerts alerts[MYR_MAX_PLAYERS]; // by team
} myr_army_summary;

// Also sets the snapshot's horizons.
void myr_army_summary_update(myr_army_summary *army_summary, myr_snapshot *snapshot);
// Fills all of a player state but its buildings.
void myr_army_summary_fill_state(const myr_army_summary *army_summary, const myr_frame *frame, int player,
                                 myr_player_state *player_state);
