#include <math.h>

#include "tests/server/crowds/field.h"

TestSuite(attacks, .fini = arena_close);

#define GUN(x, y) UNIT("a", 0, "artillery", x, y)
#define FACTORY(x, y) UNIT("b", 1, "factory", x, y)
#define AT(tick, tag, verb, x, y)                                                                            \
    "{'tick': " #tick ", 'tag': '" tag "', 'do': '" verb "', 'x': " #x ", 'y': " #y "}"

static uint64_t hits(void) {
    return myr_sim_totals(arena.sim).hits;
}

Test(attacks, a_slower_unit_that_drives_away_is_caught) {
    field_clear(150, 20);
    field_open(GROUP("a", 1000, 2000, 5, 1, 300) "," UNIT("b", 1, "heavy", 2800, 2600),
               HOLD_FIRE("b") "," GO("b", "move", 38000, 2600) "," TARGET("a", "attack", "b"));
    arena_run(1200);
    cr_assert_not(lives("b"));
}

Test(attacks, artillery_backs_off_from_inside_its_minimum_range) {
    for (int has_wall_behind = 0; has_wall_behind < 2; has_wall_behind++) {
        field_clear(40, 40);
        if (has_wall_behind) field_fill(18, 0, 18, 39, '@');
        field_open(GUN(5000, 5000) "," FACTORY(5800, 5000), TARGET("a", "attack", "b"));
        arena_run(1200);
        cr_assert_geq(hits(), 2);
    }
}

Test(attacks, a_river_or_a_wall_is_fired_over_rather_than_driven_round) {
    const char *units[] = {TANK(1000, 2000) "," FACTORY(8400, 2000), GUN(1000, 2000) "," FACTORY(8400, 2000)};
    for (size_t i = 0; i < MYR_COUNT_OF(units); i++) {
        field_clear(50, 100);
        field_fill(29, 0, 30, 95, i ? '@' : 'W');
        field_open(units[i], TARGET("a", "attack", "b"));
        arena_run(1200);
        cr_assert(hits() > 0 && centre_of("a").y < 3000);
    }
}

Test(attacks, attackers_go_round_to_where_the_target_is_open) {
    field_clear(50, 40);
    field_fill(22, 16, 28, 24, 'W');
    field_fill(22, 16, 22, 24, '@');
    field_fill(23, 19, 25, 21, '.');
    field_open(GROUP("a", 2500, 4700, 5, 1, 300) "," FACTORY(6272, 5248), TARGET("a", "attack", "b"));
    arena_run(1800);
    cr_assert_geq(hits(), 20);
}

Test(attacks, artillery_waits_for_a_spotter_outside_a_remembered_towers_range) {
    field_clear(60, 40);
    field_open_in_fog(
        GUN(2000, 5000) "," UNIT("eye", 0, "scout", 8000, 5000) "," UNIT("tower", 1, "tower", 11000, 5000),
        AT(10, "eye", "move", 500, 9000) ",{'tick': 400, 'tag': 'a', 'do': 'attack', 'target': 'tower'}," AT(
            2400, "eye", "move", 8000, 8000));
    cr_assert_gt(nearest_pass("a", centre_of("tower"), 2400), 4000);
    cr_assert_eq(shots(), 0);
    arena_run(900);
    cr_assert_gt(hits(), 0);
}

Test(attacks, artillery_that_gets_no_spotter_goes_on_to_its_next_order) {
    field_clear(60, 40);
    field_open_in_fog(
        GUN(6000, 5000) "," UNIT("eye", 0, "scout", 8000, 5000) "," UNIT("tower", 1, "tower", 11000, 5000),
        GO("eye", "move", 500,
           9000) ",{'tick': 400, 'tag': 'a', 'do': 'attack', 'target': 'tower'},"
                 "{'tick': 400, 'tag': 'a', 'do': 'move', 'x': 6000, 'y': 2000, 'queue': true}");
    cr_assert_gt(nearest_pass("a", (place){6000, 2000}, 2300), 2900);
    run_to_rest(1200);
    cr_assert_eq(count_within("a", (place){6000, 2000}, 50), 1);
}

Test(attacks, a_queued_attack_is_skipped_only_if_its_target_was_seen_to_die) {
    // The tower's owner is on a team of its own, so the death is seen only if the scout follows.
    for (int is_seen = 0; is_seen < 2; is_seen++) {
        field_clear(100, 60);
        field_open_in_fog(
            TANK(1000, 1000) "," UNIT("eye", 0, "scout", 15000, 1000) "," VICTIM(15000, 4000) "," UNIT(
                "rest", 1, "builder", 25000, 15000) "," UNIT("c", 2, "tower", 15000, 10000),
            GO("a", "move", 1000, 9000) ",{'tag': 'a', 'do': 'attack', 'target': 'b', 'queue': true}," GO(
                "b", "move", 15000, 9000));
        if (is_seen)
            arena_order((myr_order){.verb = MYR_MOVE,
                                    .filter = MYR_ONLY_KIND,
                                    .kind = arena_kind("scout"),
                                    .point = arena_px(12500, 7000)});
        arena_run(800);
        cr_assert_not(lives("b"));
        arena_reload();
        arena_run(700);
        cr_assert_eq(centre_of("a").x < 1200, is_seen);
    }
}

Test(attacks, attack_move_shoots_through_a_building_that_shuts_the_way) {
    field_clear(50, 40);
    field_fill(24, 0, 26, 39, '@');
    field_fill(24, 6, 26, 8, '.');
    field_open(GROUP("a", 1500, 7000, 20, 5, 300) "," FACTORY(6528, 1920),
               GO("a", "attack-move", 10500, 8000));
    run_to_rest(6000);
    cr_assert_eq(count_beyond_x("a", 7000), 20);
}

