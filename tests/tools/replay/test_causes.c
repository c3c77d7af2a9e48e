// From a failure to its cause: diff, and the list of orders.
#include "tests/support/dialogue.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static void soak(const char *const *arguments) {
    json_decref(myr_run_json(arguments));
}

#define SOAK(...) soak((const char *const[]){"myriad-soak", "--json", "--threads", "1", __VA_ARGS__, NULL})

// `count` tanks drive off at once, and one more gets an order at tick 100.
static void record(const char *name, const char *ticks, int count, int x, const char *verb_and_point) {
    myr_scratch_write_json(
        "field.json",
        "{'map':{'width':40000,'height':30000},'units':[{'tag':'one','player':0,'x':%d,'y':1000},"
        "{'tag':'rest','player':0,'x':9000,'y':3000,'count':%d}],'orders':["
        "{'tick':0,'tag':'rest','do':'move','x':39000,'y':100},{'tick':100,'tag':'one','do':%s}]}",
        x, count, verb_and_point);
    SOAK("--scenario", "field.json", "--ticks", ticks, "--record", name);
}

// Returns the tick of the difference.
static double expect_diff(const char *a, const char *b, const char *wanted) {
    myr_ran ran = MYR_RUN("myriad-replay", "diff", a, b, "--json");
    json_t *found = json_loads(ran.out, 0, NULL);
    cr_assert(myr_matches(found, wanted), "%s%s", ran.out, ran.err);
    cr_assert_eq(ran.status, !myr_matches(found, "{'same':true}"));
    double tick = json_number_value(json_object_get(found, "tick"));
    json_decref(found);
    myr_ran_free(&ran);
    return tick;
}

Test(diff, names_the_first_tick_and_the_unit_and_is_never_early) {
    const int counts[] = {10, 5100}; // sampled at every tick, and at every third
    for (size_t i = 0; i < MYR_COUNT_OF(counts); i++) {
        myr_path a = myr_path_format("a%zu", i), b = myr_path_format("b%zu", i);
        record(a.text, "130", counts[i], 1000, "'move','x':3000,'y':1000");
        record(b.text, "130", counts[i], 1000, "'move','x':1000,'y':3000");
        expect_diff(a.text, a.text, "{'same':true,'ticks':130}");
        double tick = expect_diff(a.text, b.text, "{'same':false,'unit':4194304}");
        cr_assert(tick > 100 && tick <= 105, "tick %g", tick);
    }
}

Test(diff, finds_a_small_shift_a_missing_unit_a_status_and_an_early_end) {
    record("base", "130", 10, 1000, "'stop'");
    record("shifted", "130", 10, 1003, "'stop'");
    record("more", "130", 11, 1000, "'stop'");
    record("holding", "130", 10, 1000, "'hold-fire'");
    record("short", "97", 10, 1000, "'stop'");
    expect_diff("base", "shifted", "{'tick':0,'in':'position'}");
    expect_diff("base", "more", "{'tick':0}");
    expect_diff("base", "holding", "{'tick':101,'in':'status'}");
    expect_diff("short", "base", "{'tick':98,'in':'length','unit':4194304,'a':null}");
    expect_diff("base", "short", "{'tick':98,'in':'length','b':null}");
}

// The two files' blocks and keyframes fall at other ticks, so their pictures are not the same bytes.
Test(diff, a_resumed_match_is_the_same_as_the_unbroken_one) {
    SOAK("--scenario", "brawl", "--units", "300", "--ticks", "400", "--record", "whole");
    SOAK("--scenario", "brawl", "--units", "300", "--ticks", "157", "--record", "start");
    SOAK("--resume", "start", "--ticks", "400", "--record", "rest");
    expect_diff("whole", "rest", "{'same':true,'first_tick':157}");
}

Test(diff, damage_and_bad_usage_are_no_verdict) {
    SOAK("--scenario", "brawl", "--units", "100", "--ticks", "600", "--record", "whole");
    SOAK("--scenario", "brawl", "--units", "100", "--ticks", "600", "--record", "spoilt");
    FILE *file = fopen("spoilt", "r+");
    cr_assert(file && fseek(file, 0, SEEK_END) == 0 && fseek(file, ftell(file) / 2, SEEK_SET) == 0);
    cr_assert(fputs("damage", file) >= 0 && fclose(file) == 0);
    const char *cases[][4] = {
        {"diff", "whole", "spoilt", "some ticks cannot"}, {"diff", "whole", "gone", "gone"},
        {"diff", "whole", "--json", "two match files"},   {"info", "whole", "spoilt", "one file"},
        {"orders", "spoilt", "--json", "byte"},           {"info", "whole", "--check-every=1", "verify"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        myr_ran ran = MYR_RUN("myriad-replay", cases[i][0], cases[i][1], cases[i][2]);
        cr_assert(ran.status == 2 && strstr(ran.err, cases[i][3]), "case %zu: %d, %s", i, ran.status,
                  ran.err);
        myr_ran_free(&ran);
    }
}

Test(orders, come_back_as_they_were_given) {
    static const char *const orders[] = {
        "'do':'move','ids':[4194305,7],'x':3883.751953125,'y':400,'queue':true",
        "'do':'patrol','all':true,'x':900,'y':400,'keep_pace':true,'line_to':[900,4000]",
        "'do':'guard','box':[0,0,9000,9000],'only':'builder','target':4194304",
        "'do':'set-group','all':true,'only':'idle-builders','number':3",
        "'do':'build','group':3,'type':'factory','x':8000,'y':8000",
        "'do':'produce','selection':true,'type':'tank','count':2",
        "'do':'set-repeat','all':true,'on':false",
        "'do':'resign'"};
    myr_process stepped = MYR_START("myriad-soak", "--stdio", "--record", "game");
    for (size_t i = 0; i < MYR_COUNT_OF(orders); i++) {
        cr_assert(myr_matches(myr_ask(&stepped, "{'as':%zu,%s}", i % 2, orders[i]), "{'ok':true}"), "%s",
                  orders[i]);
        myr_ask(&stepped, "{'do':'wait','ticks':7}");
    }
    myr_end_dialogue(&stepped);

    myr_process list = MYR_START("myriad-replay", "orders", "game");
    for (size_t i = 0; i < MYR_COUNT_OF(orders); i++) {
        const char *line = myr_process_read_line(&list);
        myr_scratch_write_json("wanted", "{'tick':%zu,'player':%zu,%s}", 7 * i, i % 2, orders[i]);
        json_t *listed = json_loads(line, 0, NULL), *wanted = json_load_file("wanted", 0, NULL);
        cr_assert(json_equal(listed, wanted), "%s", line);
        json_decref(listed);
        json_decref(wanted);
    }
    cr_assert_null(myr_process_read_line(&list));
    myr_end_dialogue(&list);
}
