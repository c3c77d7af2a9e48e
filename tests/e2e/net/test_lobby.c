#include <dirent.h>
#include <malloc.h>
#include <string.h>

#include "tests/e2e/net/rig.h"

TestSuite(lobby, .fini = rig_clean_up);

static myr_session *join_as(const char *name) {
    return rig_join((myr_session_config){.name = name});
}

static bool is_playing(myr_session *session) {
    return STATUS(session).state == MYR_SESSION_PLAYING && rig_lobby(session)->phase == MYR_PHASE_PLAYING;
}

Test(lobby, two_players_go_from_ready_to_the_result_and_back) {
    rig_serve((myr_server_config){IDLE_MATCH});
    myr_session *ada = join_as("Ada");
    myr_session *bob = join_as("Bob");
    ASK(ada, .type = MYR_REQUEST_READY, .number = 1);
    MYR_EVENTUALLY(rig_lobby(bob)->members[0].ready);
    cr_assert_eq(rig_lobby(bob)->phase, MYR_PHASE_LOBBY);
    ASK(bob, .type = MYR_REQUEST_READY, .number = 1);
    MYR_EVENTUALLY(rig_lobby(bob)->phase >= MYR_PHASE_COUNTDOWN);
    MYR_EVENTUALLY(is_playing(ada) && rig_count_units(bob) == 10);

    cr_assert(myr_session_order(bob, &(myr_order){.verb = MYR_RESIGN}));
    rig_await(ada, MYR_EVENT_RESULT, "");
    static myr_result result;
    cr_assert(myr_session_get_result(ada, &result));
    cr_assert(result.outcome.decided && result.outcome.winning_team == 0 && result.players[1].defeated);
    cr_assert_str_eq(result.players[0].name, "Ada");
    cr_assert(result.sample_count >= 2 && result.samples[0].stats[1][MYR_STAT_UNITS] == 5);
    MYR_EVENTUALLY(rig_lobby(ada)->phase == MYR_PHASE_LOBBY);
    cr_assert(STATUS(ada).state == MYR_SESSION_LOBBY && !rig_self(ada)->ready && STATUS(bob).seat == 1);
    cr_assert_eq(rig_lobby(ada)->settings.seed, 1);
}

Test(lobby, a_new_name_and_a_speed_that_all_agree_on_reach_everyone) {
    rig_serve((myr_server_config){IDLE_MATCH, .lobby.skip_lobby = true});
    myr_session *ada = join_as("Ada");
    myr_session *bob = join_as("Bob");
    ASK(ada, .type = MYR_REQUEST_NAME, .text = "Ada Lovelace");
    ASK(ada, .type = MYR_REQUEST_SPEED, .number = MYR_SLOWEST_SPEED);
    rig_await(bob, MYR_EVENT_NOTICE, "Ada Lovelace asks for speed 0.5");
    ASK(bob, .type = MYR_REQUEST_SPEED, .number = MYR_FASTEST_SPEED);
    rig_await(ada, MYR_EVENT_NOTICE, "Bob asks for speed 4");
    cr_assert_eq(rig_lobby(ada)->speed_percent, MYR_NORMAL_SPEED);
    ASK(bob, .type = MYR_REQUEST_SPEED, .number = MYR_SLOWEST_SPEED);
    rig_await(bob, MYR_EVENT_NOTICE, "the speed is now 0.5");
    MYR_EVENTUALLY(rig_lobby(bob)->speed_percent == MYR_SLOWEST_SPEED);
    cr_assert_str_eq(rig_lobby(bob)->seats[0].name, "Ada Lovelace");
}

