// Playing in a pause and in a team, and what the window is told of its orders.
#include "tests/e2e/window/player.h"

#define VIEW "0,0,6400,3600"

static const char allies[] =
    "{\"map\": {\"width\": 20000, \"height\": 20000}, \"fog\": true, \"resources\": 900, \"units\": ["
    "{\"player\": 0, \"x\": 2000, \"y\": 1000, \"count\": 4, \"columns\": 2, \"spacing\": 300},"
    "{\"player\": 0, \"x\": 4096, \"y\": 1280, \"type\": \"factory\"},"
    "{\"player\": 1, \"x\": 19000, \"y\": 1000}, {\"player\": 2, \"x\": 19000, \"y\": 19000}],"
    "\"seats\": [{\"player\": 1, \"team\": 0}]}";

static bool is_confirmed(uint32_t selected) {
    return match_view()->commander.predicted.until < app->last_frame &&
           player_state()->selection.count == selected;
}

static void click_on_panel(float x, float y) {
    for (int down = 1; down >= 0; down--)
        send_event(mouse_event(SDL_BUTTON_LEFT, (int)(x * app->ui.scale), (int)(y * app->ui.scale), down));
}

Test(window_teams, a_pause_shows_selections_and_production) {
    join_match(allies, VIEW);
    tap(SDLK_F9);
    PLAY_UNTIL(app->online_game.lobby.paused);
    tap_with(SDLK_LCTRL, SDLK_a);
    PLAY_UNTIL(is_confirmed(4));
    click(SDL_BUTTON_LEFT, 4096, 1280);
    PLAY_UNTIL(is_confirmed(1));
    tap(SDLK_q);
    tap(SDLK_q);
    PLAY_UNTIL(player_state()->buildings[0].queue_length == 2);
    cr_assert(app->online_game.lobby.paused);
    tap(SDLK_F9);
    PLAY_UNTIL(player_state()->buildings[0].work_done > 0);
    tap(SDLK_s);
    PLAY_UNTIL(player_state()->buildings[0].queue_length == 0);
    leave_match();
}

Test(window_teams, a_queue_shows_again_after_reselecting) {
    join_match(allies, VIEW);
    tap_with(SDLK_LCTRL, SDLK_a);
    PLAY_UNTIL(is_confirmed(4));
    tap(SDLK_p);
    click(SDL_BUTTON_LEFT, 2000, 2200);
    tap(SDLK_ESCAPE);
    const myr_battle_params *view = &match_view()->battle_view.view;
    PLAY_UNTIL(is_confirmed(0) && !match_view()->commander.order_line_count);
    tap_with(SDLK_LCTRL, SDLK_a);
    PLAY_UNTIL(view->line_count == 2 && view->lines[1].verb == MYR_PATROL);
    leave_match();
}

Test(window_teams, a_curve_is_previewed_and_followed) {
    join_match(allies, VIEW);
    tap_with(SDLK_LCTRL, SDLK_a);
    PLAY_UNTIL(is_confirmed(4));
    const myr_vec way[] = {on_screen(1500, 600), on_screen(3000, 600), on_screen(3000, 2100),
                           on_screen(1500, 2100)};
    send_event(mouse_event(SDL_BUTTON_RIGHT, (int)way[0].x, (int)way[0].y, true));
    for (size_t i = 1; i < MYR_COUNT_OF(way); i++) {
        send_event(motion_event((int)way[i].x, (int)way[i].y));
        myr_app_step(app);
    }
    PLAY_UNTIL(match_view()->battle_view.view.place_count == 4);
    send_event(mouse_event(SDL_BUTTON_RIGHT, (int)way[3].x, (int)way[3].y, false));
    PLAY_UNTIL(units_near(3000, 600, 250) == 1 && units_near(3000, 2100, 250) == 1 &&
               units_near(1500, 2100, 250) == 1);
    leave_match();
}

Test(window_teams, marks_gifts_colours_and_bookmarks) {
    join_match(allies, VIEW);
    PLAY_UNTIL(player_state()->players[1].units == 1);
    cr_assert(!player_state()->players[2].units && !player_state()->players[2].resources,
              "the enemy's are secret");
    tap(SDLK_o);
    drag(SDL_BUTTON_LEFT, 2000, 2000, 4000, 2000);
    PLAY_UNTIL(app->online_game.mark_count == 1);
    cr_assert_eq(app->online_game.marks[0].mark.count, 2);

    tap_with(SDLK_LSHIFT, SDLK_F4);
    PLAY_UNTIL(myr_player_paint(1) == MYR_ALLY_PAINT && myr_player_paint(2) == MYR_ENEMY_PAINT);
    const myr_camera_rig *rig = &match_view()->battle_view.rig;
    tap_with(SDLK_LCTRL, SDLK_F2);
    tap(SDLK_TAB);
    PLAY_UNTIL(myr_rig_shows_whole_map(rig) && !rig->jumping);
    cr_assert_geq(on_screen(0, 0).x, MYR_MINIMAP_SIDE * app->ui.scale, "the panels leave the map clear");
    tap_with(SDLK_LSHIFT, SDLK_F2);
    PLAY_UNTIL(fabs(rig->camera.x - 3200) < 1);

    tap_with(SDLK_LCTRL, SDLK_a);
    PLAY_UNTIL(is_confirmed(4));
    tap(SDLK_F7);
    float right = app->ui.screen.width / 2 + 430, ally_row = 175;
    click_on_panel(right - 140, ally_row);
    PLAY_UNTIL(player_state()->players[1].resources == 1000 * MYR_RESOURCE);
    click_on_panel(right - 40, ally_row);
    PLAY_UNTIL(player_state()->players[1].units == 5 && units_near(2150, 1150, 900) == 0);
    leave_match();
}
