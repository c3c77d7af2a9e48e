#include "tests/server/arena/arena.h"

#include <inttypes.h>

TestSuite(determinism, .fini = arena_close);

typedef struct {
    uint32_t threads;
    bool disable_simd, brute_force_search;
} way_to_run;

static uint64_t hash_after(myr_setup_options options, uint32_t ticks, way_to_run way) {
    myr_workers *workers = myr_workers_create(way.threads);
    arena_open(options, &(myr_sim_config){.workers = workers,
                                          .disable_simd = way.disable_simd,
                                          .brute_force_search = way.brute_force_search});
    arena_run(ticks);
    cr_assert_gt(myr_sim_totals(arena.sim).kills, 0, "nothing happened that could differ");
    uint64_t hash = myr_sim_hash(arena.sim);
    arena_close();
    myr_workers_destroy(workers);
    return hash;
}

// A change to the rules moves these hashes: ./repin writes the new ones. Raise MYR_RULES_VERSION with it.
static void expect_pinned(myr_setup_options options, uint32_t ticks, uint64_t pinned) {
    const way_to_run ways[] = {{.threads = 1}, {.threads = 3, .disable_simd = true}};
    for (size_t i = 0; i < MYR_COUNT_OF(ways); i++) {
        uint64_t hash = hash_after(options, ticks, ways[i]);
        cr_expect_eq(hash, pinned, "way %zu: 0x%016" PRIx64 " in place of 0x%016" PRIx64, i, hash, pinned);
    }
}

Test(determinism, a_brawl_has_its_pinned_hash) {
    expect_pinned((myr_setup_options){.scenario = "brawl", .units = 2503, .seed = 7}, 200,
                  0x6c3b2d06d0c5beb1);
}

Test(determinism, a_skirmish_with_bots_has_its_pinned_hash) {
    expect_pinned((myr_setup_options){.scenario = "skirmish", .bots = 2, .seed = 1}, 4500,
                  0x087efe818210ff11);
}

Test(determinism, threads_and_back_ends_agree) {
    const myr_setup_options matches[] = {
        {.scenario = "war", .units = 9001, .seed = 2},
        {.scenario = "brawl", .map = "crossroads", .units = 5000, .seed = 3}};
    const way_to_run ways[] = {{.threads = 2}, {.threads = 7}, {.threads = 2, .disable_simd = true}};
    for (size_t match = 0; match < MYR_COUNT_OF(matches); match++) {
        uint64_t alone = hash_after(matches[match], 200, (way_to_run){.threads = 1});
        for (size_t way = 0; way < MYR_COUNT_OF(ways); way++)
            cr_expect_eq(hash_after(matches[match], 200, ways[way]), alone, "match %zu, way %zu", match, way);
    }
}

// So many rows are written past the cache, and their sort gives back its lists.
Test(determinism, a_huge_match_agrees_too) {
    const myr_setup_options match = {.scenario = "brawl", .units = 260003, .seed = 8};
    uint64_t hashes[2];
    for (uint32_t way = 0; way < 2; way++) {
        myr_workers *workers = myr_workers_create(1 + 2 * way);
        arena_open(match, &(myr_sim_config){.workers = workers, .disable_simd = !way});
        arena_run(3);
        hashes[way] = myr_sim_hash(arena.sim);
        arena_close();
        myr_workers_destroy(workers);
    }
    cr_assert_eq(hashes[0], hashes[1]);
}

Test(determinism, searching_the_grid_equals_brute_force) {
    const struct {
        myr_setup_options options;
        uint32_t ticks;
    } matches[] = {{{.scenario = "war", .units = 1500, .seed = 4}, 300},
                   {{.scenario = "charge", .units = 600, .seed = 5}, 600},
                   {{.scenario = "combined-arms",
                     .bots = 2,
                     .bot_level_count = 1,
                     .bot_levels = {MYR_EASY_BOT},
                     .seed = 6},
                    900}};
    for (size_t i = 0; i < MYR_COUNT_OF(matches); i++)
        cr_expect_eq(hash_after(matches[i].options, matches[i].ticks, (way_to_run){.threads = 1}),
                     hash_after(matches[i].options, matches[i].ticks,
                                (way_to_run){.threads = 1, .brute_force_search = true}),
                     "%s", matches[i].options.scenario);
}

// The hash holds the seed itself, so this looks at what became of the units.
static uint64_t sum_of_places(uint64_t seed) {
    arena_open((myr_setup_options){.scenario = "brawl", .units = 500, .seed = 1}, NULL);
    // The same placements for every seed, so that only the simulation's own draws can differ.
    arena.scenario->seed = seed;
    myr_sim *sim = myr_sim_create(arena.scenario, &(myr_sim_config){0});
    for (int tick = 0; tick < 100; tick++) myr_sim_tick(sim, NULL, 0, NULL);
    const myr_units *units = &myr_sim_frame(sim)->units;
    uint64_t sum = 0;
    for (uint32_t row = 0; row < units->count; row++)
        sum += (uint64_t)units->x[row] << 24 ^ (uint64_t)units->y[row];
    myr_sim_destroy(sim);
    return sum;
}

Test(determinism, another_seed_is_another_match) {
    cr_assert_eq(sum_of_places(1), sum_of_places(1));
    cr_assert_neq(sum_of_places(1), sum_of_places(2));
}
