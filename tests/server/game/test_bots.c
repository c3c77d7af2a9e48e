#include "tests/server/arena/arena.h"

#include <stdio.h>
#include <string.h>

#include "shared/ai/ai.h"
#include "tests/support/scratch.h"

TestSuite(bots, .fini = arena_close);

static myr_setup_options duel(myr_bot_level first, myr_bot_level second, uint64_t seed) {
    return (myr_setup_options){.seed = seed, .bots = 2, .bot_level_count = 2, .bot_levels = {first, second}};
}

Test(bots, they_expand_scout_and_mix_their_army) {
    arena_open(duel(MYR_NORMAL_BOT, MYR_HARD_BOT, 1), NULL);
    arena_run(3 * 60 * MYR_TICK_HZ);
    for (uint32_t player = 0; player < 2; player++) {
        cr_assert(arena_count(player, "extractor") >= 5 && arena_count(player, "factory") >= 3, "player %u",
                  player);
        cr_assert(arena_count(player, "tank") && arena_count(player, "heavy") &&
                  arena_count(player, "artillery"));
        bool has_found_enemy = false;
        for (const myr_building *it = arena.frame->buildings;
             it < arena.frame->buildings + arena.frame->building_count; it++)
            has_found_enemy |= it->player != player && it->known_to >> player & 1;
        cr_assert(has_found_enemy, "player %u", player);
    }
}

#define RESOURCE_POINTS(x) "{'x': " #x ", 'y': 1000}, {'x': " #x ", 'y': 7000}"

// Matches on the shipped maps take too long for a test: `tools/bench bots` plays those.
static bool hard_wins_best_of_three(myr_bot_level first, myr_bot_level second) {
    arena_open_file("'map': {'width': 24000, 'height': 8000, 'resources': [%s, %s, %s, %s, %s, %s]},"
                    "'fog': true, 'income': 60, 'units': ["
                    "{'player': 0, 'type': 'headquarters', 'x': 3072, 'y': 4096},"
                    "{'player': 0, 'type': 'builder', 'x': 4000, 'y': 4000},"
                    "{'player': 1, 'type': 'headquarters', 'x': 20992, 'y': 4096},"
                    "{'player': 1, 'type': 'builder', 'x': 20000, 'y': 4000}]",
                    RESOURCE_POINTS(1000), RESOURCE_POINTS(8000), RESOURCE_POINTS(10500),
                    RESOURCE_POINTS(13500), RESOURCE_POINTS(16000), RESOURCE_POINTS(23000));
    int wins = 0;
    for (uint64_t seed = 1; seed <= 3 && wins < 2; seed++) {
        myr_setup_options options = duel(first, second, seed);
        options.scenario = ARENA_FILE;
        arena_open(options, NULL);
        arena_run_until_decided(40 * 60 * MYR_TICK_HZ);
        myr_outcome outcome = arena.frame->outcome;
        wins += outcome.decided && outcome.winning_team == (second == MYR_HARD_BOT);
    }
    return wins == 2;
}

Test(bots, hard_beats_easy) {
    cr_assert(hard_wins_best_of_three(MYR_EASY_BOT, MYR_HARD_BOT));
}

Test(bots, hard_beats_the_rusher) {
    cr_assert(hard_wins_best_of_three(MYR_HARD_BOT, MYR_RUSH_BOT));
}

Test(bots, hard_soon_beats_a_rival_who_builds_nothing) {
    arena_open((myr_setup_options){.seed = 3, .bots = 1, .bot_level_count = 1, .bot_levels = {MYR_HARD_BOT}},
               NULL);
    arena_run_until_decided(6 * 60 * MYR_TICK_HZ);
    cr_assert(arena.frame->outcome.decided && arena.frame->outcome.winning_team == 1);
}

enum { MAP_TILES = 72 };

static void write_map(char (*terrain_at)(int x, int y)) {
    char text[100 + MAP_TILES * (MAP_TILES + 1)] = {0};
    char *end =
        text + snprintf(text, sizeof text, "type octile\nheight %d\nwidth %d\nmap\n", MAP_TILES, MAP_TILES);
    for (int y = 0; y < MAP_TILES; y++) {
        for (int x = 0; x < MAP_TILES; x++) *end++ = terrain_at(x, y);
        *end++ = '\n';
    }
    myr_scratch_write("world.map", text);
}

// The bot starts in the top left corner with an army, and the others' headquarters stand alone.
static void open_against(const char *level, const char *rivals) {
    arena_open_file(
        "'map': 'world.map', 'fog': false, 'unit_cap': 150, 'seats': [{'player': 0, 'bot': '%s'}], 'units': ["
        "{'player': 0, 'type': 'headquarters', 'x': 2048, 'y': 2048},"
        "{'player': 0, 'x': 700, 'y': 4000, 'count': 130, 'columns': 10},"
        "{'player': 0, 'type': 'heavy', 'x': 700, 'y': 8500, 'count': 19, 'columns': 10}, %s]",
        level, rivals);
}

static char moat_at(int x, int y) {
    return x >= 24 && y < 36 && (x < 44 || y >= 16) ? 'W' : '.';
}

