#include <math.h>

#include "shared/base/random.h"
#include "tests/server/crowds/field.h"

TestSuite(orders, .fini = arena_close);

Test(orders, units_stir_within_two_ticks_and_have_their_route_within_ten) {
    field_clear(100, 100);
    field_fill(50, 0, 50, 89, '@');
    field_open(GROUP("a", 8000, 3000, 100, 10, 250), GO("a", "move", 20000, 4000));
    const myr_units *units = &arena.frame->units;
    arena_run(2);
    for (uint32_t row = 0; row < units->count; row++) cr_assert_neq(units->motion[row], 0);
    arena_run(8);
    for (uint32_t row = 0; row < units->count; row++) cr_assert_gt(myr_to_px(units->waypoint_y[row]), 20000);
}

Test(orders, move_fires_but_never_stops_to_fight) {
    field_clear(50, 20);
    field_open(TANK(1000, 2000) "," UNIT("b", 1, "factory", 5000, 3200), GO("a", "move", 11000, 2000));
    arena_run(1260);
    cr_assert(shots() > 0 && count_busy() == 0);
    cr_assert_lt(apart(centre_of("a"), (place){11000, 2000}), 10);
}

Test(orders, attack_move_closes_halts_in_range_and_goes_on) {
    field_clear(50, 20);
    field_open(TANK(1000, 2000) "," VICTIM(5000, 3800), GO("a", "attack-move", 11000, 2000));
    while (!shots()) arena_run(1);
    arena_run(60);
    cr_assert_eq(count_moving(), 0);
    cr_assert_float_eq(apart(centre_of("a"), centre_of("b")), 1300, 100);
    run_to_rest(2400);
    cr_assert(!lives("b") && apart(centre_of("a"), (place){11000, 2000}) < 10);
}

Test(orders, attack_move_lets_those_behind_come_up_to_fire) {
    arena_define("'rock': {'like': 'builder', 'health': 60000}");
    field_clear(50, 30);
    field_open(GROUP("a", 1000, 3400, 40, 8, 200) "," UNIT("b", 1, "rock", 7000, 3800),
               GO("a", "attack-move", 11000, 3800));
    arena_run(1400);
    cr_assert_geq(count_within("a", centre_of("b"), 1400), 36);
    cr_assert_eq(count_within("a", centre_of("b"), 400), 0);
}

Test(orders, patrol_goes_back_and_forth_and_fights_on_the_way) {
    field_clear(30, 20);
    field_open(TANK(1000, 2000) "," VICTIM(4000, 3900), GO("a", "patrol", 5000, 2000));
    cr_assert_lt(nearest_pass("a", (place){5000, 2000}, 1500), 20);
    cr_assert_not(lives("b"));
    for (int round = 0; round < 2; round++) {
        cr_assert_lt(nearest_pass("a", (place){1000, 2000}, 1200), 20);
        cr_assert_lt(nearest_pass("a", (place){5000, 2000}, 1200), 20);
    }
}

Test(orders, an_attacker_drives_round_a_wall_and_does_not_fire_into_it) {
    field_clear(30, 30);
    field_fill(12, 0, 12, 20, '@');
    field_open(TANK(2500, 2000) "," VICTIM(3700, 2000), TARGET("a", "attack", "b"));
    while (!shots()) {
        cr_assert_lt(arena.frame->tick, 1200);
        arena_run(1);
    }
    cr_assert_gt(centre_of("a").x, 13 * MYR_TILE_PX);
    run_to_rest(1500);
    cr_assert_not(lives("b"));
}

Test(orders, an_attacker_fires_across_water_from_the_shore) {
    field_clear(30, 20);
    field_fill(12, 0, 14, 19, 'W');
    field_open(TANK(500, 2000) "," VICTIM(4200, 2000), TARGET("a", "attack", "b"));
    run_to_rest(1500);
    cr_assert_not(lives("b"));
}

