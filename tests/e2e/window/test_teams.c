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

// The enemy's tank drives in from afar, and a far one of theirs stays unseen.
static const char raid[] =
    "{\"map\": {\"width\": 40000, \"height\": 40000}, \"fog\": true, \"units\": ["
    "{\"player\": 0, \"x\": 2048, \"y\": 2048, \"type\": \"headquarters\"},"
    "{\"player\": 0, \"x\": 30000, \"y\": 30000, \"type\": \"radar\"},"
    "{\"player\": 1, \"x\": 33000, \"y\": 30000, \"tag\": \"a\", \"angle\": 180},"
    "{\"player\": 1, \"x\": 39000, \"y\": 1000}],"
    "\"orders\": [{\"tick\": 30, \"tag\": \"a\", \"do\": \"attack-move\", \"x\": 30000, \"y\": 30000}]}";

Test(window_teams, the_whole_map_is_told_of_attacks_and_home_dives_from_it) {
    join_match(raid, VIEW);
    const myr_camera_rig *rig = &match_view()->battle_view.rig;
    tap(SDLK_TAB);
    PLAY_UNTIL(myr_rig_shows_whole_map(rig) && !rig->jumping);
    PLAY_UNTIL(has_said(&app->online_game.feed, "Radar under attack in the south-east"));
    tap(SDLK_HOME);
    PLAY_UNTIL(!rig->jumping && fabs(rig->camera.x - 2048) < 300);
    cr_assert_not(myr_rig_shows_whole_map(rig));
    leave_match();
}

static void resign(void) {
    myr_session_order(app->online_game.session, &(myr_order){.verb = MYR_RESIGN, .selector = MYR_BY_ALL});
}

Test(window_teams, the_tint_of_a_defeat_passes_while_an_ally_fights_on) {
    join_match(allies, VIEW);
    resign();
    PLAY_UNTIL(match_view()->battle_view.view.mood == MYR_MOOD_DEFEAT);
    PLAY_UNTIL(match_view()->battle_view.view.mood == MYR_MOOD_NORMAL);
    cr_assert(player_state()->players[0].defeated && !match_view()->over);
    leave_match();
}

Test(window_teams, after_the_match_the_fog_lifts_and_effects_play_out) {
    join_match(raid, VIEW);
    cr_assert(player_state()->fog && !player_state()->players[1].units);
    resign();
    PLAY_UNTIL(!player_state()->fog && player_state()->players[1].units == 2);
    PLAY_UNTIL(match_view()->battle_view.view.aftermath > 0.5F);
    leave_match();
}
