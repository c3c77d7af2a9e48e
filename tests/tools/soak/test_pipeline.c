// What a pipeline relies on: the verdict, sweeps over seeds, warnings and the page.
#include "server/recording/verify.h"
#include "shared/base/file.h"
#include "shared/base/memory.h"
#include "shared/base/random.h"
#include "shared/base/version.h"
#include "tests/support/dialogue.h"
#include "tests/support/scratch.h"
#include "tools/soak/command_line.h"
#include "tools/soak/history.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define SOAK(...) MYR_RUN("myriad-soak", "--log-level", "warning", __VA_ARGS__)

static void write_duel(const char *name) {
    myr_scratch_write_json(name,
                           "{'map':{'width':5000,'height':5000},'units':[{'player':0,'x':1000,'y':1000},"
                           "{'player':1,'x':2000,'y':1000,'count':4,'columns':1,'spacing':200}]}");
}

// The lines that begin with a brace.
static json_t *json_lines(const char *text) {
    json_t *lines = json_array();
    for (; *text; text = strchr(text, '\n') + 1)
        if (*text == '{')
            cr_assert_eq(json_array_append_new(lines, json_loadb(text, strcspn(text, "\n"), 0, NULL)), 0);
    return lines;
}

static void expect(myr_ran ran, int status, const char *out, const char *err) {
    cr_assert(ran.status == status && strstr(ran.out, out) && strstr(ran.err, err),
              "wanted %s%s, got %d: %s%s", out, err, ran.status, ran.out, ran.err);
    myr_ran_free(&ran);
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

Test(verdict, a_report_says_what_ran_even_when_resumed) {
    json_t *first = MYR_RUN_JSON("myriad-soak", "--json", "--seed", "9", "--ticks", "20", "--record", "game");
    json_t *later = MYR_RUN_JSON("myriad-soak", "--json", "--resume", "game", "--ticks", "30");
    const char *facts =
        "{'scenario':'skirmish','map':'duel','seed':9,'decided_tick':null,'interrupted':false,"
        "'passed':true,'failures':[]}";
    cr_assert(myr_matches(first, facts) && myr_matches(later, facts));
    cr_assert_str_eq(myr_text_in(first, "version"), myr_version());
    json_decref(first);
    json_decref(later);
    expect(SOAK("--json", "--seed", "18446744073709551615", "--ticks", "1"), 0,
           "{\"seed\":18446744073709551615,", "");
}

Test(verdict, a_missed_p99_is_listed) {
    expect(SOAK("--json", "--ticks", "5", "--max-p99", "1e-6"), 1, "\"passed\":false,\"failures\":[\"the p99",
           "--max-p99");
}

Test(verdict, until_decided_ends_at_whichever_comes_first) {
    write_duel("duel.json");
    json_t *early = MYR_RUN_JSON("myriad-soak", "--json", "--scenario", "duel.json", "--ticks", "900",
                                 "--until-decided", "--record", "game");
    json_t *full = MYR_RUN_JSON("myriad-soak", "--json", "--scenario", "duel.json", "--ticks", "900");
    cr_assert(myr_matches(full, "{'ticks':900,'winning_team':1}"));
    cr_assert_eq(myr_number_in(early, "ticks"), myr_number_in(full, "decided_tick"));
    expect(SOAK("--scenario", "duel.json", "--ticks", "5", "--until-decided"), 0, "ticks 0 to 5,", "");
    expect(SOAK("--scenario", "duel.json", "--ticks", "0", "--until-decided"), 0, "ticks 0 to 0,", "");
    expect(SOAK("--resume", "game", "--ticks", "900", "--until-decided"), 0, "Passed", "already decided");
    json_decref(early);
    json_decref(full);
}

Test(verdict, flags_without_effect_draw_a_warning) {
    expect(SOAK("--units", "50", "--ticks", "20", "--record", "game"), 0, "Passed", "--units has no effect");
    expect(SOAK("--resume", "game", "--ticks", "10"), 0, "Passed", "--ticks 10 has already passed");
    expect(SOAK("--resume", "game", "--ticks", "30", "--Bots=1"), 0, "Passed", "--bots has no effect");
    expect(SOAK("--ticks", "1", "--budget", "9"), 0, "Passed", "--budget has no effect");
    myr_ran quiet = SOAK("--scenario", "idle", "--units", "50", "--ticks", "1");
    cr_assert_str_empty(quiet.err);
    myr_ran_free(&quiet);
}

Test(verdict, progress_is_json_too_and_leaves_stdout_to_the_report) {
    myr_ran ran = SOAK("--json", "--scenario", "idle", "--units", "8", "--ticks", "4", "--realtime",
                       "--report-every", "0.001");
    json_t *progress = json_lines(ran.err);
    myr_first_matching(progress, "{'seed':1,'units':8}");
    cr_assert_eq(json_array_size(progress), occurrences(ran.err, "\n"));
    cr_assert_eq(occurrences(ran.out, "\n"), 1);
    json_decref(progress);
    myr_ran_free(&ran);
}

static void allocate_in_tick(void *context, uint32_t system) {
    (void)context, (void)system;
    free(myr_alloc(1, 1));
}

Test(verdict, verifying_under_checks_finds_a_violation_at_its_tick) {
    expect(SOAK("--scenario", "brawl", "--units", "20", "--ticks", "20", "--record", "game"), 0, "Passed",
           "");
    myr_sim_config faulty = {.probe = allocate_in_tick};
    myr_verification found;
    myr_error error;
    cr_assert_eq(myr_verify("game", &faulty, &found, &error), MYR_VERIFIED);
    cr_assert_eq(myr_verify_with_checks("game", &(myr_sim_config){0}, 1, &found, &error), MYR_VERIFIED);
    cr_assert_eq(myr_verify_with_checks("game", &faulty, 7, &found, &error), MYR_NOT_VERIFIED);
    cr_assert(strstr(error.text, "violation: tick 7"), "%s", error.text);
    cr_assert_eq(myr_verify_with_checks("game", &faulty, 1000, &found, &error), MYR_NOT_VERIFIED);
}

Test(sweep, reports_come_in_order_and_equal_single_runs) {
    write_duel("duel.json");
    myr_ran ran = SOAK("--json", "--scenario", "duel.json", "--seeds", "8-12", "--jobs", "3", "--record",
                       "game.myriad");
    json_t *reports = json_lines(ran.out), *summary = json_lines(ran.err);
    cr_assert(ran.status == 0 && occurrences(ran.out, "\n") == 5, "%s", ran.err);
    for (size_t i = 0; i < 5; i++) cr_assert_eq(myr_number_in(json_array_get(reports, i), "seed"), 8 + i);
    myr_first_matching(summary, "{'runs':5,'wins':[0,5],'draws':0,'undecided':0,'failed':0}");
    json_t *alone = MYR_RUN_JSON("myriad-soak", "--json", "--scenario", "duel.json", "--seed", "10");
    json_t *recorded = MYR_RUN_JSON("myriad-replay", "verify", "game-10.myriad", "--json");
    cr_assert_str_eq(myr_text_in(alone, "hash"), myr_text_in(json_array_get(reports, 2), "hash"));
    cr_assert_str_eq(myr_text_in(alone, "hash"), myr_text_in(recorded, "hash"));
    json_decref(json_pack("[oooo]", reports, summary, alone, recorded));
    myr_ran_free(&ran);
}

Test(sweep, a_failed_run_fails_it_and_the_rest_still_run) {
    expect(SOAK("--seeds", "1-3", "--ticks", "2", "--max-p99", "1e-6"), 1, "FAILED      seed 3: the p99",
           "3 of 3 runs failed");
}

Test(sweep, a_run_that_crashes_costs_only_its_seed) {
    myr_process sweep = MYR_START("myriad-soak", "--seeds", "1-2", "--jobs", "1", "--ticks", "60",
                                  "--realtime", "--report-every", "0.01");
    cr_assert(strstr(myr_process_read_line(&sweep), "seed 1 "));
    char *children = myr_scratch_read(myr_path_format("/proc/%d/task/%d/children", sweep.id, sweep.id).text);
    pid_t run = (pid_t)strtol(children, NULL, 10);
    cr_assert(run > 0 && kill(run, SIGKILL) == 0);
    free(children);
    expect(myr_process_finish(&sweep), 1, "the run ended on a signal", "1 of 2 runs failed");
}

Test(sweep, a_signal_stops_every_run_and_fails_it) {
    myr_process sweep = MYR_START("myriad-soak", "--seeds", "1-9", "--jobs", "2", "--ticks", "1000000",
                                  "--realtime", "--report-every", "0.01");
    while (!strstr(myr_process_read_line(&sweep), "seed 2 ")) continue;
    kill(sweep.id, SIGTERM);
    expect(myr_process_finish(&sweep), 1, "seed 2: interrupted at tick", "interrupted after 2 of 9 seeds");
}

Test(sweep, bad_input_is_named_once) {
    const char *cases[][2] = {{"5-3", "ends before"}, {"a-b", "such as"},
                              {"-3", "such as"},      {"1-", "such as"},
                              {"1-2-3", "such as"},   {"", "such as"},
                              {"0-100000", "limit"},  {"1-99999999999999999999", "such as"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) expect(SOAK("--seeds", cases[i][0]), 2, "", cases[i][1]);
    expect(SOAK("--seeds", "1-2", "--seed", "3"), 2, "", "--seed cannot go with --seeds");
    expect(SOAK("--jobs", "2"), 2, "", "--jobs needs --seeds");
    myr_ran ran = SOAK("--seeds", "1-50", "--scenario", "nothing");
    cr_assert(!*ran.out && occurrences(ran.err, "\n") == 1, "%s%s", ran.out, ran.err);
    expect(ran, 2, "", "nothing");
}

Test(sweep, the_repeating_command_names_the_one_seed) {
    char *words[] = {"myriad-soak", "--Seeds", "1-9", "--jobs=2", "--html", "page", "--bots", "2"};
    myr_soak_options options = {
        .argc = MYR_COUNT_OF(words), .argv = words, .seeds = {1, 9}, .server.setup.seed = 4};
    char *command = myr_soak_repeat_command(&options, 17);
    cr_assert_str_eq(command, "myriad-soak --bots 2 --seed 4 --ticks 17");
    free(command);
}

static void expect_page(const char *path, size_t pictures) {
    char *page = myr_scratch_read(path);
    cr_assert_eq(occurrences(page, "<svg"), pictures);
    cr_assert(strstr(page, "&#60;script&#62;&#38;&#34;.json") && !strstr(page, "<script") &&
              !strstr(page, "://"));
    cr_assert(!strstr(page, "nan ") && !strstr(page, "inf "));
    free(page);
}

Test(page, it_has_every_plot_and_names_stay_text) {
    const char *name = "<script>&\".json";
    write_duel(name);
    expect(SOAK("--scenario", name, "--ticks", "10", "--clients", "1", "--html", "run.html"), 0, "Passed",
           "");
    expect_page("run.html", 5);
    expect(SOAK("--scenario", name, "--ticks", "0", "--html", "empty.html"), 0, "Passed", "");
    expect_page("empty.html", 4);
    expect(SOAK("--scenario", name, "--seeds", "1-3", "--max-p99", "1e-6", "--html", "sweep.html"), 1,
           "FAILED", "");
    expect_page("sweep.html", 2 + 3 * 4);
    expect(SOAK("--html", "no/folder"), 2, "", "--html: no/folder");
    expect(SOAK("--html", "."), 2, "", "--html");
}

Test(page, a_long_history_keeps_every_sum_and_every_peak) {
    enum { FIRST = 77, TICKS = 5003 };
    static uint64_t times[FIRST + TICKS + 1], system_ns[MYR_HISTORY_SYSTEMS];
    myr_frame frame = {.tick = FIRST};
    myr_history *history = myr_history_create(&frame, 0);
    myr_rng rng = {5};
    while (frame.tick < FIRST + TICKS) {
        times[++frame.tick] = myr_rng_below(&rng, 1000000);
        myr_history_add(history, &frame, times[frame.tick], system_ns, NULL);
    }
    cr_assert(history->count > MYR_HISTORY_POINTS / 2 &&
              history->points[history->count - 1].tick == frame.tick);
    for (const myr_history_point *point = history->points + 1; point < history->points + history->count;
         point++) {
        uint64_t sum = 0, longest = 0;
        for (uint32_t tick = point[-1].tick + 1; tick <= point->tick; tick++) {
            sum += times[tick];
            longest = MYR_MAX(longest, times[tick]);
        }
        cr_assert(point->ticks_ns - point[-1].ticks_ns == sum && point->longest_ns == longest);
        cr_assert(point->tick - point[-1].tick == history->ticks_per_point || point->tick == frame.tick);
    }
    myr_history_destroy(history);
}
