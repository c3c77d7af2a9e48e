// The shipped modes.
#include <string.h>

#include "server/setup/generator/provinces.h"
#include "server/setup/main_region.h"
#include "shared/base/json.h"
#include "shared/map/region.h"
#include "tests/server/arena/arena.h"

TestSuite(shipped, .fini = arena_close);

static void expect_no_failure(void) {
    cr_assert_not(arena.frame->script_failed, "%s", myr_sim_script_failure(arena.sim));
}

static uint32_t regions_of(int player) {
    uint32_t count = 0;
    MYR_FOR_OBJECTIVES(it, &arena.frame->objectives) count += it->hold && it->holder == player;
    return count;
}

Test(shipped, every_province_can_be_reached_and_none_overlaps) {
    for (uint32_t players = 2; players <= MYR_MAX_PLAYERS; players++) {
        myr_map *map = myr_provinces_generate(players, players, 10000);
        myr_main_region land;
        cr_assert(myr_main_region_find(&land, map, &(myr_error){0}));
        cr_assert(map->region_count >= 30 && map->region_count <= 80, "%u for %u", map->region_count,
                  players);
        for (const myr_region *it = map->regions; it < map->regions + map->region_count; it++)
            cr_assert(myr_main_region_holds(&land, it->centre) && myr_region_find(map, it->name) == it,
                      "%s of %u", it->name, players);
        myr_rng rng = {players};
        for (int i = 0; i < 200; i++) {
            myr_point at = myr_main_region_pick(&land, &rng, 0);
            uint32_t holders = 0;
            for (uint32_t region = 0; region < map->region_count; region++)
                holders += myr_region_holds(&map->regions[region], at);
            cr_assert_eq(holders, 1);
        }
        myr_main_region_free(&land);
        myr_map_destroy(map);
    }
}

Test(shipped, conquest_begins_fair_for_any_number) {
    for (uint32_t players = 2; players <= MYR_MAX_PLAYERS; players += players / 3 + 1) {
        arena_open(
            (myr_setup_options){.scenario = "conquest", .units = 10000, .players = players, .seed = players},
            NULL);
        arena_run(2);
        expect_no_failure();
        for (uint32_t player = 1; player < players; player++)
            cr_assert(regions_of((int)player) == regions_of(0) &&
                          arena_count(player, NULL) == arena_count(0, NULL),
                      "%u of %u", player, players);
    }
}

Test(shipped, a_bot_that_takes_one_road_falls_behind_in_conquest) {
    arena_open((myr_setup_options){.scenario = "conquest",
                                   .units = 10000,
                                   .seed = 1,
                                   .bots = 2,
                                   .bot_level_count = 2,
                                   .bot_levels = {MYR_RUSH_BOT, MYR_NORMAL_BOT}},
               NULL);
    arena_run(100 * MYR_TICK_HZ);
    expect_no_failure();
    cr_assert_gt(myr_sim_totals(arena.sim).kills, 1000);
    cr_assert_gt(regions_of(1), regions_of(0));
    cr_assert_gt(arena.frame->objectives.scores.of_team[1], arena.frame->objectives.scores.of_team[0]);
}

Test(shipped, survival_is_lost_by_doing_nothing_and_won_by_a_bot) {
    myr_setup_options options = {.scenario = "survival", .seed = 1, .choices = {1, {{"waves", "6"}}}};
    for (options.bots = 0; options.bots <= 1; options.bots++) {
        if (options.bots) options.choices = (myr_option_choices){2, {{"waves", "6"}, {"difficulty", "easy"}}};
        arena_open(options, NULL);
        arena_run_until_decided(600 * MYR_TICK_HZ);
        expect_no_failure();
        cr_assert(arena.frame->outcome.decided && arena.frame->outcome.winning_team == !options.bots,
                  "with %u bots", options.bots);
    }
}

// As `myriad --battle NAME` starts them.
Test(shipped, a_bot_fills_only_a_seat_that_the_player_does_not_need) {
    for (const char *const *name = MYR_NAMES("tutorial", "survival", "conquest"); *name; name++) {
        bool has_rival = strcmp(*name, "conquest") == 0;
        arena_open(
            (myr_setup_options){
                .scenario = *name, .units = has_rival ? 10000 : 0, .bots = 1, .keeps_seat = true},
            NULL);
        cr_assert(!arena.frame->players[0].bot && !arena.frame->players[1].bot == !has_rival, "%s", *name);
    }
}

static const myr_objective *task(void) {
    return &arena.frame->objectives.list[arena.frame->objectives.count - 1];
}

static void do_task(const char *name, myr_order order) {
    cr_assert_str_eq(task()->name, name);
    const myr_objective *begun = task();
    arena_run(20);
    cr_assert_not(begun->done, "%s is done by itself", name);
    arena_order(order);
    while (!begun->done && !arena.frame->outcome.decided && arena.frame->tick < 300 * MYR_TICK_HZ)
        arena_run(10);
    expect_no_failure();
}

Test(shipped, the_tutorial_is_won_within_five_minutes) {
    arena_open((myr_setup_options){.scenario = "tutorial", .seed = 1}, NULL);
    myr_point home = arena.frame->map->starts[0];
    do_task("Select", (myr_order){.verb = MYR_SELECT, .filter = MYR_ONLY_ARMY});
    do_task("Move here", (myr_order){.verb = MYR_MOVE, .selector = MYR_BY_SELECTION, .point = task()->at});
    do_task("Earn", (myr_order){.verb = MYR_BUILD,
                                .kind = arena_kind("extractor"),
                                .point = arena.frame->map->resources[0]});
    do_task("Build", (myr_order){.verb = MYR_BUILD,
                                 .kind = arena_kind("factory"),
                                 .point = {home.x, home.y - 4 * MYR_TILE}});
    do_task("Produce", (myr_order){.verb = MYR_PRODUCE, .kind = arena_kind("tank"), .number = 2});
    do_task("Outpost", (myr_order){.verb = MYR_ATTACK_MOVE, .filter = MYR_ONLY_ARMY, .point = task()->at});
    do_task("Reinforcements", (myr_order){.verb = MYR_SELECT,
                                          .selector = MYR_BY_BOX,
                                          .box = myr_box_around(task()->at, task()->radius)});
    do_task("Enemy base",
            (myr_order){.verb = MYR_ATTACK_MOVE, .selector = MYR_BY_SELECTION, .point = task()->at});
    cr_assert(arena.frame->outcome.decided && arena.frame->outcome.winning_team == 0);
}
