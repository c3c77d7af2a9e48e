#include <string.h>

#include "shared/base/file.h"
#include "shared/base/random.h"
#include "tests/e2e/net/rig.h"

TestSuite(joining, .fini = rig_clean_up);

Test(joining, a_bad_address_token_or_password_is_refused_before_any_call) {
    char too_long[MYR_MAX_PASSWORD_BYTES + 1] = {0};
    memset(too_long, 'p', MYR_MAX_PASSWORD_BYTES);
    const myr_session_config bad[] = {{.address = ""},
                                      {.address = "localhost:0"},
                                      {.address = "localhost:65536"},
                                      {.address = "[::1]:5"},
                                      {.address = "../x"},
                                      {.address = "localhost", .token = "12zz"},
                                      {.address = "localhost", .password = too_long}};
    for (size_t i = 0; i < MYR_COUNT_OF(bad); i++)
        cr_assert_null(myr_session_open(&bad[i], &(myr_error){0}), "case %zu", i);
}

Test(joining, each_refusal_gives_its_reason) {
    rig_serve((myr_server_config){IDLE_MATCH, .lobby.skip_lobby = true, .lobby.password = "sesame",
                                  .lobby.admin_password = "root"});
    rig_join((myr_session_config){.password = "sesame", .wants_seat = true, .seat = 1});
    cr_assert_eq(rig_expect_refusal((myr_session_config){.password = "Sesame"}, "wrong password"),
                 MYR_ENDED_WRONG_PASSWORD);
    rig_expect_refusal((myr_session_config){0}, "needs a password");
    rig_expect_refusal((myr_session_config){.password = "sesame", .admin_password = "sesame"},
                       "wrong admin password");
    rig_expect_refusal((myr_session_config){.password = "sesame", .wants_seat = true, .seat = 1},
                       "seat is taken");
    rig_expect_refusal((myr_session_config){.password = "sesame", .wants_seat = true, .seat = 2},
                       "no such seat");
    rig_expect_refusal(
        (myr_session_config){.password = "sesame", .token = "00112233445566778899aabbccddeeff"},
        "token fits no seat");
}

Test(joining, sixteen_players_and_all_spectators_fit_and_a_token_still_gets_in) {
    rig_serve((myr_server_config){.setup = {.scenario = "war", .units = 64}, .lobby.allow_spectators = true});
    myr_session *first = rig_join((myr_session_config){.no_files = true});
    for (int i = 1; i < MYR_MAX_MEMBERS; i++) rig_open((myr_session_config){.no_files = true});
    MYR_EVENTUALLY(rig_lobby(first)->member_count == MYR_MAX_MEMBERS);
    rig_expect_refusal((myr_session_config){0}, "full");
    myr_session_status status = STATUS(first);
    cr_assert_eq(STATUS(rig_join((myr_session_config){.token = status.token})).seat, 0);
}

Test(joining, a_token_takes_its_seat_back_from_a_live_connection_and_after_leaving) {
    rig_serve((myr_server_config){IDLE_MATCH, .lobby.skip_lobby = true});
    myr_session *old = rig_join(
        (myr_session_config){.name = "Ada", .wants_seat = true, .seat = 1, .reconnect_seconds = 100});
    myr_session_status was = STATUS(old);
    myr_session *back = rig_join((myr_session_config){.token = was.token});
    rig_await(old, MYR_EVENT_ENDED, "took the seat");
    cr_assert(STATUS(back).seat == 1 && rig_self(back)->is_host);
    cr_assert_str_eq(rig_self(back)->name, "Ada");
    MYR_EVENTUALLY(rig_count_units(back) == 10);

    rig_leave(back);
    rig_expect_refusal((myr_session_config){.wants_seat = true, .seat = 1}, "seat is taken");
    cr_assert_eq(STATUS(rig_join((myr_session_config){.token = was.token})).seat, 1);
}

Test(joining, two_windows_on_one_computer_are_two_players_and_each_survives_a_crash) {
    rig_serve((myr_server_config){IDLE_MATCH, .lobby.skip_lobby = true});
    myr_session_config window = {.remember_seat = true};
    cr_assert_eq(STATUS(rig_join(window)).seat, 0);
    myr_session *second = rig_join(window);
    cr_assert_eq(STATUS(second).seat, 1);
    char address[64];
    cr_assert_not(myr_session_find_rejoin(address, sizeof address));
    rig_crash(second);
    cr_assert(myr_session_find_rejoin(address, sizeof address));
    cr_assert_str_eq(address, rig_address);
    second = rig_join(window);
    cr_assert_eq(STATUS(second).seat, 1);

    rig_await(second, MYR_EVENT_MATCH, "");
    cr_assert(myr_session_order(second, &(myr_order){.verb = MYR_RESIGN}));
    rig_await(second, MYR_EVENT_RESULT, "");
    rig_leave(second);
    cr_assert_not(myr_session_find_rejoin(address, sizeof address));
}