Test(attacks, an_enemy_behind_a_wall_does_not_hide_one_in_the_open) {
    field_clear(50, 40);
    field_fill(0, 18, 49, 18, '@');
    field_open(TANK(2700, 5250) "," VICTIM(5250, 7040) ",{'player': 1, 'type': 'builder', 'x': 2700, 'y': "
                                                       "4200, 'count': 12, 'columns': 12, 'spacing': 500}",
               GO("a", "attack-move", 12000, 5250));
    run_to_rest(2400);
    cr_assert_not(lives("b"));
}

Test(attacks, a_patrol_is_not_lured_away_and_goes_back_to_its_beat) {
    arena_define("'bait': {'like': 'builder', 'health': 60000, 'speed': 200}");
    field_clear(40, 200);
    field_open(TANK(2000, 2000) "," UNIT("b", 1, "bait", 3000, 3500),
               GO("a", "patrol", 8000, 2000) "," GO("b", "move", 3000, 50000));
    double farthest = 0;
    for (int look = 0; look < 100; look++) {
        arena_run(30);
        farthest = fmax(farthest, centre_of("a").y);
    }
    cr_assert(farthest > 5000 && farthest < 9000 && centre_of("a").y < 2500, "%.0f", farthest);
}

Test(attacks, halted_artillery_lets_tanks_through_a_pass) {
    arena_define("'headquarters': {'health': 500000}");
    field_clear(70, 20);
    field_fill(15, 0, 49, 8, '@');
    field_fill(15, 12, 49, 19, '@');
    field_open(
        GROUP("a", 500, 2000, 20, 5,
              300) ",{'tag': 'guns', 'player': 0, 'type': 'artillery', 'x': 8000, 'y': 2450, 'count': 30, "
                   "'columns': 10, 'spacing': 230}," UNIT("b", 1, "headquarters", 14336, 2560),
        HOLD_FIRE("b") "," GO("a", "attack-move", 17000, 2600) "," GO("guns", "attack-move", 17000, 2600));
    arena_run(2400);
    cr_assert_geq(count_beyond_x("a", 12400), 15);
}

Test(attacks, a_short_gun_hurts_a_large_body_that_it_stands_against) {
    arena_define("'brawler': {'like': 'tank', 'range': 300}, 'giant': {'like': 'builder', 'health': 9000, "
                 "'radius': 800, 'hit_boxes': [{'length': 1600, 'width': 1600}]}");
    const char *units[] = {UNIT("a", 0, "brawler", 1000, 1500) "," UNIT("b", 1, "headquarters", 5120, 3072),
                           UNIT("a", 0, "brawler", 1000, 1500) "," UNIT("b", 1, "giant", 5120, 3072)};
    const char *orders[] = {HOLD_FIRE("b") "," TARGET("a", "attack", "b"),
                            HOLD_FIRE("b") "," GO("a", "attack-move", 9000, 3000)};
    for (size_t i = 0; i < 4; i++) {
        field_clear(40, 30);
        field_open(units[i / 2], orders[i % 2]);
        arena_run(1500);
        cr_expect_geq(hits(), 10, "case %zu", i);
    }
}

Test(attacks, a_reload_between_two_ticks_keeps_its_rate) {
    arena_define("'tank': {'reload': 0.05, 'damage': 0, 'shell_speed': 5000}");
    field_clear(20, 20);
    field_open(TANK(1000, 1000) "," VICTIM(1900, 1000), "");
    arena_run(1800);
    cr_assert_float_eq((double)shots(), 60 / 0.05, 40);
}

Test(attacks, of_enemies_in_one_line_a_turret_takes_the_nearest_whatever_their_ids) {
    const char *units[] = {TANK(1000, 1000) "," VICTIM(1800, 1000) "," UNIT("c", 1, "builder", 2200, 1000),
                           TANK(1000, 1000) "," UNIT("c", 1, "builder", 2200, 1000) "," VICTIM(1800, 1000)};
    for (size_t i = 0; i < MYR_COUNT_OF(units); i++) {
        field_clear(20, 20);
        field_open(units[i], "");
        arena_run(4);
        cr_assert_eq(arena.frame->units.target_row[arena_row("a")], arena_row("b"));
    }
}

// With fair odds, a change of the rules fails this by chance once in 500 times.
Test(attacks, a_mirrored_battle_favours_neither_side) {
    field_clear(40, 30);
    field_open("{'player': 0, 'x': 2000, 'y': 2190, 'count': 48, 'columns': 4, 'spacing': 300},"
               "{'player': 1, 'x': 7340, 'y': 2190, 'count': 48, 'columns': 4, 'spacing': 300, 'angle': 180}",
               "");
    const myr_order orders[] = {
        {.verb = MYR_ATTACK_MOVE, .selector = MYR_BY_ALL, .point = arena_px(7790, 3840)},
        {.player = 1, .verb = MYR_ATTACK_MOVE, .selector = MYR_BY_ALL, .point = arena_px(2450, 3840)}};
    uint32_t leads[2] = {0};
    for (arena.scenario->seed = 1; leads[0] + leads[1] < 100; arena.scenario->seed++) {
        myr_sim *sim = myr_sim_create(arena.scenario, &(myr_sim_config){0});
        for (int tick = 0; tick < 1200; tick++) myr_sim_tick(sim, orders, tick ? 0 : 2, NULL);
        const myr_player *players = myr_sim_frame(sim)->players;
        leads[players[0].units < players[1].units] += players[0].units != players[1].units;
        myr_sim_destroy(sim);
        cr_assert_lt(arena.scenario->seed, 200);
    }
    cr_assert(MYR_MIN(leads[0], leads[1]) >= 35, "%u to %u", leads[0], leads[1]);
}
