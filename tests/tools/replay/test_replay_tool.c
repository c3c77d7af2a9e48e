#include "tests/support/process.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static json_t *report;

static void record(void) {
    report = MYR_RUN_JSON("myriad-soak", "--scenario", "brawl", "--units", "40", "--ticks", "100", "--record",
                          "match", "--json");
}

static void forget(void) {
    json_decref(report);
}

TestSuite(replay_tool, .init = record, .fini = forget);

static void assert_ran(myr_ran ran, int status, const char *words) {
    cr_assert(ran.status == status && strstr(status ? ran.err : ran.out, words), "%d: %s%s", ran.status,
              ran.out, ran.err);
    myr_ran_free(&ran);
}

Test(replay_tool, verify_gives_the_hash_of_the_match) {
    json_t *found =
        MYR_RUN_JSON("myriad-replay", "verify", "match", "--json", "--threads", "3", "--simd", "off");
    cr_assert(json_equal(json_object_get(found, "hash"), json_object_get(report, "hash")));
    json_decref(found);
}

Test(replay_tool, info_tells_a_cut_file_from_a_whole_one) {
    assert_ran(MYR_RUN("myriad-replay", "info", "match"), 0, "complete   yes");
    cr_assert_eq(truncate("match", 20), 0);
    assert_ran(MYR_RUN("myriad-replay", "info", "match"), 0, "complete   no");
    assert_ran(MYR_RUN("myriad-replay", "verify", "match"), 2, "before its first full state");
}

Test(replay_tool, csv_has_a_row_for_each_player_and_moment) {
    myr_ran ran = MYR_RUN("myriad-replay", "csv", "match", "--every", "45");
    int lines = 0;
    for (const char *at = ran.out; *at; at++) lines += *at == '\n';
    cr_assert_eq(lines, 1 + 2 * 4, "%s", ran.out); // ticks 0, 45, 90 and 100
    assert_ran(ran, 0, "\n100,3.33,1,1,");
}

Test(replay_tool, bad_usage_and_bad_files_are_named) {
    myr_scratch_write("notes", "not a match");
    assert_ran(MYR_RUN("myriad-replay", "info", "notes"), 2, "notes: not a match file");
    assert_ran(MYR_RUN("myriad-replay", "csv", "nowhere"), 2, "nowhere");
    assert_ran(MYR_RUN("myriad-replay", "verify", "."), 2, "not a match file");
    assert_ran(MYR_RUN("myriad-replay", "dump", "match", "--tick", "101"), 2, "--tick 101");
    assert_ran(MYR_RUN("myriad-replay", "info", "match", "--tick", "1"), 2, "--tick");
    assert_ran(MYR_RUN("myriad-replay", "play", "match"), 2, "\"play\"");
    assert_ran(MYR_RUN("myriad-replay", "info"), 2, "needs a match file");
}

Test(kills, a_killed_server_resumes_to_the_unbroken_hash) {
    setenv("MYRIAD_BIN", MYR_BIN_DIR, 1);
    setenv("MYRIAD_KILL_WITHIN", "1", 1);
    assert_ran(MYR_RUN(MYR_SOURCE_DIR "/tools/replay/kill-test", "2"), 0, "2 of 2 kills");
}
