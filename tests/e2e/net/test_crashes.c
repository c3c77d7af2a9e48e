// The server is killed in each phase of a match, the moment after it has acknowledged something.
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

#include "server/recording/resume.h"
#include "server/recording/verify.h"
#include "tests/e2e/net/rig.h"

#define RECORDED_MATCH "--scenario", "idle", "--units", "10", "--threads", "1", "--record", "match"

static myr_process server;
static myr_resumed kept;

static void clean_up(void) {
    rig_clean_up();
    myr_resumed_free(&kept);
}

TestSuite(crashes, .fini = clean_up);

static void read_what_is_kept(void) {
    myr_resumed_free(&kept);
    myr_error error;
    cr_assert(myr_resume(&kept, "match", &(myr_sim_config){0}, &error), "%s", error.text);
    cr_assert_eq(myr_verify("match", &(myr_sim_config){0}, &(myr_verification){0}, &error), MYR_VERIFIED,
                 "%s", error.text);
}

static void kill_server(void) {
    myr_process_stop(&server, SIGKILL);
    rig_crash_all();
    read_what_is_kept();
}

static myr_session *return_to_resumed_match(const char *token) {
    server = MYR_START_SERVER(rig_address, "--resume", "match", "--threads", "1");
    return rig_join((myr_session_config){.token = token});
}

static void expect_seat_after_a_kill(myr_session *player) {
    myr_session_status was = STATUS(player);
    kill_server();
    cr_assert_eq(STATUS(return_to_resumed_match(was.token)).seat, was.seat);
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
}

Test(crashes, in_the_countdown_no_file_is_in_the_way_of_the_next_start) {
    server = MYR_START_SERVER(rig_address, RECORDED_MATCH);
    myr_session *host = rig_join((myr_session_config){0});
    rig_join((myr_session_config){0});
    ASK(host, .type = MYR_REQUEST_START);
    MYR_EVENTUALLY(rig_lobby(host)->phase == MYR_PHASE_COUNTDOWN);
    myr_process_stop(&server, SIGKILL);
    server = MYR_START_SERVER(rig_address, RECORDED_MATCH);
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
}

Test(crashes, as_the_match_loads_the_seats_of_the_lobby_are_kept) {
    server = MYR_START_SERVER(rig_address, RECORDED_MATCH);
    myr_session *player = rig_join((myr_session_config){.wants_seat = true, .seat = 1});
    ASK(player, .type = MYR_REQUEST_START);
    MYR_EVENTUALLY(rig_lobby(player)->phase >= MYR_PHASE_WAITING);
    expect_seat_after_a_kill(player);
}

Test(crashes, while_it_waits_for_players_a_new_seat_is_kept) {
    server = MYR_START_SERVER(rig_address, RECORDED_MATCH, "--wait-for", "2");
    expect_seat_after_a_kill(rig_join((myr_session_config){0}));
}

Test(crashes, while_ticks_run_a_new_seat_is_kept) {
    server = MYR_START_SERVER(rig_address, RECORDED_MATCH, "--wait-for", "0", "--speed", "0.5");
    expect_seat_after_a_kill(rig_join((myr_session_config){0}));
}

Test(crashes, in_a_pause_orders_and_bots_are_kept_through_two_of_them) {
    server = MYR_START_SERVER(rig_address, RECORDED_MATCH, "--wait-for", "1");
    myr_session *player = rig_join((myr_session_config){0});
    myr_session_status was = STATUS(player);
    MYR_EVENTUALLY(rig_count_units(player) == 10);
    ASK(player, .type = MYR_REQUEST_PAUSE, .number = 1);
    MYR_EVENTUALLY(rig_lobby(player)->paused);
    cr_assert(
        myr_session_order(player, &(myr_order){.verb = MYR_SET_GROUP, .selector = MYR_BY_ALL, .number = 3}));
    ASK(player, .type = MYR_REQUEST_BOT, .seat = 1, .number = MYR_HARD_BOT);
    MYR_EVENTUALLY(rig_lobby(player)->seats[1].bot == MYR_HARD_BOT);
    kill_server();

    server = MYR_START_SERVER(rig_address, "--resume", "match", "--threads", "1", "--wait-for", "2");
    rig_join((myr_session_config){.token = was.token, .name = "Another name"});
    kill_server();

    player = return_to_resumed_match(was.token);
    cr_assert_eq(rig_lobby(player)->seats[1].bot, MYR_HARD_BOT);
    const myr_picture *picture = NULL;
    MYR_EVENTUALLY((picture = rig_picture(player, MYR_VIEW_WHOLE)) &&
                   picture->player_state.groups[3].count == 5);
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
    read_what_is_kept();
    cr_assert(myr_sim_frame(kept.sim)->players[1].bot == MYR_HARD_BOT && !kept.waiting_orders.size);
}

