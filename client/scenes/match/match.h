// The state of myr_match_scene.
#pragma once

#include "client/scenes/match/commander.h"
#include "client/scenes/match/notifications.h"

typedef struct {
    myr_session_match *match;
    myr_battle_view battle_view;
    myr_commander commander;
    myr_notifications notifications;
    bool has_picture, camera_placed;
    bool over;       // its result has come
    double ended_at; // when the result came, or the server went back to its lobby without one
    bool result_shown;
    double playing_at; // when the player was last seen undefeated
    myr_result result;

    uint32_t build_page;
    bool chatting, team_chat;
    char chat[MYR_MAX_CHAT_BYTES];
} myr_match_view;

// Whether the player has a seat, is not defeated, and the match goes on.
bool myr_match_is_commanded(const myr_match_view *view);
void myr_match_interface(myr_app *app, void *state, myr_ui *ui);
