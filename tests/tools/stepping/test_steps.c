// How a stepped match moves, repeats, ends and is recorded.
#include "shared/base/bytes.h"
#include "shared/base/file.h"
#include "shared/base/limits.h"
#include "shared/base/random.h"
#include "tests/support/dialogue.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define STEP(...) MYR_START("myriad-soak", "--stdio", __VA_ARGS__)

typedef struct {
    char text[17];
} state_hash;

static state_hash hash_in(const json_t *object) {
    state_hash hash;
    snprintf(hash.text, sizeof hash.text, "%s", myr_text_in(object, "hash"));
    return hash;
}

static state_hash hash_now(myr_process *soak) {
    return hash_in(myr_ask(soak, "{'do':'status'}"));
}

static void expect_hash(json_t *report, state_hash hash) {
    cr_assert_str_eq(myr_text_in(report, "hash"), hash.text);
    json_decref(report);
}

// `noisy` adds questions and bad lines, cuts the waits short, and lets the other seat speak first.
static state_hash play(myr_process *soak, int seed, bool noisy) {
    static const char *const noise[] = {"{'do':'units','as':1}",
                                        "{'do':'events'}",
                                        "{'do':'crowds'}",
                                        "{'do':'status'}",
                                        "{'do':'grid'}",
                                        "{'do':'buildings'}",
                                        "{'do':'stop','all':true,'as':7}",
                                        "{'do':'reset','seed':-1}",
                                        "{'do':'wait','ticks':0.5}",
                                        "{'do'",
                                        ""};
    myr_rng orders = {7}, chance = {8};
    cr_assert(myr_matches(myr_ask(soak, "{'do':'reset','seed':%d}", seed), "{'ok':true,'tick':0}"));
    for (int step = 1; step <= 30; step++) {
        uint32_t x[] = {myr_rng_below(&orders, 4000), myr_rng_below(&orders, 4000)};
        for (int turn = 0; turn < 2; turn++) {
            int seat = turn ^ noisy;
            cr_assert(myr_matches(
                myr_ask(soak, "{'do':'attack-move','as':%d,'all':true,'x':%u,'y':2000}", seat, x[seat]),
                "{'ok':true}"));
            if (noisy) myr_ask(soak, "%s", noise[myr_rng_below(&chance, MYR_COUNT_OF(noise))]);
        }
        if (noisy) myr_ask(soak, "{'do':'wait'}");
        cr_assert_eq(myr_number_in(myr_ask(soak, "{'do':'wait','ticks':%d}", 7 - noisy), "tick"), 7 * step);
    }
    return hash_now(soak);
}

Test(steps, only_the_seed_and_the_orders_make_the_match) {
    myr_process one = STEP("--scenario", "brawl", "--units", "120", "--fog", "on", "--threads", "1");
    myr_process two =
        STEP("--scenario", "brawl", "--units", "120", "--fog", "on", "--threads", "3", "--simd", "off");
    state_hash first = play(&one, 5, false);
    cr_assert_str_neq(play(&one, 6, false).text, first.text);
    cr_assert_str_eq(play(&one, 5, true).text, first.text);
    cr_assert_str_eq(play(&two, 5, true).text, first.text);
    myr_end_dialogue(&one);
    myr_end_dialogue(&two);
}

Test(steps, it_is_the_match_that_a_soak_plays) {
    myr_process soak = STEP("--bots", "2", "--seed", "4", "--threads", "1");
    myr_ask(&soak, "{'do':'wait','ticks':600}");
    expect_hash(MYR_RUN_JSON("myriad-soak", "--bots", "2", "--seed", "4", "--ticks", "600", "--json"),
                hash_now(&soak));
    myr_end_dialogue(&soak);
}

