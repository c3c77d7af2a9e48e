// myriad-server as a process: its flags, its terminal, its signals and its crashes.
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "server/recording/resume.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/net/key_file.h"
#include "tests/e2e/net/rig.h"

#define SMALL_MATCH "--scenario", "idle", "--units", "10", "--threads", "1"

TestSuite(program, .fini = rig_clean_up);

static void expect_failure(myr_ran ran, int status, const char *cause) {
    cr_assert(ran.status == status && strstr(ran.err, cause), "expected \"%s\", got %d: %s", cause,
              ran.status, ran.err);
    cr_assert(!ran.out[0] && strchr(ran.err, '\n') == strrchr(ran.err, '\n'), "not one line: %s", ran.err);
    myr_ran_free(&ran);
}

#define FAILS(status, cause, ...)                                                                            \
    expect_failure(MYR_RUN("myriad-server", "--bind", "127.0.0.1", __VA_ARGS__), status, cause)

static void expect_line(myr_process *server, const char *command, const char *answer) {
    myr_process_write_line(server, "%s", command);
    const char *line = NULL;
    do line = myr_process_read_line(server);
    while (line && !strstr(line, answer));
    cr_assert(line, "no answer with \"%s\"", answer);
}

static void expect_exit(myr_process *server) {
    myr_ran ran = myr_process_finish(server);
    cr_assert_eq(ran.status, 0, "%s", ran.err);
    myr_ran_free(&ran);
}

Test(program, bad_input_gets_one_line_and_the_right_status) {
    myr_process first = MYR_START_SERVER(rig_address, SMALL_MATCH);
    FAILS(1, "in use", "--port", strchr(rig_address, ':') + 1);
    cr_assert_eq(myr_process_stop(&first, SIGINT), 0);
    myr_scratch_write("taken", "precious");
    myr_scratch_write("typo.json", "{\"budgit\": 20}");
    FAILS(2, "--port", "--port", "65536");
    FAILS(2, "--budget", "--budget", "0");
    FAILS(2, "budgit", "--config", "typo.json");
    FAILS(2, "nowhere.json", "--port", "0", "--scenario", "nowhere.json");
    FAILS(2, "taken", "--port", "0", "--record", "taken");
    FAILS(2, "taken", "--port", "0", "--key", "taken");
    FAILS(2, "no/dump", "--port", "0", "--dump", "no/dump");
    FAILS(2, "--password-file", "--port", "0", "--password-file", "missing");
    FAILS(2, "--library", "--port", "0", "--library", "missing");
    FAILS(2, "dule", "--port", "0", "--rotate", "duel,dule");
    FAILS(2, "--results", "--port", "0", "--results", "no/results");
    FAILS(2, "--name", "--name", myr_path_format("%0*d", MYR_MAX_NAME_BYTES, 0).text);
}

Test(program, slips_draw_a_warning) {
    setenv("MYRIAD_PASWORD", "x", 1);
    setenv("MYRIAD_WIDEST_SIMD", "sse2", 1);
    setenv("MYRIAD_ADMIN_PASSWORD", "", 1);
    myr_process server =
        MYR_START_SERVER(rig_address, SMALL_MATCH, "--units", "12", "--password", "", "--stop-with-stdin");
    myr_ran ran = myr_process_finish(&server);
    cr_assert(ran.status == 0 && strstr(ran.err, "MYRIAD_PASWORD") && strstr(ran.err, "--units is given") &&
                  strstr(ran.err, "--password is empty") && strstr(ran.err, "--admin-password is empty") &&
                  !strstr(ran.err, "SIMD") && !strstr(ran.err, "--scenario"),
              "%s", ran.err);
    myr_ran_free(&ran);
}

Test(program, a_size_for_a_scenario_without_one_draws_a_warning) {
    myr_process server = MYR_START_SERVER(rig_address, "--scenario", "skirmish", "--units", "12",
                                          "--wait-for", "1", "--stop-with-stdin");
    myr_ran ran = myr_process_finish(&server);
    cr_assert(ran.status == 0 && strstr(ran.err, "--units has no effect"), "%s", ran.err);
    myr_ran_free(&ran);
}

Test(program, help_gives_the_default_of_every_flag_with_a_value) {
    myr_ran ran = MYR_RUN("myriad-server", "--help");
    char *flag = strstr(ran.out, "\n  --");
    cr_assert_not_null(flag);
    for (char *next = NULL; (next = strstr(flag + 1, "\n  --")); flag = next) {
        *next = 0;
        const char *after_name = strchr(flag + 3, ' ');
        cr_expect(after_name[1] == ' ' || strstr(after_name, "default"), "%s", flag + 1);
    }
    myr_ran_free(&ran);
}