Test(orders, attackers_who_cannot_get_in_range_come_to_rest_as_near_as_they_can) {
    const char *units[] = {GROUP("a", 500, 2000, 30, 5, 200) "," VICTIM(7000, 2500),
                           GROUP("a", 500, 2000, 30, 5, 200) "," VICTIM(3600, 2500)};
    for (size_t i = 0; i < MYR_COUNT_OF(units); i++) {
        field_clear(30, 20);
        field_fill(12, 0, 12, 19, '@');
        field_open(units[i], TARGET("a", "attack", "b"));
        run_to_rest(1800);
        cr_assert(shots() == 0 && count_within("a", (place){3000, 2500}, 1200) == 30);
    }
}

Test(orders, an_attacker_passes_other_enemies_for_its_target) {
    field_clear(50, 20);
    field_open(TANK(1000, 2000) "," VICTIM(9000, 2000) "," UNIT("c", 1, "factory", 4000, 3200),
               TARGET("a", "attack", "b"));
    run_to_rest(1800);
    cr_assert(!lives("b") && lives("c"));
}

Test(orders, a_turret_whose_target_leaves_takes_another) {
    field_clear(40, 20);
    field_open(TANK(1000, 2000) "," VICTIM(2200, 2000) "," UNIT("c", 1, "builder", 1000, 3200),
               GO("b", "move", 9000, 2000));
    arena_run(240);
    cr_assert(lives("b") && arena_health("c") < 150);
}

Test(orders, a_guard_follows_rests_and_engages_what_attacks_its_ward) {
    arena_define("'builder': {'like': 'builder', 'health': 1000}");
    field_clear(50, 30);
    field_open(GROUP("a", 500, 3000, 4, 2, 200) "," UNIT("guarded", 0, "builder", 2000, 3000) "," UNIT(
                   "b", 1, "artillery", 11500, 3000) "," UNIT("spotter", 1, "builder", 7000, 4900),
               TARGET("a", "guard", "guarded") "," GO("guarded", "move", 6000, 3000));
    arena_run(900);
    cr_assert(count_within("a", centre_of("guarded"), 900) == 4 && count_moving() == 0 && shots() == 0);
    arena_order((myr_order){.verb = MYR_MOVE,
                            .filter = MYR_ONLY_KIND,
                            .kind = arena_kind("builder"),
                            .point = arena_px(8000, 3000)});
    arena_run(1500);
    cr_assert(!lives("b") && lives("guarded"));
    cr_assert_eq(count_within("a", centre_of("guarded"), 900), 4);
}

Test(orders, an_escort_too_large_for_its_corridor_comes_to_rest) {
    field_clear(50, 20);
    field_fill(15, 0, 49, 8, '@');
    field_fill(15, 11, 49, 19, '@');
    field_open(GROUP("a", 500, 2000, 60, 10, 200) "," UNIT("guarded", 0, "builder", 12500, 2560),
               TARGET("a", "guard", "guarded"));
    arena_run(4200); // 60 hulls in three files are longer than 60 bodies
    cr_assert(count_moving() == 0 && count_busy() == 60 && count_beyond_x("a", 8500) == 60);
}

Test(orders, hold_fire_lasts_through_other_orders_until_fire_at_will) {
    field_clear(20, 20);
    field_open(TANK(1000, 2000) "," VICTIM(2200, 2000),
               HOLD_FIRE("a") "," GO("a", "attack-move", 1500, 2000));
    arena_run(150);
    arena_order((myr_order){.verb = MYR_STOP});
    arena_run(150);
    cr_assert_eq(shots(), 0);
    arena_order((myr_order){.verb = MYR_FIRE_AT_WILL});
    arena_run(30);
    cr_assert_eq(shots(), 1);
}

Test(orders, queued_orders_are_carried_out_in_turn) {
    field_clear(40, 40);
    field_open(TANK(1000, 1000) "," VICTIM(9000, 9000),
               GO("a", "move", 4000, 1000) "," THEN("a", "move", 1000,
                                                    4000) ",{'tag': 'a', 'do': 'attack', 'target': 'b', "
                                                          "'queue': true}," THEN("a", "move", 9000, 1000));
    cr_assert_lt(nearest_pass("a", (place){4000, 1000}, 450), 150);
    cr_assert_lt(nearest_pass("a", (place){1000, 4000}, 600), 150);
    run_to_rest(3000);
    cr_assert(!lives("b") && apart(centre_of("a"), (place){9000, 1000}) < 10);
}