Test(lobby, in_a_match_only_an_admin_overrules_a_player) {
    rig_serve((myr_server_config){IDLE_MATCH, .lobby.skip_lobby = true, .lobby.admin_password = "root"});
    myr_session *host = join_as("Ada");
    myr_session *bob = join_as("Bob");
    myr_session *watcher = join_as("Cy");
    ASK(host, .type = MYR_REQUEST_KICK, .number = STATUS(bob).member_id);
    rig_await(host, MYR_EVENT_DENIED, "only an admin");
    ASK(host, .type = MYR_REQUEST_FREE_SEAT, .seat = 1);
    rig_await(host, MYR_EVENT_DENIED, "is playing");
    ASK(watcher, .type = MYR_REQUEST_SPEED, .number = MYR_FASTEST_SPEED);
    rig_await(watcher, MYR_EVENT_DENIED, "only the host");
    ASK(host, .type = MYR_REQUEST_KICK, .number = STATUS(watcher).member_id);
    rig_await(watcher, MYR_EVENT_ENDED, "kicked");

    ASK(host, .type = MYR_REQUEST_LOGIN, .text = "root");
    ASK(host, .type = MYR_REQUEST_SPEED, .number = MYR_FASTEST_SPEED);
    rig_await(bob, MYR_EVENT_NOTICE, "the speed is now 4");
    ASK(host, .type = MYR_REQUEST_KICK, .number = STATUS(bob).member_id);
    rig_await(bob, MYR_EVENT_ENDED, "kicked");
}

static void get_ready(myr_session *session) {
    ASK(session, .type = MYR_REQUEST_READY, .number = 1);
    MYR_EVENTUALLY(rig_self(session)->ready);
}

Test(lobby, a_change_of_sides_takes_back_everyone_elses_ready) {
    rig_serve((myr_server_config){.setup = {.scenario = "war", .units = 32}});
    myr_session *host = join_as("Ada");
    myr_session *guest = join_as("Bob");
    join_as("Never ready");
    const myr_request changes[] = {{.type = MYR_REQUEST_TEAM, .seat = 2, .number = 0},
                                   {.type = MYR_REQUEST_BOT, .seat = 5, .number = MYR_HARD_BOT},
                                   {.type = MYR_REQUEST_FREE_SEAT, .seat = 5}};
    get_ready(host);
    for (size_t i = 0; i < MYR_COUNT_OF(changes); i++) {
        get_ready(guest);
        cr_assert(myr_session_request(host, &changes[i]));
        MYR_EVENTUALLY(!rig_self(guest)->ready);
        cr_assert(rig_lobby(guest)->members[0].ready);
    }
    get_ready(guest);
    myr_session *newcomer = join_as("Cy");
    cr_assert(rig_lobby(newcomer)->members[1].ready);
    rig_leave(newcomer);
    rig_await(guest, MYR_EVENT_NOTICE, "the sides have changed");
}

Test(lobby, nobody_passes_for_the_server_in_chat) {
    rig_serve((myr_server_config){IDLE_MATCH, .lobby.admin_password = "root"});
    myr_session *guest = rig_join((myr_session_config){.name = "server", .admin_password = "root"});
    cr_assert_str_eq(rig_self(guest)->name, "server 2");
    ASK(guest, .type = MYR_REQUEST_NAME, .text = "S\u0435rver"); // with a Cyrillic letter
    ASK(guest, .type = MYR_REQUEST_CHAT, .text = "as a guest");
    ASK(guest, .type = MYR_REQUEST_COMMAND, .text = "say as the server");
    cr_assert_not(rig_await(guest, MYR_EVENT_CHAT, "as a guest").from_server);
    cr_assert(rig_await(guest, MYR_EVENT_CHAT, "as the server").from_server);
}

Test(lobby, a_player_who_is_no_longer_ready_stops_the_countdown) {
    rig_serve((myr_server_config){IDLE_MATCH});
    myr_session *ada = join_as("Ada");
    myr_session *bob = join_as("Bob");
    ASK(ada, .type = MYR_REQUEST_READY, .number = 1);
    ASK(bob, .type = MYR_REQUEST_READY, .number = 1);
    MYR_EVENTUALLY(rig_lobby(bob)->phase >= MYR_PHASE_COUNTDOWN);
    ASK(bob, .type = MYR_REQUEST_READY, .number = 0);
    MYR_EVENTUALLY(rig_lobby(ada)->phase == MYR_PHASE_LOBBY && rig_self(ada)->ready);
    cr_assert_eq(rig_ticks_run, 0);
}