Test(program, a_flag_overrides_the_environment_which_overrides_the_file) {
    myr_scratch_write("server.json",
                      "{\"scenario\": \"crush\", \"units\": 7, \"seed\": 7, \"password-file\": \"secret\"}");
    myr_scratch_write("secret", "sesame\r\n");
    setenv("MYRIAD_UNITS", "8", 1);
    setenv("MYRIAD_SEED", "8", 1);
    myr_process server =
        MYR_START_SERVER(rig_address, "--config", "server.json", "--seed", "9", "--stop-with-stdin");
    rig_expect_refusal((myr_session_config){0}, "password");
    myr_lobby_settings settings = rig_lobby(rig_join((myr_session_config){.password = "sesame"}))->settings;
    cr_assert(strcmp(settings.scenario, "crush") == 0 && settings.units == 8 && settings.seed == 9);
    expect_exit(&server);
}

Test(program, clients_get_the_last_tick_and_the_result_before_it_exits) {
    myr_process server =
        MYR_START_SERVER(rig_address, SMALL_MATCH, "--wait-for", "1", "--ticks", "20", "--speed", "4");
    myr_session *player = rig_join((myr_session_config){0});
    rig_await(player, MYR_EVENT_MATCH, "");
    MYR_EVENTUALLY(STATUS(player).ending == MYR_ENDED_BY_SERVER);
    static myr_result result;
    cr_assert(myr_session_get_result(player, &result) && result.last_tick == 20);
    myr_session_match *match = myr_session_take_match(player);
    cr_assert_eq(myr_replica_statistics(myr_session_lock_replica(player, match)).newest_tick, 20);
    myr_session_unlock_replica(player);
    myr_session_release_match(match);
    expect_exit(&server);
}

Test(program, the_terminal_takes_admin_commands_and_bans_outlive_it) {
    myr_process server = MYR_START_SERVER(rig_address, "--bots", "1", "--threads", "1");
    myr_session *ada = rig_join((myr_session_config){.name = "Ada Lovelace"});
    expect_line(&server, "nonsense\n\n  STATUS\r", "Ada Lovelace: seat 0");
    expect_line(&server, "say hello all\nstart", "starting");
    cr_assert_str_eq(rig_await(ada, MYR_EVENT_CHAT, "hello all").from, "Server");
    rig_await(ada, MYR_EVENT_MATCH, "");
    expect_line(&server, "pause", "paused");
    MYR_EVENTUALLY(rig_lobby(ada)->paused);
    expect_line(&server, "save", "saving to");
    expect_line(&server, "next map crossroads", "crossroads");
    rig_await(ada, MYR_EVENT_RESULT, "");
    MYR_EVENTUALLY(strcmp(rig_lobby(ada)->settings.map, "crossroads") == 0);
    expect_line(&server, "ban ada lovelace", "banned");
    rig_await(ada, MYR_EVENT_ENDED, "banned");
    expect_line(&server, "stop", "stopping");
    expect_exit(&server);

    server = MYR_START_SERVER(rig_address, SMALL_MATCH, "--admin-password", "root");
    rig_expect_refusal((myr_session_config){0}, "banned");
    expect_line(&server, "unban 127.0.0.1", "unbanned");
    myr_session *admin = rig_join((myr_session_config){.admin_password = "root"});
    ASK(admin, .type = MYR_REQUEST_COMMAND, .text = "status");
    rig_await(admin, MYR_EVENT_NOTICE, "host, admin");
    ASK(admin, .type = MYR_REQUEST_COMMAND, .text = "stop");
    rig_await(admin, MYR_EVENT_ENDED, "server has stopped");
    expect_exit(&server);
}

static bool is_recorded(const char *name) {
    myr_resumed resumed;
    if (!myr_resume(&resumed, "match", &(myr_sim_config){0}, &(myr_error){0})) return false;
    bool found = myr_sim_frame(resumed.sim)->tick > 0 && strcmp(resumed.seats.seats[1].name, name) == 0;
    myr_resumed_free(&resumed);
    return found;
}

