// Tells the player what they may have missed: attacks out of sight, stalled factories, defeats.
#pragma once

#include "client/scenes/match/battle_view.h"

typedef struct {
    bool began;
    uint32_t last_alert_tick;
    double next_alarm, next_ally_alarm, next_cap_warning;
    myr_point latest_place; // of an alert or an ally's mark
    bool has_latest_place;
    uint32_t seen_marks;
    uint32_t defeated; // a bit for each player
} myr_notifications;

// After each refill of the picture.
void myr_notifications_update(myr_notifications *notifications, myr_app *app,
                              const myr_battle_view *battle_view);
// Of the player in the running match.
const char *myr_player_title(const myr_app *app, const myr_player_state *player_state, uint32_t player);
// Whether resources heap up faster than the player spends them.
bool myr_has_unspent_pile(const myr_player *player);