Test(lobby, only_the_host_runs_it_and_the_role_passes_on) {
    rig_serve((myr_server_config){IDLE_MATCH, .lobby.admin_password = "root"});
    myr_session *watcher = rig_join((myr_session_config){.spectate = true});
    myr_session *first = join_as("Ada");
    myr_session *second = join_as(" ada ");
    cr_assert_str_eq(rig_self(second)->name, "ada 2");
    cr_assert(rig_self(first)->is_host && !rig_self(watcher)->is_host);
    for (myr_request_type ask = MYR_REQUEST_SETTINGS; ask <= MYR_REQUEST_PRESET; ask++) {
        ASK(second, .type = ask);
        rig_await(second, MYR_EVENT_DENIED, "only the host");
    }
    ASK(first, .type = MYR_REQUEST_COMMAND, .text = "stop");
    rig_await(first, MYR_EVENT_DENIED, "admin password");

    rig_leave(first);
    MYR_EVENTUALLY(rig_self(second)->is_host);
    ASK(watcher, .type = MYR_REQUEST_LOGIN, .text = "toor");
    rig_await(watcher, MYR_EVENT_DENIED, "wrong admin password");
    ASK(watcher, .type = MYR_REQUEST_LOGIN, .text = "root");
    MYR_EVENTUALLY(rig_self(watcher)->is_host);
    ASK(watcher, .type = MYR_REQUEST_KICK, .number = STATUS(second).member_id);
    rig_await(second, MYR_EVENT_ENDED, "kicked");
}

static bool a_visitor_finds(const char *scenario) {
    myr_session *visitor = join_as("Cy");
    bool found = strcmp(rig_lobby(visitor)->settings.scenario, scenario) == 0;
    rig_leave(visitor);
    return found;
}

Test(lobby, settings_name_only_what_is_offered_and_an_empty_server_resets) {
    myr_scratch_write(
        "own.json",
        "{\"map\": {\"width\": 5000, \"height\": 5000}, \"units\": [{\"player\": 0, \"x\": 99, \"y\": 99}]}");
    rig_serve((myr_server_config){IDLE_MATCH});
    myr_session *host = join_as("Ada");
    myr_session *guest = join_as("Bob");
    ASK(host, .type = MYR_REQUEST_SETTINGS, .settings = {.scenario = "own.json"});
    rig_await(host, MYR_EVENT_DENIED, "no scenario");
    ASK(host, .type = MYR_REQUEST_SETTINGS, .settings = {.scenario = "skirmish", .map = "../maps/duel.tmx"});
    rig_await(host, MYR_EVENT_DENIED, "no map");
    ASK(host, .type = MYR_REQUEST_SETTINGS,
        .settings = {.scenario = "brawl", .units = MYR_MAX_LOBBY_UNITS + 1});
    rig_await(host, MYR_EVENT_DENIED, "at most");

    ASK(host, .type = MYR_REQUEST_SETTINGS, .settings = {.scenario = "crush", .units = 5});
    MYR_EVENTUALLY(STATUS(guest).seat == MYR_SPECTATOR);
    cr_assert_eq(rig_lobby(guest)->seat_count, 1);
    rig_leave(host);
    rig_leave(guest);
    MYR_EVENTUALLY(a_visitor_finds("idle"));
}

Test(lobby, a_skirmish_needs_two_teams_and_starts_with_the_chosen_map_and_bots) {
    rig_serve((myr_server_config){0});
    myr_session *host = join_as("Ada");
    static myr_lobby_choices choices;
    MYR_EVENTUALLY((myr_session_get_choices(host, &choices), choices.map_count >= 3));
    ASK(host, .type = MYR_REQUEST_START);
    rig_await(host, MYR_EVENT_DENIED, "two teams");
    ASK(host, .type = MYR_REQUEST_SETTINGS, .settings = {.scenario = "skirmish", .map = "crossroads"});
    ASK(host, .type = MYR_REQUEST_BOT, .seat = 2, .number = MYR_HARD_BOT);
    ASK(host, .type = MYR_REQUEST_SEAT, .seat = 1);
    ASK(host, .type = MYR_REQUEST_TEAM, .seat = 1, .number = 7);
    ASK(host, .type = MYR_REQUEST_START);
    MYR_EVENTUALLY(is_playing(host) && rig_count_units(host) > 0);
    const myr_lobby_state *lobby = rig_lobby(host);
    cr_assert(lobby->seats[0].closed && lobby->seats[1].team == 7 && lobby->seats[2].bot == MYR_HARD_BOT);
}

