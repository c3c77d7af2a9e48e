// The short cuts that keep extreme definitions affordable must change no result.
#include "tests/server/arena/arena.h"

#include "server/sim/combat/line_of_fire.h"
#include "shared/base/random.h"
#include "tests/support/scratch.h"

#include <stdio.h>
#include <string.h>

TestSuite(shortcuts, .fini = arena_close);

enum { SIDE = 64 };

// Walls that run straight, slanted and crooked, with gaps between them.
static void write_walls(myr_rng *rng) {
    static char text[64 + SIDE * (SIDE + 1)];
    char *rows = text + snprintf(text, sizeof text, "type octile\nheight %d\nwidth %d\nmap\n", SIDE, SIDE);
    for (int i = 0; i < SIDE * (SIDE + 1); i++) rows[i] = i % (SIDE + 1) == SIDE ? '\n' : '.';
    for (uint32_t wall = 0; wall < 4; wall++) {
        uint32_t along = myr_rng_below(rng, SIDE / 2), across = myr_rng_below(rng, SIDE),
                 slant = myr_rng_below(rng, 4);
        for (uint32_t end = along + 10 + myr_rng_below(rng, SIDE);
             along < MYR_MIN(end, (uint32_t)SIDE) && across < SIDE; along++) {
            rows[wall % 2 ? along * (SIDE + 1) + across : across * (SIDE + 1) + along] = '@';
            across += (slant < 3 ? slant : myr_rng_below(rng, 3)) - 1;
        }
    }
    myr_scratch_write("walls.map", text);
}

static uint64_t hash_of(myr_setup_options options, uint32_t threads, myr_sim_config config, uint32_t ticks) {
    config.workers = myr_workers_create(threads);
    arena_open(options, &config);
    arena_run(ticks);
    uint64_t hash = myr_sim_hash(arena.sim);
    cr_assert_gt(myr_sim_totals(arena.sim).shots, 0);
    arena_close();
    myr_workers_destroy(config.workers);
    return hash;
}

Test(shortcuts, a_shadow_holds_only_points_that_the_wall_hides) {
    uint32_t in_shadow = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        myr_rng rng = {seed};
        write_walls(&rng);
        myr_error error;
        myr_map *map = myr_map_load("./walls.map", &error);
        cr_assert(map, "%s", error.text);
        for (int trial = 0; trial < 4000; trial++) {
            myr_point points[4]; // a gun and its target, and another pair
            for (size_t i = 0; i < MYR_COUNT_OF(points); i++) {
                points[i].x = (myr_fixed)myr_rng_below(&rng, SIDE * MYR_TILE);
                points[i].y = (myr_fixed)myr_rng_below(&rng, SIDE * MYR_TILE);
            }
            myr_wall_chain wall;
            myr_shadow it;
            if (myr_map_terrain_at(map, points[2]) == MYR_WALL ||
                !myr_trace_wall(map, points[0], points[1], SIDE * MYR_TILE, &wall) ||
                !myr_cast_shadow(&wall, points[2], &it))
                continue;
            float dx = (float)(points[3].x - points[2].x), dy = (float)(points[3].y - points[2].y);
            if (dx * it.normal_x + dy * it.normal_y <= it.depth || dy * it.left_x <= dx * it.left_y ||
                dy * it.right_x >= dx * it.right_y)
                continue;
            in_shadow++;
            if (myr_distance_to_wall(map, points[2], points[3]) == MYR_NO_WALL)
                cr_assert_fail("seed %d, trial %d", (int)seed, trial);
        }
        myr_map_destroy(map);
    }
    cr_assert_gt(in_shadow, 1000);
}

Test(shortcuts, long_guns_among_walls_find_what_brute_force_finds) {
    const char *const defs[] = {
        "{\"units\": {\"tank\": {\"range\": 9000, \"sight\": 12000, \"shell_speed\": 6000}}}",
        "{\"units\": {\"tank\": {\"range\": 9000, \"sight\": 400, \"shell_speed\": 6000}}}",
        "{\"units\": {\"tank\": {\"range\": 300, \"sight\": 30000}}}"};
    for (uint64_t seed = 0; seed < MYR_COUNT_OF(defs); seed++) {
        write_walls(&(myr_rng){seed});
        myr_scratch_write("defs.json", defs[seed]);
        myr_setup_options options = {.scenario = "brawl",
                                     .map = "./walls.map",
                                     .defs = "defs.json",
                                     .units = 900,
                                     .seed = seed,
                                     .fog = MYR_FOG_ON};
        cr_expect_eq(hash_of(options, 1, (myr_sim_config){0}, 40),
                     hash_of(options, 1, (myr_sim_config){.brute_force_search = true}, 40), "seed %d",
                     (int)seed);
    }
}

Test(shortcuts, wide_bursts_bulky_bodies_and_a_front_are_the_same_on_any_threads) {
    const char *const defs[] = {"{\"units\": {\"tank\": {\"splash\": 9000, \"damage\": 2}}}",
                                "{\"units\": {\"tank\": {\"radius\": 500}}}", "{\"units\": {}}"};
    for (size_t i = 0; i < MYR_COUNT_OF(defs); i++) {
        myr_scratch_write("defs.json", defs[i]);
        myr_setup_options options = {
            .scenario = i < 2 ? "brawl" : "front", .defs = "defs.json", .units = 6000, .seed = 1};
        uint32_t ticks = i < 2 ? 50 : 150;
        cr_expect_eq(hash_of(options, 1, (myr_sim_config){0}, ticks),
                     hash_of(options, 3, (myr_sim_config){.disable_simd = true}, ticks), "case %zu", i);
    }
}
