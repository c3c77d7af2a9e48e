// Allies: gifts, credit for kills, and bots that help.
#include "tests/server/arena/arena.h"

TestSuite(teams, .fini = arena_close);

#define FIELD "'map': {'width': 60000, 'height': 60000}, 'resources': 1000, "
#define ALLIES "'seats': [{'player': 0, 'team': 0}, {'player': 1, 'team': 0}, {'player': 2, 'team': 1}], "
#define BOT_ALLY                                                                                             \
    "'seats': [{'player': 0, 'team': 0}, {'player': 1, 'team': 0, 'bot': 'normal'}, {'player': 2, 'team': "  \
    "1}], "

static uint32_t count_near(uint32_t player, myr_point at, double px) {
    const myr_units *units = &arena.frame->units;
    uint32_t count = 0;
    for (uint32_t row = 0; row < units->count; row++)
        count += myr_flags_player(units->flags[row]) == player &&
                 myr_distance(myr_unit_at(units, row), at) < myr_from_px(px);
    return count;
}

Test(teams, gifts_reach_an_ally_and_nobody_else) {
    arena_open_file(FIELD ALLIES
                    "'units': [{'player': 0, 'x': 2000, 'y': 2000, 'count': 30, 'spacing': 200},"
                    "{'player': 0, 'type': 'factory', 'x': 9000, 'y': 9000},"
                    "{'player': 0, 'type': 'headquarters', 'x': 14000, 'y': 9000},"
                    "{'player': 1, 'x': 30000, 'y': 2000}, {'player': 2, 'x': 58000, 'y': 58000}]");
    const myr_player *players = arena.frame->players;
    arena_order((myr_order){.verb = MYR_GIVE, .recipient = 2});
    arena_order((myr_order){.verb = MYR_GIVE_RESOURCES, .recipient = 2, .number = 100});
    cr_assert(players[0].units == 32 && players[2].resources == 1000 * MYR_RESOURCE);
    arena_order((myr_order){.verb = MYR_GIVE_RESOURCES, .recipient = 1, .number = 300});
    cr_assert_eq(players[1].resources, 1300 * MYR_RESOURCE);

    arena_order((myr_order){.verb = MYR_PRODUCE, .kind = arena_kind("tank"), .number = 3});
    arena_order((myr_order){.verb = MYR_GIVE, .recipient = 1});
    cr_assert(arena_count(0, NULL) == 1 && arena_count(0, "headquarters") == 1, "the headquarters stays");
    cr_assert(arena_count(1, "tank") == 31 && arena_count(1, "factory") == 1);
    cr_assert(players[0].lost == 0 && arena.frame->events.death_count == 0, "a gift is no loss");
    arena_order((myr_order){.verb = MYR_GIVE_RESOURCES, .recipient = 1, .number = UINT32_MAX});
    cr_assert_lt(players[0].resources, 5 * MYR_RESOURCE);
    arena_reload();
    arena_run(40 * MYR_TICK_HZ);
    cr_assert_gt(arena_count(1, "tank"), 31, "the factory has kept its queue");
}

Test(teams, a_kill_counts_for_the_ally_who_made_it) {
    arena_open_file(FIELD ALLIES "'units': [{'player': 0, 'x': 2000, 'y': 2000, 'count': 20, 'spacing': 200},"
                                 "{'player': 2, 'type': 'builder', 'x': 3500, 'y': 2400, 'count': 3},"
                                 "{'player': 1, 'x': 30000, 'y': 2000, 'count': 20, 'spacing': 200},"
                                 "{'player': 2, 'type': 'builder', 'x': 31500, 'y': 2400, 'count': 2},"
                                 "{'player': 2, 'x': 58000, 'y': 58000}]");
    arena_run(30 * MYR_TICK_HZ);
    arena_reload();
    const myr_player *players = arena.frame->players;
    cr_assert(players[0].kills == 3 && players[1].kills == 2 && players[2].kills == 0);
}

Test(teams, a_bot_answers_its_ally_s_ping_and_not_its_enemy_s) {
    arena_open_file(FIELD BOT_ALLY "'fog': true, 'units': [{'player': 0, 'x': 2000, 'y': 2000},"
                                   "{'player': 1, 'type': 'headquarters', 'x': 20000, 'y': 20000},"
                                   "{'player': 1, 'x': 22000, 'y': 22000, 'count': 12, 'spacing': 200},"
                                   "{'player': 2, 'x': 58000, 'y': 58000}]");
    myr_point corner = arena_px(12000, 12000);
    arena_run(2 * MYR_TICK_HZ);
    arena_order((myr_order){.player = 2, .verb = MYR_PING, .point = corner});
    arena_run(20 * MYR_TICK_HZ);
    cr_assert_eq(count_near(1, corner, 9000), 0);
    arena_order((myr_order){.verb = MYR_PING, .point = corner});
    arena_run(90 * MYR_TICK_HZ);
    cr_assert_geq(count_near(1, corner, 3000), 12);
}

Test(teams, a_bot_relieves_a_base_that_is_falling) {
    arena_open_file(FIELD BOT_ALLY
                    "'fog': true, 'units': [{'player': 0, 'type': 'headquarters', 'x': 6000, 'y': 6000},"
                    "{'player': 1, 'type': 'headquarters', 'x': 20000, 'y': 6000},"
                    "{'player': 1, 'x': 20000, 'y': 8000, 'count': 200, 'spacing': 200},"
                    "{'tag': 'siege', 'player': 2, 'x': 5000, 'y': 7500, 'count': 80, 'spacing': 200},"
                    "{'player': 2, 'x': 58000, 'y': 58000}],"
                    "'orders': [{'tag': 'siege', 'do': 'hold-fire'}]");
    arena_run(5 * MYR_TICK_HZ);
    const myr_units *units = &arena.frame->units;
    uint32_t westward = 0;
    for (uint32_t row = 0; row < units->count; row++) westward += myr_step_moved(units->step[row]).x < 0;
    cr_assert_geq(westward, 120);
    arena_run(90 * MYR_TICK_HZ);
    cr_assert_eq(arena_count(2, NULL), 1);
}
