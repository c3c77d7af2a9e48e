#include "tests/e2e/window/player.h"

#define VIEW "0,0,6400,3600"

static const char armies[] =
    "{\"map\": {\"width\": 20000, \"height\": 20000}, \"units\": ["
    "{\"player\": 0, \"x\": 2000, \"y\": 1000, \"count\": 4, \"columns\": 2, \"spacing\": 300},"
    "{\"player\": 0, \"x\": 2000, \"y\": 2200, \"type\": \"scout\"},"
    "{\"player\": 1, \"x\": 19000, \"y\": 19000}]}";

// Until the server has confirmed it: for a moment, the count is only predicted.
static void await_selection(uint32_t count) {
    PLAY_UNTIL(match_view()->commander.predicted.until < app->last_frame &&
               player_state()->selection.count == count);
}

Test(controls, selecting_and_groups) {
    join_match(armies, VIEW);
    drag(SDL_BUTTON_LEFT, 2600, 1600, 1700, 700);
    PLAY_UNTIL(player_state()->selection.count == 4);
    tap_with(SDLK_LCTRL, SDLK_3);
    PLAY_UNTIL(player_state()->groups[3].count == 4);

    send_event(KEY(RSHIFT, true));
    click(SDL_BUTTON_LEFT, 2000, 2200);
    send_event(KEY(RSHIFT, false));
    await_selection(5);
    tap(SDLK_ESCAPE);
    await_selection(0);
    click(SDL_BUTTON_LEFT, 2000, 1000);
    click(SDL_BUTTON_LEFT, 2000, 1000);
    await_selection(4);
    tap_with(SDLK_RCTRL, SDLK_a);
    await_selection(5);

    tap(SDLK_3);
    tap(SDLK_3);
    await_selection(4);
    PLAY_UNTIL(fabs(match_view()->battle_view.rig.camera.x - 2150) < 100);
    leave_match();
}

Test(controls, lines_queues_and_the_minimap) {
    join_match(armies, VIEW);
    drag(SDL_BUTTON_LEFT, 2600, 1600, 1700, 700);
    drag(SDL_BUTTON_RIGHT, 3200, 600, 3200, 2100);
    PLAY_UNTIL(units_near(3200, 600, 300) == 1 && units_near(3200, 2100, 300) == 1);

    click(SDL_BUTTON_LEFT, 2000, 2200);
    click(SDL_BUTTON_RIGHT, 4500, 2200);
    send_event(KEY(LSHIFT, true));
    click(SDL_BUTTON_RIGHT, 4500, 1000);
    send_event(KEY(LSHIFT, false));
    PLAY_UNTIL(units_near(4500, 1000, 200) == 1);

    myr_rect minimap = myr_battle_view_minimap_rect(&match_view()->battle_view);
    int x = (int)((MYR_GAP + minimap.x + minimap.width / 4) * app->ui.scale);
    int y = (int)((app->ui.screen.height - MYR_GAP + minimap.y + minimap.height / 4) * app->ui.scale);
    send_event(mouse_event(SDL_BUTTON_RIGHT, x, y, true));
    send_event(mouse_event(SDL_BUTTON_LEFT, x, y, true));
    send_event(mouse_event(SDL_BUTTON_LEFT, x, y, false));
    PLAY_UNTIL(units_near(5000, 5000, 900) == 1);
    cr_assert_float_eq(match_view()->battle_view.rig.camera.y, 5000, 700);
    leave_match();
}

static const myr_building *own_factory(void) {
    int factory = myr_defs_find(match_view()->match->defs, "factory");
    for (uint32_t i = 0; i < player_state()->building_count; i++)
        if (player_state()->buildings[i].kind == factory) return &player_state()->buildings[i];
    return NULL;
}