Test(lobby, team_chat_stays_in_the_team_and_a_flood_is_refused) {
    rig_serve((myr_server_config){.setup = {.scenario = "war", .units = 32}});
    myr_session *ada = join_as("Ada");
    myr_session *ally = join_as("Bob");
    myr_session *enemy = join_as("Cy");
    ASK(ally, .type = MYR_REQUEST_TEAM, .seat = 1, .number = 0);
    rig_catch_up(ally);
    ASK(ada, .type = MYR_REQUEST_TEAM_CHAT, .text = "go left");
    ASK(ada, .type = MYR_REQUEST_CHAT, .text = "good\nluck");
    myr_session_event line = rig_await(ally, MYR_EVENT_CHAT, "go left");
    cr_assert(line.team_only && line.seat == 0 && strcmp(line.from, "Ada") == 0);
    cr_assert_str_eq(rig_await(enemy, MYR_EVENT_CHAT, "").text, "good?luck");

    for (int i = 0; i < 20 * MYR_MAX_REQUESTS_PER_SECOND; i++)
        ASK(enemy, .type = MYR_REQUEST_CHAT, .text = "spam");
    rig_await(enemy, MYR_EVENT_DENIED, "slow down");
}

Test(lobby, a_pause_needs_agreement_and_stops_the_ticks) {
    rig_serve((myr_server_config){IDLE_MATCH, .lobby.skip_lobby = true, .lobby.wait_for = 2});
    myr_session *ada = join_as("Ada");
    rig_await(ada, MYR_EVENT_MATCH, "");
    rig_catch_up(ada);
    cr_assert_eq(rig_ticks_run, 0);
    myr_session *bob = join_as("Bob");
    MYR_EVENTUALLY(rig_ticks_run > 0);
    ASK(ada, .type = MYR_REQUEST_PAUSE, .number = 1);
    rig_await(bob, MYR_EVENT_NOTICE, "Ada asks for a pause");
    uint32_t ticks = rig_ticks_run;
    MYR_EVENTUALLY(rig_ticks_run > ticks + 2);
    ASK(bob, .type = MYR_REQUEST_PAUSE, .number = 1);
    MYR_EVENTUALLY(rig_lobby(ada)->paused);

    ticks = rig_ticks_run;
    myr_session *late = rig_join((myr_session_config){.spectate = true});
    MYR_EVENTUALLY(rig_count_units(late) == 10);
    myr_sleep_ms(200);
    cr_assert_leq(rig_ticks_run, ticks + 1);
    ASK(ada, .type = MYR_REQUEST_SPEED, .number = MYR_FASTEST_SPEED + 1);
    rig_await(ada, MYR_EVENT_DENIED, "0.5 to 4");
    ASK(bob, .type = MYR_REQUEST_PAUSE, .number = 0);
    MYR_EVENTUALLY(rig_ticks_run > ticks + 2);
}

Test(lobby, a_pause_outlasts_everyone_who_wanted_it) {
    rig_serve((myr_server_config){IDLE_MATCH, .lobby.skip_lobby = true});
    myr_session *ada = join_as("Ada");
    myr_session *watcher = rig_join((myr_session_config){.spectate = true});
    myr_session_status was = STATUS(ada);
    ASK(ada, .type = MYR_REQUEST_PAUSE, .number = 1);
    MYR_EVENTUALLY(rig_lobby(watcher)->paused);
    rig_leave(ada);
    MYR_EVENTUALLY(rig_lobby(watcher)->member_count == 1);
    cr_assert(rig_lobby(watcher)->paused);
    ada = rig_join((myr_session_config){.token = was.token});
    cr_assert(rig_lobby(ada)->paused);
    ASK(ada, .type = MYR_REQUEST_PAUSE, .number = 0);
    MYR_EVENTUALLY(!rig_lobby(watcher)->paused);
}

static atomic_int bot_of_seat_1;

static bool note_bot(void *context, myr_sim *sim, myr_tick_timing timing) {
    (void)context, (void)timing;
    bot_of_seat_1 = myr_sim_frame(sim)->players[1].bot;
    return true;
}