Test(bots, they_attack_the_rival_that_they_can_reach) {
    write_map(moat_at);
    for (int level = MYR_EASY_BOT; level <= MYR_RUSH_BOT; level++) {
        open_against(myr_bot_level_name(level),
                     "{'player': 1, 'type': 'headquarters', 'x': 13312, 'y': 2048},"
                     "{'player': 2, 'type': 'headquarters', 'x': 16384, 'y': 16384}");
        arena_run(4 * 60 * MYR_TICK_HZ);
        cr_assert(arena.frame->players[2].defeated, "%s", myr_bot_level_name(level));
    }
}

static char winding_road_at(int x, int y) {
    return x && x % 18 == 0 && (x % 36 ? y < MAP_TILES - 8 : y >= 8) ? '@' : '.';
}

Test(bots, they_follow_a_winding_road) {
    write_map(winding_road_at);
    for (int level = MYR_NORMAL_BOT; level <= MYR_HARD_BOT; level++) {
        open_against(myr_bot_level_name(level),
                     "{'player': 1, 'type': 'headquarters', 'x': 16384, 'y': 2048}");
        arena_run_until_decided(12 * 60 * MYR_TICK_HZ);
        cr_assert(arena.frame->players[1].defeated, "%s", myr_bot_level_name(level));
    }
}

Test(bots, in_a_battle_their_scouts_wait_for_the_line) {
    arena_open_file(
        "'map': {'width': 40000, 'height': 8000}, 'seats': [{'player': 0, 'bot': 'normal'}], 'units': ["
        "{'player': 0, 'type': 'scout', 'x': 13000, 'y': 2000, 'count': 60, 'columns': 4},"
        "{'player': 0, 'x': 5000, 'y': 2000, 'count': 150, 'columns': 10},"
        "{'player': 1, 'x': 25000, 'y': 2000, 'count': 60, 'columns': 4}]");
    while (arena_count(0, "scout") > 45 && arena_count(1, NULL) == 60 && arena.frame->tick < 6000)
        arena_run(30);
    cr_assert_gt(arena_count(0, "scout"), 45);
    cr_assert_gt(arena.frame->tick, 50 * MYR_TICK_HZ, "the tanks cannot have come yet");
    arena_run_until_decided(6000);
    cr_assert(arena.frame->players[1].defeated);
}

Test(bots, threads_simd_and_saving_change_nothing) {
    enum { LEGS = 6, LEG_TICKS = 401 };
    myr_setup_options options = duel(MYR_HARD_BOT, MYR_RUSH_BOT, 3);
    options.income_percent = 300;
    myr_workers *workers = myr_workers_create(3);
    arena_open(options, &(myr_sim_config){.workers = workers, .disable_simd = true});
    arena_run(LEGS * LEG_TICKS);
    uint64_t unbroken = myr_sim_hash(arena.sim);
    cr_assert_gt(myr_sim_totals(arena.sim).built, 100);
    arena_open(options, NULL);
    myr_workers_destroy(workers);
    for (int leg = 0; leg < LEGS; leg++) {
        arena_run(LEG_TICKS);
        arena_reload();
    }
    cr_assert_eq(myr_sim_hash(arena.sim), unbroken);
}

Test(bots, they_play_on_from_a_state_whose_memory_another_release_wrote) {
    arena_open(duel(MYR_NORMAL_BOT, MYR_NORMAL_BOT, 1), NULL);
    arena_run(300);
    myr_writer saved = {0};
    myr_sim_save(arena.sim, &saved);
    uint8_t *section = memmem(saved.data, saved.size, "bots", 4), *layout = section + 8;
    cr_assert(section && *layout == MYR_AI_MEMORY_LAYOUT);
    ++*layout;
    memset(layout + 4, 0xFF, 16);
    myr_reader reader = myr_reader_over(saved.data, saved.size);
    myr_error error;
    myr_sim *resumed =
        myr_sim_load(&reader, arena.scenario->map, arena.scenario->defs, &(myr_sim_config){0}, &error);
    cr_assert(resumed, "%s", error.text);
    for (int tick = 0; tick < 1500; tick++) myr_sim_tick(resumed, NULL, 0, NULL);
    cr_assert_gt(myr_sim_totals(resumed).built, myr_sim_totals(arena.sim).built + 50);
    myr_sim_destroy(resumed);
    myr_writer_free(&saved);
}

static myr_point place_of_hunter(int prey_y, bool fog) {
    arena_open_file("'map': {'width': 90000, 'height': 90000}, 'fog': %s, 'seats': [{'player': 0, 'bot': "
                    "'hard'}], 'units': ["
                    "{'player': 0, 'x': 45000, 'y': 45000}, {'player': 1, 'x': 45000, 'y': %d}]",
                    fog ? "true" : "false", prey_y);
    arena_run(300);
    uint32_t row = myr_flags_player(arena.frame->units.flags[0]) == 0 ? 0 : 1;
    return myr_unit_at(&arena.frame->units, row);
}

Test(bots, what_the_fog_hides_makes_no_difference_to_them) {
    cr_assert_eq(myr_distance(place_of_hunter(35000, true), place_of_hunter(55000, true)), 0);
    cr_assert(place_of_hunter(35000, false).y < 44000 * MYR_PX &&
              place_of_hunter(55000, false).y > 46000 * MYR_PX);
}