Test(steps, each_match_that_moves_is_recorded_and_can_be_resumed) {
    myr_process soak = STEP("--scenario", "brawl", "--units", "120", "--record", "game.myriad", "--name",
                            "Ann", "--dump", "units");
    state_hash first = play(&soak, 5, false), second = play(&soak, 6, false);
    cr_assert_str_eq(myr_text_in(myr_ask(&soak, "{'do':'status'}"), "record"), "game-2.myriad");
    myr_ask(&soak, "{'do':'reset'}");
    myr_end_dialogue(&soak);
    expect_hash(MYR_RUN_JSON("myriad-replay", "verify", "game.myriad", "--json"), first);
    expect_hash(MYR_RUN_JSON("myriad-replay", "verify", "game-2.myriad", "--json"), second);
    cr_assert(!myr_file_exists("game-3.myriad"));
    char *dump = myr_scratch_read("units-2");
    cr_assert(strstr(dump, "{\"tick\":210,"));
    free(dump);

    soak = STEP("--resume", "game.myriad");
    const json_t *units = myr_list_in(myr_ask(&soak, "{'do':'units'}"), "units");
    cr_assert_gt(myr_count_matching(units, "{'order':'attack-move'}"), 0);
    cr_assert_eq(myr_number_in(myr_ask(&soak, "{'do':'wait','ticks':5}"), "tick"), 215);
    myr_expect_refusal(&soak, "{'do':'reset','seed':1}", "--resume");
    myr_ask(&soak, "{'do':'reset'}");
    cr_assert_str_eq(hash_now(&soak).text, first.text);
    const json_t *lobby = myr_ask(&soak, "{'do':'lobby'}");
    cr_assert(myr_matches(json_object_get(lobby, "settings"), "{'scenario':'brawl','seed':5}"));
    myr_first_matching(myr_list_in(lobby, "seats"), "{'name':'Ann'}");
    myr_end_dialogue(&soak);
}

Test(steps, it_greets_as_a_server_does_and_ends_with_the_result) {
    myr_process soak = STEP("--seat", "1", "--threads", "1");
    cr_assert(strstr(myr_process_read_line(&soak), "{\"event\":\"joined\",\"seat\":1,"));
    cr_assert(strstr(myr_process_read_line(&soak), "\"phase\":\"playing\""));
    cr_assert(strstr(myr_process_read_line(&soak), "{\"event\":\"match\",\"seat\":1,"));
    myr_expect_refusal(&soak, "{'do':'result'}", "no match is over");
    myr_ask(&soak, "{'do':'resign'}");
    myr_process_write_line(&soak, "{\"do\":\"wait\",\"ticks\":100}");
    cr_assert(strstr(myr_process_read_line(&soak), "{\"event\":\"result\",\"tick\":1,"));
    cr_assert_str_eq(myr_process_read_line(&soak), "{\"tick\":1,\"over\":true}");
    cr_assert(myr_matches(myr_ask(&soak, "{'do':'wait'}"), "{'tick':1,'over':true}"));
    cr_assert(myr_matches(myr_ask(&soak, "{'do':'result'}"), "{'decided':true,'winning_team':0}"));
    myr_expect_refusal(&soak, "{'do':'stop','all':true}", "over");
    myr_end_dialogue(&soak);

    soak = STEP("--ticks", "50");
    myr_ask(&soak, "{'do':'resign'}");
    cr_assert(myr_matches(myr_ask(&soak, "{'do':'wait','ticks':100}"), "{'tick':50,'over':true}"));
    myr_end_dialogue(&soak);
}

Test(steps, lobby_lines_choose_the_next_match_and_the_opponent) {
    myr_process soak = STEP("--threads", "1");
    cr_assert(myr_matches(myr_ask(&soak, "{'do':'ready'}"), "{'ok':true}"));
    myr_ask(&soak, "{'do':'bot','seat':1,'level':'hard'}");
    myr_ask(&soak, "{'do':'wait','ticks':600}");
    cr_assert_gt(myr_number_in(myr_ask(&soak, "{'do':'resources','as':1}"), "units"),
                 myr_number_in(myr_ask(&soak, "{'do':'resources'}"), "units"));
    myr_expect_refusal(&soak, "{'do':'settings','map':'nowhere'}", "nowhere");
    myr_ask(&soak, "{'do':'settings','scenario':'crush','units':9}");
    myr_ask(&soak, "{'do':'seat','seat':1}");
    myr_expect_refusal(&soak, "{'do':'reset'}", "no seat 1");
    cr_assert(myr_matches(myr_ask(&soak, "{'do':'status'}"), "{'tick':600,'seat':1}"));
    myr_ask(&soak, "{'do':'seat','spectate':true}");
    myr_ask(&soak, "{'do':'reset'}");
    cr_assert_eq(json_array_size(myr_list_in(myr_ask(&soak, "{'do':'units'}"), "units")), 9);
    myr_expect_refusal(&soak, "{'do':'stop','all':true}", "spectator");
    myr_expect_refusal(&soak, "{'do':'units','as':1}", "as: there is no seat 1");
    myr_expect_refusal(&soak, "{'do':'kick','member':1}", "no server");
    myr_end_dialogue(&soak);
}