Test(lobby, a_bot_takes_over_a_left_army_until_its_player_returns_or_the_seat_is_freed) {
    rig_serve((myr_server_config){IDLE_MATCH, .lobby.skip_lobby = true, .match.hooks.after_tick = note_bot});
    myr_session *host = join_as("Ada");
    myr_session *bob = join_as("Bob");
    myr_session_status was = STATUS(bob);
    ASK(host, .type = MYR_REQUEST_BOT, .seat = 1, .number = MYR_EASY_BOT);
    rig_await(host, MYR_EVENT_DENIED, "a player sits");
    rig_leave(bob);
    rig_await(host, MYR_EVENT_NOTICE, "Bob left");
    ASK(host, .type = MYR_REQUEST_BOT, .seat = 1, .number = MYR_EASY_BOT);
    MYR_EVENTUALLY(bot_of_seat_1 == MYR_EASY_BOT);
    bob = rig_join((myr_session_config){.token = was.token});
    MYR_EVENTUALLY(bot_of_seat_1 == MYR_NO_BOT);

    myr_session *watcher = join_as("Cy");
    rig_await(watcher, MYR_EVENT_MATCH, "");
    rig_leave(bob);
    rig_await(host, MYR_EVENT_NOTICE, "Bob left");
    ASK(host, .type = MYR_REQUEST_FREE_SEAT, .seat = 1);
    rig_catch_up(host);
    rig_expect_refusal((myr_session_config){.token = was.token}, "token fits no seat");
    ASK(watcher, .type = MYR_REQUEST_SEAT, .seat = MYR_ANY_SEAT);
    rig_await(watcher, MYR_EVENT_MATCH, "");
    MYR_EVENTUALLY(STATUS(watcher).seat == 1 && rig_count_units(watcher) == 10);
}

static atomic_int matches_ended;

static void count_end(void *context, myr_sim *sim) {
    (void)context, (void)sim;
    matches_ended++;
}

Test(lobby, a_match_that_everyone_has_left_ends) {
    rig_serve((myr_server_config){IDLE_MATCH, .match.hooks.end = count_end});
    myr_session *ada = join_as("Ada");
    ASK(ada, .type = MYR_REQUEST_START);
    MYR_EVENTUALLY(rig_ticks_run > 0);
    rig_leave(ada);
    MYR_EVENTUALLY(matches_ended == 1);
    myr_session *bob = rig_join((myr_session_config){.spectate = true});
    MYR_EVENTUALLY(rig_lobby(bob)->phase == MYR_PHASE_LOBBY);
    cr_assert_not(rig_lobby(bob)->seats[0].held);
}

static int count_entries(const char *folder) {
    DIR *entries = opendir(folder);
    int count = 0;
    while (readdir(entries)) count++;
    closedir(entries);
    return count;
}

static void play_a_short_match(void) {
    myr_session *player =
        rig_join((myr_session_config){.spectate = true, .admin_password = "root", .no_files = true});
    ASK(player, .type = MYR_REQUEST_START);
    rig_await(player, MYR_EVENT_RESULT, "");
    MYR_EVENTUALLY(rig_lobby(player)->phase == MYR_PHASE_LOBBY);
    rig_leave(player);
}

// MYRIAD_TEST_MATCHES=200 makes this the long run.
Test(lobby, matches_in_a_row_leave_no_memory_file_or_thread_behind) {
    enum { WARM_UP = 3, SLACK_BYTES = 64 << 10 };
    const char *wanted = getenv("MYRIAD_TEST_MATCHES");
    int matches = wanted ? atoi(wanted) : 8;
    rig_serve((myr_server_config){.setup = {.scenario = "brawl", .units = 100},
                                  .match.tick_limit = 30,
                                  .match.unpaced = true,
                                  .match.record_by_default = true,
                                  .lobby.admin_password = "root"});
    for (int i = 0; i < WARM_UP; i++) play_a_short_match();
    int files = count_entries("/proc/self/fd");
    int threads = count_entries("/proc/self/task");
    size_t heap = mallinfo2().uordblks + mallinfo2().hblkhd;
    for (int i = WARM_UP; i < matches; i++) play_a_short_match();
    cr_assert_eq(rig_ticks_run, 30 * (uint32_t)matches);
    MYR_EVENTUALLY(count_entries("/proc/self/fd") <= files && count_entries("/proc/self/task") <= threads);
    MYR_EVENTUALLY(mallinfo2().uordblks + mallinfo2().hblkhd <= heap + SLACK_BYTES);
}
