#include <signal.h>
#include <utime.h>

#include "tests/e2e/window/player.h"

#include "shared/base/file.h"
#include "shared/matchfile/match_folder.h"

Test(scenes, from_a_password_through_the_lobby_to_the_result_and_back) {
    myr_join_options join_options = {0};
    myr_process server = MYR_START_SERVER(join_options.address, "--scenario", "idle", "--units", "20",
                                          "--bots", "1", "--password", "sesame", "--no-record");
    open_window("overview");
    myr_online_game_join(app, &join_options);
    PLAY_UNTIL(!app->online_game.active);
    cr_assert_eq(app->online_game.status.ending, MYR_ENDED_WRONG_PASSWORD);
    type_line("sesame");
    PLAY_UNTIL(is_showing(&myr_lobby_scene) && app->online_game.me.is_host);
    cr_assert_str_eq(app->settings.recent_servers[0], join_options.address);
    type_line("hello");
    PLAY_UNTIL(has_said(&app->online_game.feed, ": hello"));
    tap(SDLK_RETURN);
    PLAY_UNTIL(match_view() && player_state()->army.count &&
               app->online_game.lobby.phase == MYR_PHASE_PLAYING);

    tap(SDLK_PAUSE);
    PLAY_UNTIL(match_view()->battle_view.view.mood == MYR_MOOD_PAUSED);
    tap(SDLK_RETURN);
    tap(SDLK_F10);
    type_line("gg");
    PLAY_UNTIL(has_said(&app->online_game.feed, ": gg"));
    cr_assert(is_showing(&myr_match_scene), "the chat keeps keys from the game");
    tap(SDLK_PAUSE);

    myr_session_order(app->online_game.session, &(myr_order){.verb = MYR_RESIGN, .selector = MYR_BY_ALL});
    PLAY_UNTIL(match_view()->result_shown);
    cr_assert_eq(match_view()->result.outcome.winning_team, 1);
    tap(SDLK_RETURN);
    PLAY_UNTIL(is_showing(&myr_lobby_scene));
    myr_process_stop(&server, SIGTERM);
    PLAY_UNTIL(!app->online_game.active);
    tap(SDLK_ESCAPE);
    PLAY_UNTIL(is_showing(&myr_menu_scene));
    close_window();
}

Test(scenes, it_reconnects_to_a_resumed_server_and_offers_rejoin_after_that) {
    myr_join_options join_options = {0};
    myr_process server = MYR_START_SERVER(join_options.address, "--scenario", "idle", "--units", "20",
                                          "--wait-for", "1", "--record", "kept.myriad");
    open_window("overview");
    myr_online_game_join(app, &join_options);
    PLAY_UNTIL(match_view() && match_view()->battle_view.picture.tick > 2 * MYR_TICK_HZ);
    myr_process_stop(&server, SIGKILL);
    PLAY_UNTIL(app->online_game.status.state == MYR_SESSION_RECONNECTING &&
               match_view()->battle_view.view.mood == MYR_MOOD_PAUSED);
    server = MYR_START("myriad-server", "--bind", "127.0.0.1", "--port",
                       strchr(join_options.address, ':') + 1, "--resume", "kept.myriad");
    PLAY_UNTIL(app->online_game.status.state == MYR_SESSION_PLAYING);
    tap_with(SDLK_LCTRL, SDLK_a);
    PLAY_UNTIL(player_state()->selection.count == 10);

    myr_session_abandon(app->online_game.session);
    app->online_game.session = NULL;
    close_window();
    open_window("overview");
    tap(SDLK_RETURN);
    PLAY_UNTIL(app->online_game.active);
    cr_assert_str_eq(app->online_game.join_options.address, join_options.address);
    PLAY_UNTIL(match_view() && player_state()->army.count == 10);
    cr_assert_eq(match_view()->match->seat, 0);
    close_window();
    myr_process_stop(&server, SIGTERM);
}

Test(scenes, a_host_with_a_guest_is_asked_before_the_window_closes) {
    open_window("overview");
    myr_online_game_host(app, &(myr_join_options){0}, &(myr_hosting){0});
    PLAY_UNTIL(is_showing(&myr_lobby_scene));
    myr_process guest = MYR_START("myriad-bot", app->online_game.join_options.address, "--stdio");
    PLAY_UNTIL(myr_online_game_has_guests(&app->online_game));
    send_event((SDL_Event){.type = SDL_QUIT});
    PLAY_UNTIL(!is_showing(&myr_lobby_scene));
    tap(SDLK_RETURN);
    tap(SDLK_ESCAPE);
    PLAY_UNTIL(is_showing(&myr_lobby_scene));
    cr_assert(!app->quitting && myr_online_game_has_guests(&app->online_game));
    myr_process_stop(&guest, SIGTERM);
    close_window();
}

Test(scenes, a_preset_chooses_a_map_with_room_for_it) {
    open_window("overview");
    myr_online_game_host(app, &(myr_join_options){0}, &(myr_hosting){.flags = {"--map", "duel"}});
    PLAY_UNTIL(is_showing(&myr_lobby_scene) && app->online_game.lobby.seat_count == 2);
    // Until the window has the list of maps, the button is off.
    PLAY_UNTIL((click_on_panel(app->ui.screen.width / 2 - 295, app->ui.screen.height / 2 - 225),
                app->online_game.lobby.seat_count == 4));
    const myr_lobby_seat *seats = app->online_game.lobby.seats;
    PLAY_UNTIL(seats[1].bot && seats[2].bot && seats[3].bot);
    cr_assert_eq((seats[1].team == seats[0].team) + (seats[2].team == seats[0].team) +
                     (seats[3].team == seats[0].team),
                 1);
    close_window();
}