Test(steps, a_build_that_cannot_be_carried_out_is_denied) {
    myr_process soak = STEP("--threads", "1");
    myr_ask(&soak, "{'do':'wait'}");
    myr_process_write_line(&soak,
                           "{\"do\":\"build\",\"as\":1,\"all\":true,\"type\":\"factory\",\"x\":0,\"y\":0}");
    cr_assert(
        strstr(myr_process_read_line(&soak), "{\"event\":\"denied\",\"seat\":1,\"reason\":\"cannot build"));
    cr_assert_str_eq(myr_process_read_line(&soak), "{\"ok\":true}");
    myr_ask(&soak, "{'do':'build','all':true,'only':'army','type':'factory','x':8000,'y':8000}");
    myr_process_write_line(&soak, "{\"do\":\"wait\"}");
    cr_assert(strstr(myr_process_read_line(&soak), "none of those units"));
    myr_end_dialogue(&soak);
}

Test(steps, orders_that_waited_in_a_saved_pause_are_carried_out) {
    char address[32];
    myr_process server = MYR_START_SERVER(address, "--scenario", "idle", "--units", "4", "--wait-for", "2",
                                          "--record", "game");
    myr_process bot = MYR_START("myriad-bot", address, "--stdio", "--seat", "0");
    MYR_EVENTUALLY(json_object_get(myr_ask(&bot, "{'do':'move','all':true,'x':9,'y':9}"), "ok"));
    myr_end_dialogue(&bot);
    cr_assert_eq(myr_process_stop(&server, SIGTERM), 0);
    myr_process soak = STEP("--resume", "game");
    cr_assert_eq(myr_number_in(myr_ask(&soak, "{'do':'wait'}"), "tick"), 1);
    cr_assert_eq(
        myr_count_matching(myr_list_in(myr_ask(&soak, "{'do':'units'}"), "units"), "{'order':'move'}"), 2);
    myr_end_dialogue(&soak);
}

Test(steps, no_rate_holds_an_order_back_but_their_size_has_a_limit) {
    myr_process soak = STEP("--scenario", "idle", "--units", "400", "--record", "game");
    json_t *ids = json_deep_copy(myr_list_in(myr_ask(&soak, "{'do':'units'}"), "idle")), *id;
    size_t index;
    json_array_foreach(ids, index, id)
        myr_ask(&soak, "{'do':'move','ids':[%lld],'x':1,'y':1}", json_integer_value(id));
    myr_writer zeros = {0};
    for (int i = 1; i < MYR_MAX_BOT_LINE_IDS; i++) myr_write_plain(&zeros, ",0");
    myr_write_u8(&zeros, 0);
    int taken = 0;
    while (taken < 99 &&
           json_object_get(myr_ask(&soak, "{'do':'stop','ids':[0%s]}", (char *)zeros.data), "ok"))
        taken++;
    cr_assert_eq(taken, MYR_MAX_STEP_ORDER_BYTES / (4 * MYR_MAX_BOT_LINE_IDS) - 1);
    myr_ask(&soak, "{'do':'wait'}");
    cr_assert_eq(
        myr_count_matching(myr_list_in(myr_ask(&soak, "{'do':'units'}"), "units"), "{'order':'move'}"), 200);
    state_hash hash = hash_now(&soak);
    myr_end_dialogue(&soak);
    expect_hash(MYR_RUN_JSON("myriad-replay", "verify", "game", "--json"), hash);
    myr_writer_free(&zeros);
    json_decref(ids);
}

Test(steps, a_signal_ends_a_wait_and_finishes_the_file) {
    myr_process soak = STEP("--scenario", "idle", "--units", "4", "--record", "game");
    myr_process_write_line(&soak, "{\"do\":\"wait\",\"ticks\":2000000000}");
    MYR_EVENTUALLY(myr_file_exists("game"));
    cr_assert_eq(myr_process_stop(&soak, SIGTERM), 1);
    json_t *info = MYR_RUN_JSON("myriad-replay", "info", "game", "--json");
    cr_assert(myr_matches(info, "{'complete':true}"));
    json_decref(info);
}

Test(steps, bad_usage_is_named) {
    myr_scratch_write("taken", "precious");
    const char *cases[][3] = {{"--seat", "2", "no seat 2"},   {"--clients", "1", "--clients"},
                              {"--seeds", "1-2", "--seeds"},  {"--html", "page", "--html"},
                              {"--record", "taken", "taken"}, {"--dump", "-", "stdout"}};
    for (size_t index = 0; index < MYR_COUNT_OF(cases); index++) {
        myr_ran ran = MYR_RUN("myriad-soak", "--stdio", cases[index][0], cases[index][1]);
        cr_assert(ran.status == 2 && !*ran.out && strstr(ran.err, cases[index][2]), "%s: %s", cases[index][0],
                  ran.err);
        myr_ran_free(&ran);
    }
}