Test(joining, the_sample_seat_file_opens) {
    char *sample = myr_scratch_read(MYR_SOURCE_DIR "/tests/e2e/net/samples/version-1.seat");
    myr_scratch();
    myr_path path;
    myr_error error;
    cr_assert(myr_user_path_prepare(MYR_USER_STATE, "seats/key.0", &path, &error) &&
              myr_file_write(path.text, sample, strlen(sample), &error));
    char address[64];
    cr_assert(myr_session_find_rejoin(address, sizeof address));
    cr_assert_str_eq(address, "localhost:27450");
    free(sample);
}

Test(joining, a_changed_key_warns_and_keeps_secrets_back_until_it_is_trusted) {
    myr_server_config config = {IDLE_MATCH, .key_path = "server.key", .lobby.admin_password = "root"};
    myr_session_config with_secret = {.password = "sesame"};
    rig_serve(config);
    config.port = rig_port();
    rig_leave(rig_join(with_secret));
    rig_stop_server();
    rig_serve(config);
    rig_leave(rig_join(with_secret));
    rig_stop_server();

    config.key_path = "other.key";
    rig_serve(config);
    cr_assert_eq(rig_expect_refusal(with_secret, "has changed"), MYR_ENDED_KEY_CHANGED);
    myr_session *warned = rig_open((myr_session_config){0});
    rig_await(warned, MYR_EVENT_NOTICE, "has changed");
    rig_await(warned, MYR_EVENT_JOINED, "");
    ASK(warned, .type = MYR_REQUEST_LOGIN, .text = "root");
    rig_await(warned, MYR_EVENT_DENIED, "the password was not sent");
    rig_catch_up(warned);
    cr_assert_not(rig_self(warned)->is_admin);
    rig_expect_refusal(with_secret, "has changed");
    rig_join((myr_session_config){.password = "sesame", .trust_new_key = true});
    rig_join(with_secret);
}

Test(joining, a_fogged_match_between_people_admits_no_spectator) {
    myr_server_config config = {.setup = {.scenario = "idle", .units = 10, .fog = MYR_FOG_ON},
                                .lobby.skip_lobby = true};
    myr_session_config spectator = {.spectate = true};
    rig_serve(config);
    myr_session *early = rig_join(spectator);
    rig_join((myr_session_config){0});
    rig_await(early, MYR_EVENT_ENDED, "no spectators");
    rig_expect_refusal(spectator, "no spectators");
    rig_clean_up();

    config.setup.bots = 1;
    rig_serve(config);
    rig_join((myr_session_config){.no_files = true});
    spectator.no_files = true;
    rig_join(spectator);
}

static void write_noisy_map(const char *name, int side) {
    myr_writer text = {0};
    myr_rng rng = {5};
    myr_write_format(&text, "type octile\nheight %d\nwidth %d\nmap\n", side, side);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) myr_write_u8(&text, y < 8 || myr_rng_below(&rng, 4) ? '.' : '@');
        myr_write_u8(&text, '\n');
    }
    myr_scratch_write_bytes(name, text.data, text.size);
    myr_writer_free(&text);
}

Test(joining, a_large_map_comes_with_progress_and_only_once) {
    write_noisy_map("noise.map", 400);
    myr_scratch_write("big.json", "{\"map\": \"noise.map\", \"units\": [{\"player\": 0, \"x\": 500, \"y\": "
                                  "500}, {\"player\": 1, \"x\": 9000, \"y\": 500}]}");
    rig_serve((myr_server_config){.setup = {.scenario = "big.json"},
                                  .lobby.skip_lobby = true,
                                  .lobby.wait_for = 9,
                                  .lobby.budget_kbps = 15});
    myr_session *first = rig_join((myr_session_config){0});
    MYR_EVENTUALLY(STATUS(first).loaded_bytes > 0);
    rig_await(first, MYR_EVENT_MATCH, "");
    myr_session_status status = STATUS(first);
    cr_assert(status.bytes_to_load > 15000 && status.loaded_bytes == status.bytes_to_load &&
              status.bytes_received > status.bytes_to_load);

    myr_session *second = rig_join((myr_session_config){0});
    rig_await(second, MYR_EVENT_MATCH, "");
    cr_assert_lt(STATUS(second).bytes_received, status.bytes_to_load / 2);
    myr_session_match *match = myr_session_take_match(second);
    rig_leave(second);
    cr_assert(match->map->columns == 400 && myr_defs_find(match->defs, "tank") >= 0);
    myr_session_release_match(match);
}

Test(joining, a_client_that_never_finishes_loading_times_out_and_the_match_starts) {
    rig_serve((myr_server_config){IDLE_MATCH, .lobby.loading_seconds = 1, .lobby.budget_kbps = 1000});
    myr_session *stuck = myr_session_open(&(myr_session_config){.address = rig_address}, &(myr_error){0});
    MYR_EVENTUALLY((myr_session_pump(stuck, 0), STATUS(stuck).state == MYR_SESSION_LOBBY));
    ASK(stuck, .type = MYR_REQUEST_START);
    MYR_EVENTUALLY(rig_ticks_run > 0);
    MYR_EVENTUALLY((myr_session_pump(stuck, 0), STATUS(stuck).state == MYR_SESSION_ENDED));
    cr_assert(strstr(STATUS(stuck).reason.text, "loading the match took too long"), "%s",
              STATUS(stuck).reason.text);
    myr_session_close(stuck);
}