Test(program, after_a_kill_the_resumed_server_waits_for_its_players_who_return_by_themselves) {
    myr_log_configure(MYR_LOG_OFF, MYR_LOG_TEXT);
    myr_process server = MYR_START_SERVER(rig_address, SMALL_MATCH, "--wait-for", "2", "--record", "match");
    myr_session *window = rig_join((myr_session_config){.name = "Ada", .reconnect_seconds = 100});
    myr_session *away = rig_join((myr_session_config){.name = "Bob"});
    myr_session_status was = STATUS(away);
    rig_await(window, MYR_EVENT_MATCH, "");
    MYR_EVENTUALLY(is_recorded("Bob"));
    myr_process_stop(&server, SIGKILL);
    rig_crash(away);

    server = MYR_START("myriad-server", "--bind", "127.0.0.1", "--port", strchr(rig_address, ':') + 1,
                       "--resume", "match", "--threads", "1");
    cr_assert(myr_process_read_line(&server));
    rig_await(window, MYR_EVENT_JOINED, "");
    MYR_EVENTUALLY(rig_count_units(window) == 10 && rig_self(window)->loaded);
    cr_assert(STATUS(window).seat == 0 && STATUS(window).match_number == 1 &&
              rig_lobby(window)->phase == MYR_PHASE_WAITING);
    ASK(window, .type = MYR_REQUEST_START);
    rig_await(window, MYR_EVENT_DENIED, "only an admin");
    rig_expect_refusal((myr_session_config){.wants_seat = true, .seat = 1}, "seat is taken");
    rig_join((myr_session_config){.token = was.token});
    MYR_EVENTUALLY(rig_lobby(window)->phase == MYR_PHASE_PLAYING);

    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
    rig_await(window, MYR_EVENT_RESULT, "");
    rig_await(window, MYR_EVENT_ENDED, "server has stopped");
}

#define SERVER_IN_SHELL                                                                                      \
    "exec '" MYR_BIN_DIR "/myriad-server' --bind 127.0.0.1 --port 0 --scenario idle --units 10 "

static myr_process start_in_shell(const char *command) {
    myr_process server = MYR_START("sh", "-c", command);
    cr_assert_eq(sscanf(myr_process_read_line(&server), "listening on %31s", rig_address), 1);
    return server;
}

Test(program, output_that_nobody_reads_holds_up_neither_players_nor_a_stop) {
    myr_process server = start_in_shell(SERVER_IN_SHELL "2>&1");
    myr_session *player = rig_join((myr_session_config){0});
    for (int i = 0; i < 200; i++) myr_process_write_line(&server, "help");
    myr_process_write_line(&server, "say still here");
    rig_await(player, MYR_EVENT_CHAT, "still here");
    kill(server.id, SIGTERM);
    siginfo_t ending = {0};
    MYR_EVENTUALLY(waitid(P_PID, (id_t)server.id, &ending, WEXITED | WNOHANG | WNOWAIT) == 0 &&
                   ending.si_pid);
    expect_exit(&server);
}

Test(program, runs_with_any_standard_stream_closed) {
    const char *closings[] = {"<&-", ">&-", "2>&-", "<&- >&- 2>&-"};
    for (size_t i = 0; i < MYR_COUNT_OF(closings); i++) {
        myr_path command = myr_path_format(SERVER_IN_SHELL "--wait-for 0 --ticks 3 %s", closings[i]);
        myr_process server = MYR_START("sh", "-c", command.text);
        expect_exit(&server);
    }
}

Test(program, a_hangup_stops_it_cleanly_unless_it_runs_under_nohup) {
    signal(SIGHUP, SIG_DFL);
    myr_process server = MYR_START_SERVER(rig_address, SMALL_MATCH);
    cr_assert_eq(myr_process_stop(&server, SIGHUP), 0);

    server = start_in_shell("trap '' HUP; " SERVER_IN_SHELL);
    kill(server.id, SIGHUP);
    rig_catch_up(rig_join((myr_session_config){0}));
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
}

Test(program, a_server_takes_the_key_that_another_made_while_it_waited_its_turn) {
    myr_scratch_write("data/other", "");
    int lock = myr_folder_lock("data");
    myr_process server =
        MYR_START("myriad-server", "--bind", "127.0.0.1", "--port", "0", "--key", "data/key");
    myr_sleep_ms(300); // for it to find no key
    myr_key_pair made = myr_key_pair_generate();
    cr_assert(myr_key_file_write("data/key", made.secret_key, &(myr_error){0}));
    myr_folder_unlock(lock);
    cr_assert_eq(sscanf(myr_process_read_line(&server), "listening on %31s", rig_address), 1);
    rig_join((myr_session_config){0});
    uint8_t pinned[MYR_KEY_BYTES];
    myr_path pin = myr_user_path(MYR_USER_STATE, myr_path_format("servers/%s", rig_address).text);
    cr_assert(myr_key_file_read(pin.text, pinned, &(myr_error){0}));
    cr_assert_arr_eq(pinned, made.public_key, MYR_KEY_BYTES);
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
}
