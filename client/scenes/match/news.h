// Tells the player what they may have missed: attacks out of sight, stalled factories, defeats.
#pragma once

#include "client/scenes/match/theatre.h"

typedef struct {
    bool began;
    uint32_t last_alert_tick;
    double next_alarm, next_cap_warning;
    uint32_t defeated; // a bit for each player
} myr_news;

// After each refill of the picture.
void myr_news_update(myr_news *news, myr_app *app, const myr_theatre *theatre);
// Of the player in the running match.
const char *myr_player_title(const myr_app *app, const myr_player_state *player_state, uint32_t player);
