#include "tests/server/arena/arena.h"

#define GROUND "'map': {'width': 30000, 'height': 12000}, "

TestSuite(victory, .fini = arena_close);

static void resign(uint8_t player) {
    arena_order((myr_order){.player = player, .verb = MYR_RESIGN});
}

Test(victory, a_player_falls_with_the_headquarters_and_takes_their_army_along) {
    arena_define("'headquarters': {'health': 300}");
    arena_open_file(
        GROUND "'units': [{'player': 0, 'type': 'heavy', 'x': 3800, 'y': 5000, 'count': 3, 'columns': 1},"
               "{'player': 1, 'type': 'headquarters', 'x': 5120, 'y': 5120},"
               "{'player': 1, 'x': 25000, 'y': 5000, 'count': 50}]");
    arena_run_until_decided(600);
    cr_assert(arena.frame->outcome.decided && arena.frame->outcome.winning_team == 0);
    cr_assert_eq(arena_count(1, NULL), 0);
}

Test(victory, a_team_plays_on_while_one_of_it_is_left) {
    arena_open((myr_setup_options){.players = 4, .teams = 2}, NULL);
    resign(0);
    resign(2);
    cr_assert(!arena.frame->outcome.decided && arena_count(0, NULL) == 0 && arena_count(1, NULL) == 4);
    resign(1);
    cr_assert(arena.frame->outcome.decided && arena.frame->outcome.winning_team == 1);
}

Test(victory, the_last_two_falling_together_is_a_draw) {
    arena_open((myr_setup_options){0}, NULL);
    myr_order both[] = {{.player = 0, .verb = MYR_RESIGN}, {.player = 1, .verb = MYR_RESIGN}};
    myr_sim_tick(arena.sim, both, MYR_COUNT_OF(both), NULL);
    cr_assert(arena.frame->outcome.decided && arena.frame->outcome.winning_team == -1);
}
