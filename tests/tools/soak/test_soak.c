#include "shared/base/json.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>

#define SOAK(...) MYR_RUN_JSON("myriad-soak", "--json", __VA_ARGS__)

static double number(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    cr_assert(json_is_number(value), "no number %s", key);
    return json_number_value(value);
}

Test(soak, a_workload_runs_900_ticks_and_its_figures_add_up) {
    json_t *report = SOAK("--scenario", "brawl", "--units", "50", "--threads", "2");
    cr_assert(number(report, "units") == 50 && number(report, "ticks") == 900 &&
              number(report, "threads") == 2);
    cr_assert(number(report, "survivors") == 50 && number(report, "unit_ticks") == 50 * 900);
    cr_assert_eq(json_array_size(json_object_get(report, "alive")), 7);
    cr_assert(number(report, "shots") >= number(report, "hits") &&
              number(report, "hits") > number(report, "kills"));
    cr_assert(number(report, "violations") == 0 && number(report, "checked_ticks") > 0);
    cr_assert(number(report, "rss_mb") > 0 && json_is_null(json_object_get(report, "winner")));

    json_t *ms = json_object_get(report, "tick_ms"), *system_ms;
    cr_assert(number(ms, "p50") <= number(ms, "p99") && number(ms, "p99") <= number(ms, "max"));
    cr_assert_float_eq(number(report, "ns_per_unit_tick") * 50 / 1e6 / number(ms, "mean"), 1, 0.001);
    double in_systems = 0;
    const char *name;
    json_object_foreach(json_object_get(report, "systems"), name, system_ms) in_systems +=
        json_number_value(system_ms);
    cr_assert(in_systems > 0 && in_systems <= number(ms, "mean"));
    json_decref(report);
}

Test(soak, only_a_run_on_several_threads_has_a_part_that_is_not_serial) {
    json_t *one = SOAK("--scenario", "brawl", "--units", "20000", "--ticks", "10", "--threads", "1");
    json_t *two = SOAK("--scenario", "brawl", "--units", "20000", "--ticks", "10", "--threads", "2");
    cr_assert(number(one, "serial_share") == 1);
    cr_assert(number(two, "serial_share") > 0 && number(two, "serial_share") < 1);
    json_decref(one);
    json_decref(two);
}

Test(soak, a_scenario_runs_until_it_is_decided) {
    myr_scratch_write("duel.json", "{\"map\": {\"width\": 5000, \"height\": 5000}, \"units\": ["
                                   "{\"player\": 0, \"x\": 1000, \"y\": 1000}, {\"player\": 1, \"x\": 2000,"
                                   " \"y\": 1000, \"count\": 4, \"columns\": 1, \"spacing\": 200}]}");
    json_t *report = SOAK("--scenario", "duel.json");
    cr_assert(number(report, "winner") == 1 && number(report, "ticks") < 900);
    json_decref(report);
}

Test(soak, brute_force_tests_more_candidates_for_the_same_result) {
    json_t *grid = SOAK("--scenario", "brawl", "--units", "1000", "--ticks", "20");
    json_t *brute = SOAK("--scenario", "brawl", "--units", "1000", "--ticks", "20", "--brute-force");
    cr_assert(json_equal(json_object_get(grid, "hash"), json_object_get(brute, "hash")));
    cr_assert_gt(number(brute, "candidates_per_search"), 3 * number(grid, "candidates_per_search"));
    cr_assert(number(grid, "candidates_per_search") > 0 && number(grid, "candidates_per_shell") > 0);
    json_decref(grid);
    json_decref(brute);
}

Test(soak, the_trace_has_every_tick_and_system_and_the_workers) {
    json_t *report =
        SOAK("--scenario", "brawl", "--units", "20000", "--ticks", "3", "--threads", "2", "--trace", "t");
    json_t *trace = json_load_file("t", 0, NULL), *event;
    size_t index, ticks = 0, systems = 0, shares = 0;
    json_array_foreach(json_object_get(trace, "traceEvents"), index, event) {
        if (!json_object_get(event, "dur")) continue;
        const char *name = json_string_value(json_object_get(event, "name"));
        ticks += strcmp(name, "tick") == 0;
        systems += number(event, "tid") == 1 && json_object_get(json_object_get(report, "systems"), name);
        shares += number(event, "tid") > 1;
    }
    cr_assert(ticks == 3 && systems == 3 * json_object_size(json_object_get(report, "systems")) &&
              shares > 0);
    json_decref(trace);
    json_decref(report);
}

Test(soak, a_run_slower_than_max_p99_fails_after_its_report) {
    myr_ran ran =
        MYR_RUN("myriad-soak", "--scenario", "idle", "--units", "9", "--ticks", "5", "--max-p99", "1e-6");
    cr_assert(ran.status == 1 && strstr(ran.out, "Hash") && strstr(ran.err, "--max-p99"), "%s", ran.err);
    myr_ran_free(&ran);
}

Test(soak, an_interrupt_prints_the_report_so_far_and_fails) {
    myr_process soak = MYR_START("myriad-soak", "--scenario", "idle", "--units", "9", "--ticks", "1000000",
                                 "--realtime", "--report-every", "0.05");
    cr_assert(strstr(myr_process_read_line(&soak), "9 units"));
    kill(soak.id, SIGINT);
    myr_ran ran = myr_process_finish(&soak);
    cr_assert(ran.status == 1 && strstr(ran.out, "9 survivors") && strstr(ran.out, "FAILED      interrupted"),
              "%s%s", ran.out, ran.err);
    myr_ran_free(&ran);
}

Test(soak, clients_take_the_free_seats_and_then_watch) {
    json_t *report =
        SOAK("--scenario", "brawl", "--units", "30", "--ticks", "30", "--bots", "1", "--clients", "2");
    const json_t *clients = json_object_get(report, "clients");
    cr_assert_eq(json_array_size(clients), 2);
    cr_assert(number(json_array_get(clients, 0), "player") == 0 &&
              number(json_array_get(clients, 0), "kBps_mean") > 0);
    cr_assert(json_is_null(json_object_get(json_array_get(clients, 1), "player")));
    json_decref(report);
}

Test(soak, after_chaos_every_picture_converges_and_the_recording_verifies) {
    json_t *report =
        SOAK("--scenario", "war", "--units", "800", "--ticks", "120", "--chaos", "--threads", "1");
    cr_assert_eq(json_array_size(json_object_get(report, "clients")), 8);
    cr_assert_eq(number(report, "violations"), 0);
    json_decref(report);
}

Test(soak, bad_usage_is_named) {
    myr_scratch_write("taken", "precious");
    const char *cases[][3] = {{"--loss", "5", "--clients"},   {"--loss", "101", "--loss"},
                              {"--view", "near", "--view"},   {"--trace", "no/folder", "no/folder"},
                              {"--record", "taken", "taken"}, {"--resume", "taken", "not a match file"}};
    for (size_t index = 0; index < MYR_COUNT_OF(cases); index++) {
        myr_ran ran = MYR_RUN("myriad-soak", "--ticks", "1", cases[index][0], cases[index][1]);
        cr_assert(ran.status == 2 && strstr(ran.err, cases[index][2]), "%s: %s", cases[index][0], ran.err);
        myr_ran_free(&ran);
    }
}
