// The parts of the lobby's scene.
#pragma once

#include <string.h>

#include "client/battle/minimap.h"
#include "client/scenes/scenes.h"
#include "client/ui/dropdown.h"

typedef struct {
    char chat[MYR_MAX_CHAT_BYTES];
    bool team_chat;
    uint32_t first_seat; // of those in view
    myr_dropdown dropdown;
    myr_lobby_choices choices;
    bool lists_games; // in place of the whole lobby
    bool lists_maps;  // in place of the preview
    uint32_t first_game_row, first_map;
    char previewed_map[MYR_MAX_NAME_BYTES];
    myr_minimap *preview; // NULL for a map that only the server has
    uint32_t shown_link;  // among the host's own addresses
} myr_lobby_view;

static inline bool myr_may_change_settings(const myr_online_game *online_game) {
    return online_game->me.is_host && (!online_game->lobby.is_locked || online_game->me.is_admin);
}

static inline const myr_lobby_choice *myr_find_choice(const myr_lobby_choice *choices, uint32_t count,
                                                      const char *name) {
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(choices[i].name, name) == 0) return &choices[i];
    return NULL;
}

// In a running match the host can still kick, free a seat, or hand a dropped player's army to a bot.
void myr_show_lobby_seats(myr_app *app, myr_ui *ui, myr_rect rect, uint32_t *first_seat,
                          myr_dropdown *dropdown);
// Such as two against two, for the host.
void myr_show_presets(myr_online_game *online_game, const myr_lobby_choices *choices, myr_ui *ui,
                      myr_rect row);
void myr_show_lobby_options(myr_app *app, myr_lobby_view *view, myr_ui *ui, myr_rect rect);
void myr_show_games(myr_app *app, myr_lobby_view *view, myr_ui *ui);
// As large as fits. False if the server has sent none.
bool myr_show_scenario_picture(const myr_lobby_choices *choices, const myr_lobby_choice *scenario, myr_ui *ui,
                               myr_rect rect);
