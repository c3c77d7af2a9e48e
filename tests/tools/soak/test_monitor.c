#include "shared/base/memory.h"
#include "shared/base/random.h"
#include "tools/soak/command_line.h"
#include "tools/soak/monitor.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

typedef void damage(myr_units *units);

static void leave_alone(myr_units *units) {
    (void)units;
}

static void push_off_the_map(myr_units *units) {
    units->x[3] = -MYR_PX;
}

static void repeat_an_id(myr_units *units) {
    units->id[3] = units->id[4];
}

static void move_behind_the_grids_back(myr_units *units) {
    units->y[0] = units->y[units->count - 1];
}

static void allocate(void *context, uint32_t worker, uint32_t jobs_done, int ending) {
    (void)context, (void)worker, (void)jobs_done, (void)ending;
    free(myr_alloc(1, 1));
}

// Watches one tick, after which the units are damaged. Gives the count of violations.
static uint32_t watch_a_tick(damage *spoil, myr_workers_probe *in_tick, myr_error *first) {
    myr_soak_options options = {.server.setup = {.scenario = "brawl", .units = 10000}};
    myr_monitor *monitor = myr_monitor_create(&options);
    myr_scenario *scenario = myr_setup_load(&options.server.setup, first);
    myr_workers *workers = myr_workers_create(2);
    myr_workers_watch(workers, in_tick, NULL);
    myr_sim *sim = myr_sim_create(scenario, &(myr_sim_config){.workers = workers});
    myr_match_hooks hooks = options.server.match.hooks;
    hooks.begin(hooks.context, sim);
    myr_sim_tick(sim, NULL, 0, NULL);
    spoil((myr_units *)&myr_sim_frame(sim)->units);
    bool goes_on = hooks.after_tick(hooks.context, sim, (myr_tick_timing){0});

    uint32_t violations = monitor->violations;
    cr_assert_eq(goes_on, violations == 0);
    *first = monitor->first_violation;
    myr_sim_destroy(sim);
    myr_workers_destroy(workers);
    myr_setup_free(scenario);
    myr_monitor_destroy(monitor);
    return violations;
}

Test(monitor, each_invariant_can_fail) {
    myr_error first;
    cr_assert_eq(watch_a_tick(leave_alone, NULL, &first), 0, "%s", first.text);
    damage *damages[] = {push_off_the_map, repeat_an_id, move_behind_the_grids_back};
    for (size_t index = 0; index < MYR_COUNT_OF(damages); index++) {
        cr_assert_gt(watch_a_tick(damages[index], NULL, &first), 0, "damage %zu", index);
        cr_assert(strstr(first.text, "tick 1") && strstr(first.text, "unit"), "%s", first.text);
    }
    cr_assert_gt(watch_a_tick(leave_alone, allocate, &first), 0);
    cr_assert(strstr(first.text, "alloc"), "%s", first.text);
}

Test(monitor, the_repeating_command_is_quoted_and_overwrites_nothing) {
    char *words[] = {"myriad-soak", "--scenario",   "Ann's map.json", "--ticks",
                     "900",         "--record=old", "--seed",         "4"};
    char *command =
        myr_soak_repeat_command(&(myr_soak_options){.argc = MYR_COUNT_OF(words), .argv = words}, 17);
    cr_assert_str_eq(command, "myriad-soak --scenario 'Ann'\\''s map.json' --seed 4 --ticks 17");
    free(command);
}

static int ascending(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

Test(timings, percentiles_are_never_low_and_barely_high) {
    enum { COUNT = 1000 };
    static myr_timings timings;
    uint64_t times[COUNT];
    myr_rng rng = {1};
    for (int index = 0; index < COUNT; index++) {
        times[index] = (uint64_t)myr_rng_below(&rng, 1000) << myr_rng_below(&rng, 30);
        myr_timings_add(&timings, times[index]);
    }
    qsort(times, COUNT, sizeof *times, ascending);
    for (uint32_t percent = 1; percent <= 100; percent++) {
        size_t rank = percent * COUNT / 100 - 1;
        double exact = (double)times[rank] / 1e6, found = myr_timings_percentile_ms(&timings, percent);
        cr_assert(found >= exact && found <= exact * 1.004, "%u %%: %g for %g", percent, found, exact);
    }
}
