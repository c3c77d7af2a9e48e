// --recover and --results, over crashes and stops of the real program.
#include <signal.h>
#include <string.h>

#include "shared/base/file.h"
#include "tests/e2e/net/rig.h"

TestSuite(recovery, .fini = rig_clean_up);

#define CLUB                                                                                                 \
    "--recover", "--record", "match", "--results", "results.jsonl", "--bots", "1", "--seed", "7",            \
        "--rotate", "duel,lagoon", "--threads", "1"

static char token[sizeof((myr_session_status){0}).token];

static void play_a_little(void) {
    myr_session *player = rig_join((myr_session_config){.name = "Zo\"ë"});
    ASK(player, .type = MYR_REQUEST_START);
    MYR_EVENTUALLY(rig_count_units(player) > 0);
    memcpy(token, STATUS(player).token, sizeof token);
    rig_crash(player);
}

static void expect_one_result(void) {
    char *text = myr_scratch_read("results.jsonl");
    json_t *line = json_loads(text, 0, NULL); // which refuses a second
    const char *map = "", *name = "";
    int seed = 0;
    cr_assert_eq(json_unpack(line, "{ss si s[{ss}]}", "map", &map, "seed", &seed, "players", "name", &name),
                 0, "%s", text);
    cr_assert(strcmp(map, "duel") == 0 && seed == 7 && strcmp(name, "Zo\"ë") == 0, "%s", text);
    json_decref(line);
    free(text);
}

static const myr_lobby_state *visit(void) {
    return rig_lobby(rig_join((myr_session_config){.spectate = true}));
}

Test(recovery, a_crashed_match_goes_on_and_is_counted_once) {
    myr_process server = MYR_START_SERVER(rig_address, CLUB);
    play_a_little();
    myr_process_stop(&server, SIGKILL);
    server = MYR_START_SERVER(rig_address, CLUB);
    myr_session *player = rig_join((myr_session_config){.token = token});
    MYR_EVENTUALLY(rig_lobby(player)->phase == MYR_PHASE_PLAYING);
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
    expect_one_result();

    server = MYR_START_SERVER(rig_address, CLUB);
    cr_assert_eq(visit()->phase, MYR_PHASE_LOBBY);
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
    server = MYR_START_SERVER(rig_address, "--resume", "match", "--results", "results.jsonl");
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
    expect_one_result();
}

Test(recovery, the_next_lobby_opens_if_nobody_returns) {
    myr_process server = MYR_START_SERVER(rig_address, CLUB);
    play_a_little();
    myr_process_stop(&server, SIGKILL);
    server = MYR_START_SERVER(rig_address, CLUB, "--reset-after", "1");
    myr_session *visitor = rig_join((myr_session_config){0});
    MYR_EVENTUALLY(rig_lobby(visitor)->phase == MYR_PHASE_LOBBY);
    cr_assert_str_eq(rig_lobby(visitor)->settings.map, "lagoon");
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
    expect_one_result();
}

Test(recovery, it_goes_on_without_a_player_who_stays_away) {
    myr_process server = MYR_START_SERVER(rig_address, "--recover", "--scenario", "idle", "--units", "10");
    myr_session *host = rig_join((myr_session_config){0});
    ASK(host, .type = MYR_REQUEST_START);
    MYR_EVENTUALLY(rig_count_units(host) > 0);
    play_a_little();
    myr_process_stop(&server, SIGKILL);
    rig_crash_all();
    server = MYR_START_SERVER(rig_address, "--recover", "--reset-after", "3");
    myr_session *player = rig_join((myr_session_config){.token = token});
    MYR_EVENTUALLY(rig_lobby(player)->phase == MYR_PHASE_PLAYING);
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
}

Test(recovery, a_match_that_keeps_crashing_is_set_aside) {
    myr_process server = MYR_START_SERVER(rig_address, CLUB);
    play_a_little();
    for (int crash = 0; crash < 3; crash++) {
        cr_assert(myr_file_exists("match"));
        myr_process_stop(&server, SIGKILL);
        server = MYR_START_SERVER(rig_address, CLUB);
    }
    cr_assert(myr_file_exists("match.crashed") && visit()->phase == MYR_PHASE_LOBBY);
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
}

Test(recovery, the_first_note_still_opens_and_a_damaged_match_leaves_a_lobby) {
    myr_process server = MYR_START_SERVER(rig_address, CLUB);
    play_a_little();
    myr_process_stop(&server, SIGKILL);
    myr_path note = myr_user_path(MYR_USER_STATE, "running/127.0.0.1:0.json");
    myr_file sample;
    cr_assert(
        myr_file_read(MYR_SOURCE_DIR "/tests/e2e/net/running-v1.json", 4096, &sample, &(myr_error){0}) &&
        myr_file_write(note.text, sample.data, sample.size, &(myr_error){0}));
    free(sample.data);
    server = MYR_START_SERVER(rig_address, CLUB);
    cr_assert_eq(visit()->settings.seed, 99);
    myr_process_stop(&server, SIGKILL);
    rig_crash_all();
    myr_scratch_write("match", "no match");
    server = MYR_START_SERVER(rig_address, CLUB);
    cr_assert_eq(visit()->phase, MYR_PHASE_LOBBY);
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
}
