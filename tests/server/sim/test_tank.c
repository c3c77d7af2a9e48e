// The tank, figure by figure, as docs/rules.md gives it.
#include "tests/server/arena/arena.h"

#include <math.h>

TestSuite(tank, .fini = arena_close);

static void stage(const char *units, const char *orders) {
    arena_open_file("'map': {'width': 20000, 'height': 20000}, 'units': [%s], 'orders': [%s]", units, orders);
}

static double px(myr_fixed length) {
    return (double)length / MYR_PX;
}

static double degrees(uint32_t angle) {
    return (int16_t)angle * 360.0 / MYR_FULL_TURN;
}

static myr_point place_of(const char *tag) {
    return myr_unit_at(&arena.frame->units, arena_row(tag));
}

static double speed_of(const char *tag) {
    return px(myr_motion_speed(arena.frame->units.motion[arena_row(tag)])) * MYR_TICK_HZ;
}

static myr_turret turret_of(const char *tag) {
    return myr_unit_turret(&arena.frame->units, arena_row(tag), 0);
}

static bool aims_at(const char *gunner, const char *target) {
    return turret_of(gunner).target == arena.frame->units.id[arena_row(target)];
}

#define GUNNER "{'tag': 'a', 'player': 0, 'x': 5000, 'y': 5000}"
#define TARGET_HOLDS_FIRE "{'tag': 'b', 'do': 'hold-fire'}"

Test(tank, accelerates_and_brakes) {
    stage(GUNNER,
          "{'tag': 'a', 'do': 'move', 'x': 15000, 'y': 5000}, {'tick': 60, 'tag': 'a', 'do': 'stop'}");
    arena_run(15);
    cr_assert_float_eq(speed_of("a"), 125, 9);
    arena_run(45);
    cr_assert_float_eq(speed_of("a"), 250, 0.5);
    arena_run(9);
    cr_assert_float_eq(speed_of("a"), 100, 1);
}

Test(tank, turns_at_90_degrees_a_second) {
    stage(GUNNER, "{'tag': 'a', 'do': 'move', 'x': 5000, 'y': 19000}");
    arena_run(20);
    cr_assert_float_eq(degrees(arena.frame->units.motion[0]), 60, 3.1);
}

Test(tank, stops_at_its_goal) {
    stage(GUNNER, "{'tag': 'a', 'do': 'move', 'x': 4000, 'y': 5600}");
    arena_run(400);
    cr_assert_lt(px(myr_distance(place_of("a"), arena_px(4000, 5600))), 10);
    cr_assert_eq(speed_of("a"), 0);
    cr_assert_not(arena.frame->units.flags[0] & MYR_BUSY);
}

Test(tank, watches_the_nearest_in_sight_and_chases_nobody) {
    stage(GUNNER ", {'tag': 'b', 'player': 1, 'x': 5000, 'y': 6900}, {'player': 1, 'x': 7000, 'y': 5000}",
          "");
    arena_run(4);
    double before = degrees(turret_of("a").gun);
    arena_run(30);
    cr_assert_float_eq(degrees(turret_of("a").gun) - before, 70, 0.5);
    arena_run(60);
    cr_assert_float_eq(degrees(turret_of("a").gun), 90, 0.5);
    cr_assert_eq(myr_sim_totals(arena.sim).shots, 0);
    cr_assert_eq(myr_distance(place_of("a"), arena_px(5000, 5000)), 0);
}

Test(tank, sees_2100_and_reaches_1400) {
    const struct {
        const char *enemy;
        bool seen, shot_at;
    } cases[] = {{"6399", true, true}, {"6401", true, false}, {"7099", true, false}, {"7101", false, false}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        arena_open_file("'map': {'width': 9000, 'height': 9000}, 'units': [" GUNNER
                        ", {'tag': 'b', 'player': 1, 'x': %s, 'y': 5000}]",
                        cases[i].enemy);
        arena_run(10);
        cr_expect_eq(aims_at("a", "b"), cases[i].seen, "at x = %s", cases[i].enemy);
        cr_expect_eq(myr_sim_totals(arena.sim).shots > 0, cases[i].shot_at, "at x = %s", cases[i].enemy);
    }
}