Test(crashes, after_the_result_the_match_stays_decided_and_names_who_was_kicked) {
    server = MYR_START_SERVER(rig_address, RECORDED_MATCH, "--wait-for", "2", "--admin-password", "root");
    myr_session *admin = rig_join((myr_session_config){.admin_password = "root"});
    myr_session *kicked = rig_join((myr_session_config){.name = "Bob"});
    MYR_EVENTUALLY(rig_count_units(admin) == 10 && rig_lobby(admin)->phase == MYR_PHASE_PLAYING);
    // This one reads nothing from here on, so the server waits for it before it closes the file.
    myr_session *lagging = rig_join((myr_session_config){.spectate = true});
    rig_await(lagging, MYR_EVENT_MATCH, "");
    rig_crash(lagging);
    ASK(admin, .type = MYR_REQUEST_KICK, .number = STATUS(kicked).member_id);
    cr_assert(myr_session_order(admin, &(myr_order){.verb = MYR_RESIGN}));
    rig_await(admin, MYR_EVENT_RESULT, "");
    static myr_result result;
    cr_assert(myr_session_get_result(admin, &result));
    cr_assert_str_eq(result.players[1].name, "Bob");
    kill_server();
    cr_assert(myr_sim_frame(kept.sim)->outcome.decided && !kept.seats.seats[1].has_token);
    cr_assert_str_eq(kept.seats.seats[1].name, "Bob");
}

Test(crashes, a_resumed_match_that_nobody_returns_to_makes_way_and_is_kept) {
    server = MYR_START_SERVER(rig_address, RECORDED_MATCH, "--wait-for", "1");
    myr_session_status was = STATUS(rig_join((myr_session_config){0}));
    kill_server();
    server = MYR_START_SERVER(rig_address, "--resume", "match", "--threads", "1", "--reset-after", "1");
    myr_session *watcher = rig_join((myr_session_config){.spectate = true});
    MYR_EVENTUALLY(rig_lobby(watcher)->phase == MYR_PHASE_LOBBY);
    kill_server();
    cr_assert_eq(STATUS(return_to_resumed_match(was.token)).seat, was.seat);
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
}

Test(crashes, save_tells_its_outcome_and_an_unfinished_file_fails_the_run) {
    server = MYR_START_SERVER(rig_address, RECORDED_MATCH, "--wait-for", "2", "--admin-password", "root");
    myr_session *admin = rig_join((myr_session_config){.admin_password = "root"});
    ASK(admin, .type = MYR_REQUEST_COMMAND, .text = "save");
    rig_await(admin, MYR_EVENT_NOTICE, "saved at tick 0");
    cr_assert_eq(prlimit(server.id, RLIMIT_FSIZE, &(struct rlimit){1000, 1000}, NULL), 0);
    ASK(admin, .type = MYR_REQUEST_COMMAND, .text = "save");
    rig_await(admin, MYR_EVENT_DENIED, "not saved: match: File too large");
    myr_process_write_line(&server, "save");
    cr_assert_str_eq(myr_process_read_line(&server), "saving to match");
    cr_assert_str_eq(myr_process_read_line(&server), "not saved: match: File too large");
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 1);
    rig_await(admin, MYR_EVENT_NOTICE, "could not be written");
}
