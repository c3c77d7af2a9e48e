// The menu of a live match or a replay. A match against bots alone pauses behind it; any other goes on.
#include <stdio.h>

#include "client/scenes/match/match.h"

#define ENTRY_HEIGHT 36.0F

typedef struct {
    bool has_paused;
} menu_state;

static void match_menu_enter(myr_app *app, void *state) {
    const myr_match_view *match = myr_scenes_find(&app->scenes, &myr_match_scene);
    const myr_lobby_state *lobby = &app->online_game.lobby;
    bool is_alone = lobby->member_count == 1;
    for (uint32_t seat = 0; seat < lobby->seat_count; seat++)
        is_alone &= lobby->seats[seat].connected || !lobby->seats[seat].held;
    if (!match || match->over || !is_alone || lobby->paused) return;
    ((menu_state *)state)->has_paused = true;
    myr_online_game_ask(&app->online_game, MYR_REQUEST_PAUSE, 0, true);
}

static void match_menu_exit(myr_app *app, void *state) {
    if (((menu_state *)state)->has_paused && app->online_game.lobby.phase >= MYR_PHASE_WAITING)
        myr_online_game_ask(&app->online_game, MYR_REQUEST_PAUSE, 0, false);
}

static void resign(myr_app *app) {
    if (app->online_game.session)
        myr_session_order(app->online_game.session, &(myr_order){.verb = MYR_RESIGN, .selector = MYR_BY_ALL});
    myr_scenes_close(&app->scenes, myr_scenes_find(&app->scenes, &myr_match_menu_scene));
}

static bool entry(myr_ui *ui, myr_rect *column, const char *label, uint32_t look) {
    return myr_ui_button(ui, myr_cut_top(column, ENTRY_HEIGHT, MYR_GAP), label, look);
}

static void show_live_entries(myr_app *app, const myr_match_view *match, myr_ui *ui, myr_rect *column) {
    myr_online_game *online_game = &app->online_game;
    char speed[32];
    snprintf(speed, sizeof speed, "Speed %gx", online_game->lobby.speed_percent / 100.0);
    int step = myr_ui_stepper(ui, myr_cut_top(column, ENTRY_HEIGHT, MYR_GAP), speed,
                              (online_game->me.is_host || myr_match_is_commanded(match)) && !match->over);
    if (step) myr_step_speed(online_game, step);
    if (entry(ui, column, "Players", 0)) myr_scenes_push(&app->scenes, &myr_players_scene);
    if (entry(ui, column, "Resign", myr_enabled_if(myr_match_is_commanded(match))))
        myr_show_dialog(app,
                        (myr_dialog){.title = "Resign?", .action = "Resign", .act = resign, .risky = true},
                        "You lose this match. You can stay to see its end.");
}

static void match_menu_interface(myr_app *app, void *state, myr_ui *ui) {
    const myr_match_view *match = myr_scenes_find(&app->scenes, &myr_match_scene);
    bool can_quit = !app->options.link, saves = match && !match->over && app->online_game.server.process;
    myr_rect column = myr_ui_sheet(
        ui, 340, 94 + (ENTRY_HEIGHT + MYR_GAP) * (float)((match ? 7 : 4) + can_quit + saves), "Menu");
    if (entry(ui, &column, match ? "Back to the match" : "Back to the replay", MYR_PRIMARY) ||
        myr_ui_back(ui) || myr_ui_take(ui, MYR_DO_MENU))
        myr_scenes_close(&app->scenes, state);
    if (match) show_live_entries(app, match, ui, &column);
    if (entry(ui, &column, "Settings", 0)) myr_scenes_push(&app->scenes, &myr_settings_scene);
    if (entry(ui, &column, "Help", 0)) myr_scenes_push(&app->scenes, &myr_help_scene);
    if (saves && entry(ui, &column, "Save as", 0)) myr_scenes_push(&app->scenes, &myr_save_scene);
    if (entry(ui, &column, saves ? "Save and leave" : "Leave", 0)) myr_app_leave(app);
    if (can_quit && entry(ui, &column, "Quit", 0)) myr_app_quit(app);
}

const myr_scene_kind myr_match_menu_scene = {.state_size = sizeof(menu_state),
                                             .enter = match_menu_enter,
                                             .exit = match_menu_exit,
                                             .interface = match_menu_interface};
