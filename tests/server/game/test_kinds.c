#include "tests/server/arena/arena.h"

#include <stdlib.h>

#include "tests/support/scratch.h"

#define GROUND "'map': {'width': 24000, 'height': 16000}, "

TestSuite(kinds, .fini = arena_close);

// Two blocks that cost the same attack-move at each other. Returns the share of the first that is left.
static double fight(const char *first, const char *second) {
    enum { BUDGET = 1200, RANKS = 4 };
    myr_error error;
    myr_defs *defs = myr_defs_load(NULL, &error);
    const myr_kind *a = &defs->kinds[myr_defs_find(defs, first)],
                   *b = &defs->kinds[myr_defs_find(defs, second)];
    uint32_t count_a = BUDGET / a->cost, count_b = BUDGET / b->cost;
    cr_assert(count_a * a->cost == BUDGET && count_b * b->cost == BUDGET);
    uint32_t files_a = count_a > 60 ? count_a / 30 : 2, files_b = count_b > 60 ? count_b / 30 : 2;
    double spacing_a = 2 * a->radius + 60, spacing_b = 2 * b->radius + 60;
    free(defs);
    arena_open_file(GROUND "'units': ["
                           "{'tag': 'a', 'player': 0, 'type': '%s', 'x': 6000, 'y': %f, 'count': %u, "
                           "'columns': %u, 'spacing': %f},"
                           "{'tag': 'b', 'player': 1, 'type': '%s', 'x': 14000, 'y': %f, 'count': %u, "
                           "'columns': %u, 'spacing': %f,"
                           " 'angle': 180}]",
                    first, 8000 - spacing_a * count_a / files_a / 2, count_a, files_a, spacing_a, second,
                    8000 - spacing_b * count_b / files_b / 2, count_b, files_b, spacing_b);
    for (uint8_t player = 0; player < 2; player++)
        arena_order((myr_order){.player = player, .verb = MYR_SET_BOT, .number = MYR_NORMAL_BOT});
    arena_run_until_decided(9000);
    cr_assert(arena.frame->outcome.decided, "%s and %s never finished", first, second);
    return (double)arena_count(0, NULL) / count_a - (double)arena_count(1, NULL) / count_b;
}

Test(kinds, each_beats_one_and_loses_to_another_at_equal_cost) {
    static const char *const winner_and_loser[][2] = {{"tank", "scout"},      {"scout", "artillery"},
                                                      {"artillery", "heavy"}, {"heavy", "tank"},
                                                      {"tower", "tank"},      {"artillery", "tower"}};
    for (size_t i = 0; i < MYR_COUNT_OF(winner_and_loser); i++) {
        const char *winner = winner_and_loser[i][0], *loser = winner_and_loser[i][1];
        double from_left = fight(winner, loser), from_right = -fight(loser, winner);
        cr_expect(from_left > 0.2 && from_right > 0.2, "%s against %s: %.2f and %.2f left", winner, loser,
                  from_left, from_right);
    }
}

static double damage_to(const char *kind, int angle, const char *attacker, uint32_t ticks) {
    arena_open_file(GROUND "'units': [{'player': 0, 'type': '%s', 'x': 3900, 'y': 5120},"
                           "{'tag': 'b', 'player': 1, 'type': '%s', 'x': 5120, 'y': 5120, 'angle': %d}],"
                           "'orders': [{'tag': 'b', 'do': 'hold-fire'}]",
                    attacker, kind, angle);
    double before = arena_health("b");
    arena_run(ticks);
    return before - arena_health("b");
}

Test(kinds, a_heavy_is_weak_from_behind) {
    arena_define("'tank': {'spread': 0}");
    double front = damage_to("heavy", 180, "tank", 200), rear = damage_to("heavy", 0, "tank", 200);
    cr_assert(front > 0 && rear > 2 * front, "%f from the front, %f from behind", front, rear);
}

Test(kinds, two_turrets_both_hit_a_1024_px_building) {
    arena_define("'twin': {'like': 'tank', 'turrets': [{}, {}]}");
    double single = damage_to("headquarters", 0, "tank", 300),
           twin = damage_to("headquarters", 0, "twin", 300);
    cr_assert(single > 80 && twin > 1.8 * single && twin < 2.2 * single, "%f and %f", single, twin);
    cr_assert_eq(arena.frame->defs->kinds[arena_kind("headquarters")].hit_boxes[0].length, 1024);
}

// A scout of player 2 watches the factory, for the artillery's team or for another.
static bool is_factory_shelled(int team_of_spotter) {
    arena_open_file(GROUND "'fog': true, 'seats': [{'player': 2, 'team': %d}], 'units': ["
                           "{'player': 0, 'type': 'artillery', 'x': 6500, 'y': 5000},"
                           "{'tag': 'b', 'player': 1, 'type': 'factory', 'x': 10000, 'y': 5000},"
                           "{'player': 2, 'type': 'scout', 'x': 12000, 'y': 7000}]",
                    team_of_spotter);
    double before = arena_health("b");
    arena_run(400);
    return arena_health("b") < before;
}

Test(kinds, artillery_needs_a_spotter_in_fog_and_an_allys_will_do) {
    cr_assert(is_factory_shelled(0) && !is_factory_shelled(2));
}

Test(kinds, only_artillery_fires_over_a_wall) {
    myr_scratch_write("wall.map", "type octile\nheight 3\nwidth 9\nmap\n...@.....\n...@.....\n...@.....\n");
    for (int arcs = 0; arcs < 2; arcs++) {
        arena_open_file("'map': 'wall.map', 'units': [{'player': 0, 'type': '%s', 'x': 300, 'y': 384},"
                        "{'tag': 'b', 'player': 1, 'type': 'builder', 'x': 1600, 'y': 384}]",
                        arcs ? "artillery" : "tank");
        double before = arena_health("b");
        arena_run(200);
        cr_assert_eq(arena_health("b") < before, arcs);
    }
}

Test(kinds, the_heavier_pushes_the_lighter) {
    arena_open_file(GROUND "'units': [{'player': 0, 'type': 'heavy', 'x': 5000, 'y': 5000},"
                           "{'player': 0, 'type': 'scout', 'x': 5070, 'y': 5000}]");
    arena_run(60);
    const myr_units *units = &arena.frame->units;
    uint32_t heavy = myr_flags_kind(units->flags[0]) == arena_kind("heavy") ? 0 : 1;
    double heavy_gave = 5000 - myr_to_px(units->x[heavy]), scout_gave = myr_to_px(units->x[1 - heavy]) - 5070;
    cr_assert(scout_gave > 60 && scout_gave > 2 * heavy_gave, "%.0f and %.0f px", heavy_gave, scout_gave);
}