Test(orders, stop_and_a_new_order_clear_the_queue) {
    const myr_order orders[] = {{.verb = MYR_STOP}, {.verb = MYR_MOVE, .point = arena_px(2000, 1000)}};
    for (size_t i = 0; i < MYR_COUNT_OF(orders); i++) {
        field_clear(40, 40);
        field_open(TANK(1000, 1000), GO("a", "move", 4000, 1000) "," THEN("a", "patrol", 9000, 9000));
        arena_run(90);
        arena_order(orders[i]);
        run_to_rest(150);
        cr_assert_lt(centre_of("a").x, 2010);
    }
}

Test(orders, weak_brakes_still_stop_a_unit_at_its_goal) {
    arena_define("'tank': {'speed': 900, 'braking': 20, 'turn_rate': 30}");
    field_clear(200, 200);
    field_open(TANK(15000, 20000), GO("a", "move", 20000, 20000) "," THEN("a", "move", 20000, 23000));
    run_to_rest(4000);
    cr_assert_lt(apart(centre_of("a"), (place){20000, 23000}), 300);
}

static myr_order random_order(myr_rng *rng) {
    const myr_units *units = &arena.frame->units;
    myr_point size = arena.frame->map->size, points[2];
    for (int i = 0; i < 2; i++) {
        points[i].x = (myr_fixed)myr_rng_below(rng, (uint32_t)size.x);
        points[i].y = (myr_fixed)myr_rng_below(rng, (uint32_t)size.y);
    }
    myr_order order = {.selector = MYR_BY_BOX, .point = points[0], .line_end = points[1]};
    order.player = (uint8_t)myr_rng_below(rng, 2);
    order.verb = (uint8_t)myr_rng_below(rng, MYR_STOP + 1);
    order.target = units->id[myr_rng_below(rng, units->count)];
    order.box = myr_box_around(myr_unit_at(units, myr_rng_below(rng, units->count)), 1500 * MYR_PX);
    uint32_t flags = myr_rng_below(rng, 8);
    order.queue = flags & 1;
    order.in_line = flags & 2;
    order.keep_pace = flags & 4;
    return order;
}

Test(orders, after_any_orders_among_any_walls_a_move_brings_all_to_rest) {
    const uint64_t seeds[] = {1, 2, 3, 4,
                              5, 6, 7, 57}; // in the last, a lane leads a scout back from its route
    for (size_t trial = 0; trial < MYR_COUNT_OF(seeds); trial++) {
        myr_rng rng = {seeds[trial]};
        field_clear(48, 48);
        for (int wall = 0; wall < 40; wall++) {
            uint32_t x = myr_rng_below(&rng, 40), y = 9 + myr_rng_below(&rng, 31),
                     length = myr_rng_below(&rng, 9);
            field_fill(x, y, x + (wall % 2 ? length : 0), y + (wall % 2 ? 0 : length), wall % 3 ? '@' : 'W');
        }
        field_open(GROUP("a", 300, 300, 80, 10,
                         200) ",{'player': 0, 'type': 'heavy', 'x': 3000, 'y': 300, 'count': 16},"
                              "{'player': 0, 'type': 'scout', 'x': 5000, 'y': 300, 'count': 25},"
                              "{'player': 1, 'x': 10000, 'y': 300, 'count': 6}",
                   "");
        for (int i = 0; i < 100; i++) {
            arena_order(random_order(&rng));
            arena_run(myr_rng_below(&rng, 60));
        }
        arena_reload();
        arena_order((myr_order){.player = 1, .verb = MYR_STOP});
        arena_order((myr_order){.verb = MYR_MOVE, .point = random_order(&rng).point});
        run_to_rest(9000);
    }
}