Test(controls, building_and_producing) {
    join_match(
        "{\"map\": {\"width\": 20000, \"height\": 20000}, \"units\": ["
        "{\"player\": 0, \"x\": 2048, \"y\": 1536, \"type\": \"headquarters\"},"
        "{\"player\": 0, \"x\": 3000, \"y\": 1400, \"type\": \"builder\", \"count\": 3, \"columns\": 1},"
        "{\"player\": 1, \"x\": 19000, \"y\": 19000}]}",
        VIEW);
    PLAY_UNTIL(player_state()->idle_builders.count == 3);
    tap(SDLK_b);
    await_selection(3);
    tap(SDLK_q);
    click(SDL_BUTTON_LEFT, 2048, 1536);
    PLAY_UNTIL(app->toasts.total == 1);
    cr_assert(match_view()->commander.aiming, "a taken site is refused, and the player can try another");
    click(SDL_BUTTON_LEFT, 4000, 1400);
    PLAY_UNTIL(own_factory() && own_factory()->finished);

    click(SDL_BUTTON_LEFT, 4000, 1400);
    await_selection(1);
    tap(SDLK_l);
    tap_with(SDLK_LSHIFT, SDLK_w);
    click(SDL_BUTTON_RIGHT, 5500, 1000);
    PLAY_UNTIL(own_factory()->repeats && own_factory()->queue_length == 5 && own_factory()->rally_count);
    cr_assert_eq(own_factory()->queue[0], myr_defs_find(match_view()->match->defs, "scout"));
    leave_match();
}

Test(controls, rows_of_towers_areas_of_extractors_and_their_plans) {
    join_match(
        "{\"map\": {\"width\": 20000, \"height\": 20000, \"resources\": ["
        "{\"x\": 5632, \"y\": 1024}, {\"x\": 4608, \"y\": 1024}, {\"x\": 1536, \"y\": 1024}]}, \"units\": ["
        "{\"player\": 0, \"x\": 9000, \"y\": 9000, \"type\": \"headquarters\"},"
        "{\"player\": 0, \"x\": 2600, \"y\": 1000, \"type\": \"builder\", \"count\": 3, \"columns\": 1},"
        "{\"player\": 1, \"x\": 19000, \"y\": 19000}]}",
        VIEW);
    const myr_commander *commander = &match_view()->commander;
    PLAY_UNTIL(player_state()->idle_builders.count == 3);
    tap(SDLK_b);
    await_selection(3);
    tap(SDLK_e);
    drag(SDL_BUTTON_LEFT, 4096, 2048, 5800, 2048);
    PLAY_UNTIL(commander->plan_count == 3);
    tap(SDLK_w);
    drag(SDL_BUTTON_LEFT, 6000, 600, 4000, 1500);
    PLAY_UNTIL(commander->plan_count == 2);
    cr_assert_eq(commander->ghosts[0].at.x, 4608 * MYR_PX, "the nearer one comes first");
    tap(SDLK_s);
    PLAY_UNTIL(commander->plan_count == 0);

    click(SDL_BUTTON_RIGHT, 1500, 1050);
    PLAY_UNTIL(player_state()->building_count == 2 && commander->plan_count == 0);
    for (uint32_t i = 0; i < 2; i++)
        cr_assert(player_state()->buildings[i].at.x == 1536 * MYR_PX ||
                  player_state()->buildings[i].at.x > 8000 * MYR_PX);
    leave_match();
}

static SDL_Joystick *pad;

static void press_pad(SDL_GameControllerButton button) {
    for (int down = 1; down >= 0; down--) {
        SDL_JoystickSetVirtualButton(pad, button, (Uint8)down);
        myr_app_step(app);
    }
}

Test(controls, a_gamepad_wins_a_match) {
    join_match("{\"map\": {\"width\": 6400, \"height\": 3600}, \"units\": ["
               "{\"player\": 0, \"x\": 500, \"y\": 1400, \"count\": 6, \"columns\": 2, \"spacing\": 300},"
               "{\"player\": 1, \"x\": 5600, \"y\": 1800}]}",
               VIEW);
    app->settings.edge_scroll = false;
    pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                     SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    cr_assert(pad, "%s", SDL_GetError());
    PLAY_UNTIL(SDL_GameControllerFromInstanceID(SDL_JoystickInstanceID(pad)));
    press_pad(SDL_CONTROLLER_BUTTON_DPAD_UP);
    await_selection(6);

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    PLAY_UNTIL(app->input.x >= on_screen(5600, 1800).x);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 0);
    press_pad(SDL_CONTROLLER_BUTTON_Y);
    press_pad(SDL_CONTROLLER_BUTTON_A);
    PLAY_UNTIL(match_view()->result_shown);
    cr_assert(match_view()->result.outcome.decided && match_view()->result.outcome.winning_team == 0);
    press_pad(SDL_CONTROLLER_BUTTON_B);
    cr_assert(is_showing(&myr_match_scene));
    leave_match();
}