Test(tank, takes_the_enemy_that_needs_least_turning_and_keeps_it) {
    stage(
        GUNNER
        ", {'tag': 'b', 'player': 1, 'x': 6200, 'y': 5400}, {'tag': 'c', 'player': 1, 'x': 5000, 'y': 4700}",
        "{'tag': 'a', 'do': 'hold-fire'}, " TARGET_HOLDS_FIRE ", {'tag': 'c', 'do': 'hold-fire'},"
        "{'tick': 10, 'tag': 'c', 'do': 'move', 'x': 5600, 'y': 5200},"
        "{'tick': 300, 'tag': 'b', 'do': 'move', 'x': 9000, 'y': 5400}");
    arena_run(5);
    cr_assert(aims_at("a", "b"));
    arena_run(295);
    cr_assert(aims_at("a", "b"), "c has come between them");
    arena_run(90);
    cr_assert(aims_at("a", "c"), "b has left the range");
}

Test(tank, fires_every_two_seconds_within_its_cone) {
    arena_define("'dummy': {'like': 'tank', 'health': 100000}");
    stage(GUNNER ", {'tag': 'b', 'type': 'dummy', 'player': 1, 'x': 5900, 'y': 5000, 'angle': 90}",
          TARGET_HOLDS_FIRE);
    double widest = 0, health = arena_health("b"), least = 100, most = 0;
    uint32_t last_shot = 0;
    for (int tick = 0; tick < 6000; tick++) {
        arena_run(1);
        const myr_events *events = &arena.frame->events;
        if (events->shot_count) {
            cr_assert(last_shot ? arena.frame->tick - last_shot == 60 : arena.frame->tick <= 5);
            last_shot = arena.frame->tick;
            widest = fmax(widest, fabs(degrees(events->shots[0].angle)));
        }
        if (!events->impact_count) continue;
        cr_assert_float_eq(arena.frame->tick - last_shot, (900 - 113 / 2.0) / 30, 1.5);
        least = fmin(least, health - arena_health("b"));
        most = fmax(most, health - arena_health("b"));
        health = arena_health("b");
    }
    cr_assert_eq(myr_sim_totals(arena.sim).hits, 100);
    cr_assert(widest > 4.5 && widest <= 5.01, "%f degrees", widest);
    cr_assert(least >= 18.99 && least < 19.3 && most > 20.7 && most <= 21, "%f to %f", least, most);
}

Test(tank, leads_a_moving_target) {
    arena_define("'sniper': {'like': 'tank', 'spread': 0}");
    stage("{'type': 'sniper', 'player': 0, 'x': 5000, 'y': 5000},"
          "{'tag': 'b', 'player': 1, 'x': 5900, 'y': 3000, 'angle': 90}",
          TARGET_HOLDS_FIRE ", {'tag': 'b', 'do': 'move', 'x': 5900, 'y': 19000}");
    arena_run(330);
    cr_assert_geq(myr_sim_totals(arena.sim).hits, 3);
}

Test(tank, shells_pass_friends_and_hit_the_first_enemy) {
    arena_define("'sniper': {'like': 'tank', 'spread': 0}");
    stage("{'type': 'sniper', 'player': 0, 'x': 5000, 'y': 5000}, {'tag': 'friend', 'player': 0, 'x': 5300, "
          "'y': 5000},"
          "{'tag': 'b', 'player': 1, 'x': 5800, 'y': 5030}, {'tag': 'behind', 'player': 1, 'x': 6200, 'y': "
          "5000}",
          TARGET_HOLDS_FIRE ", {'tag': 'friend', 'do': 'hold-fire'}, {'tag': 'behind', 'do': 'hold-fire'}");
    arena_run(50);
    cr_assert_float_eq(arena_health("b"), 80, 1.01);
    cr_assert_eq(arena_health("friend") + arena_health("behind"), 200);
}
Test(tank, never_pushes_through_a_line_of_enemies) {
    arena_open_file(
        "'map': {'width': 9000, 'height': 3200}, 'units': ["
        "{'tag': 'a', 'player': 0, 'x': 1000, 'y': 400, 'count': 100, 'columns': 10, 'spacing': 250},"
        "{'tag': 'b', 'player': 1, 'x': 5000, 'y': 80, 'count': 20, 'columns': 1, 'spacing': 160}],"
        "'orders': [{'tag': 'a', 'do': 'hold-fire'}, " TARGET_HOLDS_FIRE
        ", {'tag': 'a', 'do': 'move', 'x': 7500, 'y': 1600}]");
    arena_run(1800);
    const myr_units *units = &arena.frame->units;
    double foremost = 0;
    for (uint32_t row = 0; row < units->count; row++) {
        if (myr_flags_player(units->flags[row]))
            cr_assert_float_eq(px(units->x[row]), 5000, 5);
        else
            foremost = fmax(foremost, px(units->x[row]));
    }
    cr_assert(foremost > 4700 && foremost < 4900, "%f", foremost);
}
