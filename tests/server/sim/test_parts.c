// Kinds unlike the tank: fast shells, several turrets and hit boxes, and huge hulls.
#include "tests/server/arena/arena.h"

#include "shared/base/random.h"

TestSuite(parts, .fini = arena_close);

static void duel(const char *gunner, const char *target, myr_point target_at, uint32_t degrees) {
    arena_open_file("'map': {'width': 10240, 'height': 10240}, 'units': ["
                    "{'type': '%s', 'player': 0, 'x': 5120, 'y': 5120},"
                    "{'tag': 'b', 'type': '%s', 'player': 1, 'x': %d, 'y': %d, 'angle': %u}],"
                    "'orders': [{'tag': 'b', 'do': 'hold-fire'}]",
                    gunner, target, target_at.x / MYR_PX, target_at.y / MYR_PX, degrees);
}

Test(parts, no_shell_tunnels_through_a_hull) {
    arena_define("'rail': {'like': 'tank', 'shell_speed': 30000, 'spread': 0}");
    myr_rng rng = {1};
    for (int trial = 0; trial < 60; trial++) {
        myr_angle bearing = (myr_angle)myr_rng_below(&rng, MYR_FULL_TURN);
        myr_fixed distance = (myr_fixed)(250 + myr_rng_below(&rng, 1140)) * MYR_PX;
        duel("rail", "tank", myr_advance(arena_px(5120, 5120), bearing, distance), myr_rng_below(&rng, 360));
        while (!myr_sim_totals(arena.sim).shots && arena.frame->tick < 100) arena_run(1);
        arena_run(2);
        cr_assert_eq(myr_sim_totals(arena.sim).hits, 1, "trial %d", trial);
    }
}

Test(parts, two_turrets_take_a_target_each_and_both_fire) {
    duel("heavy", "tank", arena_px(6000, 5120), 90);
    arena_run(10);
    cr_assert_eq(myr_sim_totals(arena.sim).shots, 2);
    for (uint32_t mount = 0; mount < 2; mount++)
        cr_assert_eq(myr_unit_turret(&arena.frame->units, arena_row(""), mount).target,
                     arena.frame->units.id[arena_row("b")]);
}

Test(parts, each_hit_box_has_its_own_damage_factor) {
    const struct {
        uint32_t degrees;
        double damage;
    } sides[] = {{180, 20 * 0.8}, {0, 20 * 2}};
    for (size_t i = 0; i < MYR_COUNT_OF(sides); i++) {
        duel("tank", "heavy", arena_px(5800, 5120), sides[i].degrees);
        double health = arena_health("b");
        arena_run(40);
        cr_expect_float_eq(health - arena_health("b"), sides[i].damage, sides[i].damage * 0.051);
    }
}

Test(parts, a_building_1024_px_wide_is_hit_at_its_edge) {
    duel("tank", "headquarters", arena_px(6400, 5120), 0);
    while (!arena.frame->events.impact_count && arena.frame->tick < 100) arena_run(1);
    cr_assert_eq(arena.frame->events.impacts[0].victim, arena.frame->units.id[arena_row("b")]);
    cr_assert_float_eq((double)arena.frame->events.impacts[0].at.x / MYR_PX, 6400 - 512, 40);
}

Test(parts, a_huge_hull_widens_nobody_elses_search) {
    uint64_t candidates[2];
    for (int has_building = 0; has_building < 2; has_building++) {
        arena_open_file("'map': {'width': 60000, 'height': 9000}, 'units': ["
                        "{'player': 0, 'x': 1000, 'y': 1000, 'count': 100, 'columns': 5, 'spacing': 200},"
                        "{'player': 1, 'x': 2600, 'y': 1000, 'count': 100, 'columns': 5, 'spacing': 200},"
                        "{'player': 1, 'x': 55000, 'y': 8000, 'type': '%s'}]",
                        has_building ? "headquarters" : "tank");
        arena_run(60);
        candidates[has_building] = myr_sim_work_counts(arena.sim).shell_candidates;
    }
    cr_assert_gt(candidates[0], 0);
    cr_assert_eq(candidates[1], candidates[0]);
}

Test(parts, the_last_unit_standing_wins) {
    duel("tank", "tank", arena_px(6000, 5120), 90);
    arena_run_until_decided(900);
    cr_assert(arena.frame->outcome.decided);
    cr_assert_eq(arena.frame->outcome.winning_team, 0);
    cr_assert_eq(myr_sim_totals(arena.sim).kills, 1);
}

Test(parts, a_player_commands_only_their_own_units) {
    duel("tank", "tank", arena_px(9000, 9000), 0);
    myr_id theirs = arena.frame->units.id[arena_row("b")];
    myr_order order = {
        .player = 0, .verb = MYR_MOVE, .point = arena_px(100, 100), .id_count = 1, .ids = &theirs};
    uint32_t touched = 1;
    myr_sim_tick(arena.sim, &order, 1, &touched);
    cr_assert_not(arena.frame->units.flags[arena_row("b")] & MYR_BUSY);
    order.player = 1;
    myr_sim_tick(arena.sim, &order, 1, &touched);
    cr_assert(arena.frame->units.flags[arena_row("b")] & MYR_BUSY);
}