static void host_idle_match(void) {
    myr_online_game_host(app, &(myr_join_options){0},
                         &(myr_hosting){.flags = {"--scenario", "idle", "--units", "20", "--bots", "1"},
                                        .start_at_once = true});
    PLAY_UNTIL(match_view() && player_state()->army.count &&
               app->online_game.lobby.phase == MYR_PHASE_PLAYING);
}

Test(scenes, load_goes_on_with_a_match_that_was_left) {
    open_window("overview");
    host_idle_match();
    tap_with(SDLK_LCTRL, SDLK_a);
    tap_with(SDLK_LCTRL, SDLK_7);
    PLAY_UNTIL(player_state()->groups[7].count == 10);
    myr_app_leave(app);
    myr_scenes_push(&app->scenes, &myr_load_scene);
    tap(SDLK_RETURN);
    PLAY_UNTIL(match_view() && player_state()->groups[7].count == 10 &&
               app->online_game.lobby.phase == MYR_PHASE_PLAYING);
    close_window();
}

Test(scenes, the_menu_pauses_a_match_against_bots_and_only_fields_take_text) {
    open_window("overview");
    host_idle_match();
    PLAY_UNTIL(!SDL_IsTextInputActive());
    tap(SDLK_F10);
    PLAY_UNTIL(app->online_game.lobby.paused);
    tap(SDLK_ESCAPE);
    PLAY_UNTIL(!app->online_game.lobby.paused && !SDL_IsTextInputActive());
    tap(SDLK_RETURN);
    cr_assert(SDL_IsTextInputActive(), "before the next frame, or the first letters would be lost");
    close_window();
}

Test(scenes, a_named_save_loads_paused_and_stays_as_it_was) {
    open_window("overview");
    host_idle_match();
    myr_scenes_push(&app->scenes, &myr_save_scene);
    type_line("before the push");
    PLAY_UNTIL(has_said(&app->online_game.feed, "Saved as before the push"));
    myr_app_leave(app);
    myr_path path = myr_user_path(MYR_USER_DATA, "matches/before the push.myriad");
    myr_file before, after;
    myr_error error;
    cr_assert(myr_file_read(path.text, 1 << 24, &before, &error) &&
              utime(path.text, &(struct utimbuf){.modtime = time(NULL) + 9}) == 0);

    myr_scenes_push(&app->scenes, &myr_load_scene);
    tap(SDLK_RETURN);
    PLAY_UNTIL(match_view() && player_state()->army.count == 10 && app->online_game.lobby.paused);
    double loaded_at = match_view()->battle_view.picture.tick;
    tap(SDLK_PAUSE);
    PLAY_UNTIL(match_view()->battle_view.picture.tick > loaded_at + 10);
    close_window();
    cr_assert(myr_file_read(path.text, 1 << 24, &after, &error) && after.size == before.size);
    cr_assert_arr_eq(after.data, before.data, before.size);
    myr_match_list list = myr_match_folder_list(NULL);
    cr_assert_eq(list.count, 3, "the first match, the save, and what was played on from it");
    myr_match_list_free(&list);
    free(before.data);
    free(after.data);
}

Test(scenes, a_mistyped_address_leads_back_to_the_form) {
    open_window("overview");
    myr_scenes_push(&app->scenes, &myr_join_scene);
    type_line("127.0.0.1:99999");
    PLAY_UNTIL(app->exit_status == MYR_EXIT_BAD_INPUT);
    tap(SDLK_ESCAPE);
    PLAY_UNTIL(is_showing(&myr_join_scene));
    cr_assert_str_eq(app->ui.focus, "127.0.0.1:99999");
    close_window();
}

Test(scenes, the_console_binds_and_sets_for_good) {
    open_window("overview");
    tap(SDLK_F2);
    type_line("bind stop Alt+K");
    type_line("bind pan-up W");
    type_line("set volume 15");
    type_line("set volume 500");
    type_line("kick someone");
    PLAY_UNTIL(has_said(&app->console, "needs a server"));
    cr_assert(has_said(&app->console, "S, Pad:RightShoulder, Alt+K"));
    cr_assert(has_said(&app->console, "W was taken from \"Build panel slot 2\""));
    close_window();

    myr_settings saved;
    myr_error error;
    cr_assert(myr_settings_load(&saved, myr_user_path(MYR_USER_CONFIG, MYR_SETTINGS_FILE).text, &error));
    cr_assert(saved.volume_percent == 15 && myr_binds_count(&saved.binds, MYR_DO_STOP) == 3);
}

Test(scenes, broken_settings_are_reported_and_left_alone) {
    myr_scratch();
    myr_path path;
    myr_error error;
    cr_assert(myr_user_path_prepare(MYR_USER_CONFIG, MYR_SETTINGS_FILE, &path, &error));
    FILE *file = fopen(path.text, "w");
    cr_assert(file && fputs("{\"volum\": 5}", file) >= 0 && fclose(file) == 0);
    open_window("overview");
    cr_assert(has_said(&app->toasts, "volum"));
    tap(SDLK_F2);
    type_line("set volume 15");
    PLAY_UNTIL(app->settings.volume_percent == 15);
    close_window();
    char *kept = myr_scratch_read(path.text);
    cr_assert_str_eq(kept, "{\"volum\": 5}");
    free(kept);
}
