// What bots do with aircraft, boats, hovercraft and repairers.
#include "tests/server/game/coast.h"

#include <stdio.h>

TestSuite(bot_specialists, .init = coast_write, .fini = arena_close);

enum { MINUTE = 60 * MYR_TICK_HZ };

#define BOT "'seats': [{'player': 0, 'bot': 'normal'}], "
#define HOME "{'player': 0, 'type': 'headquarters', 'x': 17920, 'y': 2048, 'tag': 'home'}"
#define BEYOND_THE_WALL "{'player': 1, 'type': 'headquarters', 'x': 23552, 'y': 14336}"

static uint32_t air_defence_against(const char *enemy) {
    arena_open_file("'map': {'width': 40000, 'height': 16000}, 'fog': false, " BOT "'units': [" HOME ","
                    "{'player': 0, 'type': 'factory', 'x': 14000, 'y': 2048},"
                    "{'player': 0, 'type': 'builder', 'x': 16000, 'y': 4000, 'count': 2},"
                    "{'player': 1, 'type': '%s', 'x': 37000, 'y': 13000, 'count': 30, 'columns': 6}]",
                    enemy);
    arena_run(3 * MINUTE / 2);
    return MYR_MIN(arena_count(0, "flak"), arena_count(0, "flak_tower"));
}

Test(bot_specialists, they_answer_aircraft_with_air_defence) {
    cr_assert_gt(air_defence_against("gunship"), 0);
    cr_assert_eq(air_defence_against("heavy"), 0);
    cr_assert_eq(arena_count(0, "flak") + arena_count(0, "flak_tower"), 0);
}

Test(bot_specialists, a_rival_that_no_army_reaches_falls_to_aircraft) {
    arena_open_file(COAST "'income': 300, " BOT "'units': [" HOME "," BEYOND_THE_WALL ","
                          "{'player': 0, 'type': 'builder', 'x': 16000, 'y': 4000, 'count': 2}]");
    arena_run_until_decided(15 * MINUTE);
    cr_assert(arena.frame->outcome.decided && arena.frame->outcome.winning_team == 0);
    cr_assert_gt(arena_count(0, "gunship"), 0);
}

Test(bot_specialists, they_raid_with_whatever_flies_or_floats) {
    static const char *const raiders[] = {"gunship", "warship", "hovercraft"};
    for (size_t i = 0; i < MYR_COUNT_OF(raiders); i++) {
        char kinds[100];
        snprintf(kinds, sizeof kinds, "'raider': {'like': '%s'}", raiders[i]);
        arena_define(kinds);
        arena_open_file(COAST
                        "'fog': false, " BOT "'units': [" HOME "," BEYOND_THE_WALL ","
                        "{'player': 0, 'type': 'raider', 'x': 2000, 'y': 2000, 'count': 12, 'columns': 4},"
                        "{'player': 1, 'type': 'radar', 'x': 11264, 'y': 14336, 'tag': 'outpost'}]");
        arena_run(2 * MINUTE);
        cr_assert_eq(arena_row("outpost"), MYR_NO_ROW, "%s", raiders[i]);
    }
}

Test(bot_specialists, raiders_keep_away_from_what_would_beat_them) {
    arena_open_file(COAST "'fog': false, " BOT "'units': [" HOME ","
                          "{'player': 0, 'type': 'gunship', 'x': 2000, 'y': 2000, 'count': 8, 'columns': 4},"
                          "{'player': 1, 'type': 'flak_tower', 'x': 11264, 'y': 14336},"
                          "{'player': 1, 'type': 'flak_tower', 'x': 12288, 'y': 14336},"
                          "{'player': 1, 'type': 'radar', 'x': 11264, 'y': 13312, 'tag': 'guarded'},"
                          "{'player': 1, 'type': 'radar', 'x': 24576, 'y': 7168, 'tag': 'alone'}]");
    arena_run(2 * MINUTE);
    cr_assert(arena_row("alone") == MYR_NO_ROW && arena_row("guarded") != MYR_NO_ROW);
    cr_assert_eq(arena_count(0, "gunship"), 8);
}

Test(bot_specialists, without_a_base_fighters_hunt_aircraft) {
    arena_open_file(COAST "'fog': false, " BOT "'units': ["
                          "{'player': 0, 'type': 'fighter', 'x': 2000, 'y': 2000, 'count': 8, 'columns': 4},"
                          "{'player': 1, 'type': 'gunship', 'x': 23000, 'y': 14000, 'count': 2}]");
    arena_run_until_decided(MINUTE);
    cr_assert_eq(arena_count(1, NULL), 0);
}

Test(bot_specialists, they_send_repairers_to_a_damaged_building) {
    arena_open_file(
        COAST "'fog': false, " BOT "'units': [" HOME "," BEYOND_THE_WALL ","
              "{'player': 0, 'type': 'mechanic', 'x': 12000, 'y': 14000, 'count': 4},"
              "{'player': 1, 'type': 'tank', 'x': 16000, 'y': 2000, 'count': 24, 'columns': 3, 'tag': 'b'}],"
              "'orders': [{'tick': 0, 'tag': 'b', 'do': 'attack', 'target': 'home'}]");
    while (arena_count(1, "tank")) arena_run(MYR_TICK_HZ);
    double damaged = arena_health("home");
    cr_assert_lt(damaged, 10500);
    arena_run(3 * MINUTE / 2);
    cr_assert_gt(arena_health("home"), damaged + 1000);
}

Test(bot_specialists, a_hard_bot_on_the_islands_builds_everything) {
    arena_open((myr_setup_options){.map = "islands",
                                   .seed = 1,
                                   .bots = 2,
                                   .bot_level_count = 2,
                                   .bot_levels = {MYR_HARD_BOT, MYR_EASY_BOT}},
               NULL);
    const char *missing[] = {"fighter", "gunship",    "hovercraft", "warship",
                             "radar",   "laboratory", "deep_mine"};
    size_t count = MYR_COUNT_OF(missing);
    while (count && arena.frame->tick < 10 * MINUTE) {
        arena_run(MINUTE / 4);
        for (size_t i = count; i-- > 0;)
            if (arena_count(0, missing[i])) missing[i] = missing[--count];
    }
    cr_assert_eq(count, 0, "no %s", missing[0]);
}
