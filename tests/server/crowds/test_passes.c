// Crowds that meet walls, friends and enemies on their way.
#include "tests/server/crowds/field.h"

#include <math.h>

TestSuite(passes, .fini = arena_close);

// A wall from x = 7,680 on, with an opening about y = 5,120.
static void lay_pass(uint32_t length, uint32_t width) {
    field_clear(80, 40);
    field_fill(30, 0, 29 + length, 39, '@');
    field_fill(30, 20 - width / 2, 29 + length, 19 - width / 2 + width, '.');
}

Test(passes, a_crowd_queues_through_any_gap_and_comes_to_rest) {
    const struct { uint32_t width, most_ticks; } gaps[] = {{1, 6000}, {2, 3900}, {3, 3300}, {8, 2700}};
    for (size_t i = 0; i < MYR_COUNT_OF(gaps); i++) {
        lay_pass(1, gaps[i].width);
        field_open(GROUP("a", 2000, 3000, 200, 14, 300), GO("a", "move", 14000, 5120));
        double cramped = run_to_rest(gaps[i].most_ticks);
        cr_assert_lt(cramped, gaps[i].width > 1 ? 0.15 : 0.35, "%f in gap %zu", cramped, i);
        cr_assert_eq(count_beyond_x("a", 11000), 200);
        uint64_t x = (uint64_t)arena.frame->units.x[0];
        arena_run(300);
        cr_assert(count_moving() == 0 && x == (uint64_t)arena.frame->units.x[0]);
    }
}

static bool has_nose_in_a_tail(uint32_t row) {
    const myr_units *units = &arena.frame->units;
    myr_angle heading = myr_motion_heading(units->motion[row]);
    for (uint32_t other = 0; other < units->count; other++) {
        double dx = place_of_row(other).x - place_of_row(row).x,
               dy = place_of_row(other).y - place_of_row(row).y;
        double ahead = dx * myr_cos(heading) + dy * myr_sin(heading),
               aside = dy * myr_cos(heading) - dx * myr_sin(heading);
        if (ahead > 0 && ahead < 200 && fabs(aside) < 80 &&
            myr_cos((myr_angle)(units->motion[other] - heading)) > 0.9)
            return true;
    }
    return false;
}

Test(passes, tanks_in_a_queue_keep_their_hulls_apart) {
    lay_pass(2, 4);
    field_open(GROUP("a", 2000, 3000, 200, 14, 300), GO("a", "move", 14000, 5120));
    for (int look = 0; look < 20; look++) {
        arena_run(100);
        uint32_t overlapping = 0;
        for (uint32_t row = 0; row < arena.frame->units.count; row++) overlapping += has_nose_in_a_tail(row);
        cr_assert_leq(overlapping, 30);
    }
}

Test(passes, every_kind_fits_through_one_tile) {
    lay_pass(4, 1);
    field_open(
        "{'tag': 'a', 'player': 0, 'type': 'heavy', 'x': 5000, 'y': 3500, 'count': 10, 'columns': 5},"
        "{'tag': 'a', 'player': 0, 'type': 'scout', 'x': 5000, 'y': 4300, 'count': 10, 'columns': 5},"
        "{'tag': 'a', 'player': 0, 'type': 'artillery', 'x': 5000, 'y': 5100, 'count': 10, 'columns': 5},"
        "{'tag': 'a', 'player': 0, 'type': 'builder', 'x': 5000, 'y': 5900, 'count': 10, 'columns': 5}",
        GO("a", "move", 12000, 5120));
    run_to_rest(6000);
    cr_assert_eq(count_beyond_x("a", 10500), 40);
}

Test(passes, an_army_wheels_round_a_corner_without_queueing) {
    field_clear(110, 100);
    field_fill(45, 0, 48, 59, '@');
    field_open(GROUP("a", 2500, 2500, 600, 25, 220), GO("a", "move", 20000, 5000));
    // One tank alone needs 3,100 ticks.
    cr_assert_lt(run_to_rest(5000), 0.03);
    cr_assert_eq(count_within("a", (place){20000, 5000}, 3900), 600);
}

Test(passes, rough_patches_do_not_make_an_army_file_through_one_point) {
    arena_open_file("'map': 'duel', 'units': [" GROUP("a", 4000, 4000, 600, 25, 180) "], 'orders': [" GO(
        "a", "move", 30000, 30000) "]");
    run_to_rest(6600); // one tank alone needs 4,200
    cr_assert_eq(count_within("a", (place){30000, 30000}, 3600), 600);
}

Test(passes, columns_that_meet_head_on_pass_each_other) {
    const uint32_t widths[] = {1, 2, 6, 38};
    for (size_t i = 0; i < MYR_COUNT_OF(widths); i++) {
        lay_pass(16, widths[i]);
        field_open(GROUP("a", 4000, 4500, 50, 10, 250) "," GROUP("b", 13000, 4500, 50, 10, 250),
                   GO("a", "move", 15000, 5120) "," GO("b", "move", 4000, 5120));
        run_to_rest(widths[i] > 1 ? 4200 : 6000);
        cr_assert(count_beyond_x("a", 13000) == 50 && count_beyond_x("b", 6000) == 0, "%u wide", widths[i]);
    }
}

Test(passes, idle_friends_step_aside_and_stay_near_their_places) {
    field_clear(50, 40);
    field_open(GROUP("a", 1000, 5000, 1, 1, 0) "," GROUP("idle", 3000, 3500, 400, 20, 170),
               GO("a", "move", 9000, 5000));
    place before = centre_of("idle");
    run_to_rest(1800);
    cr_assert_lt(apart(centre_of("a"), (place){9000, 5000}), 20);
    cr_assert_eq(count_within("idle", before, 2500), 400);
}

Test(passes, idle_friends_drive_out_of_a_corridor) {
    const char *orders[] = {GO("a", "move", 16000, 5248), TARGET("a", "guard", "far")};
    for (size_t i = 0; i < MYR_COUNT_OF(orders); i++) {
        lay_pass(16, 1);
        field_open(GROUP("a", 6500, 5248, 1, 1, 0) "," GROUP("idle", 8200, 5248, 8, 8,
                                                             200) "," GROUP("far", 16600, 5248, 1, 1, 0),
                   orders[i]);
        arena_run(2700);
        cr_assert_eq(count_beyond_x("a", 15500), 1, "order %zu", i);
        cr_assert_eq(count_moving(), 0, "order %zu", i);
    }
}

Test(passes, a_tank_waits_behind_a_friend_that_cannot_give_way) {
    lay_pass(16, 1);
    field_open(GROUP("a", 6500, 5248, 1, 1, 0) "," GROUP("idle", 9000, 5248, 1, 1,
                                                         0) "," UNIT("enemy", 1, "builder", 9200, 5248),
               HOLD_FIRE("a") "," HOLD_FIRE("idle") "," GO("a", "move", 16000, 5248));
    for (int second = 0; second < 60; second++) {
        arena_run(MYR_TICK_HZ);
        cr_assert(centre_of("a").x < centre_of("idle").x && centre_of("idle").x < centre_of("enemy").x);
        cr_assert_geq(apart(centre_of("a"), centre_of("idle")), 130);
    }
}

Test(passes, a_crowd_drives_round_a_line_of_enemies) {
    field_clear(60, 40);
    field_open(GROUP("a", 4000, 4400, 36, 6,
                     220) ",{'tag': 'b', 'player': 1, 'type': 'builder', 'x': 8000, 'y': 3500, "
                          "'count': 20, 'columns': 1, 'spacing': 170}",
               HOLD_FIRE("a") "," GO("a", "move", 12000, 5000));
    run_to_rest(3600);
    cr_assert_eq(count_beyond_x("a", 10500), 36);
    cr_assert_lt(apart(centre_of("b"), (place){8000, 5115}), 10);
}

Test(passes, nobody_is_pressed_through_a_diagonal_wall) {
    field_clear(40, 40);
    for (uint32_t i = 0; i < 40; i++) field_fill(i, i, i, i, '@');
    field_open(GROUP("a", 500, 6000, 300, 20, 170) "," GROUP("a", 2500, 2900, 100, 1, 0),
               GO("a", "move", 7000, 3000));
    run_to_rest(6000);
    for (uint32_t row = 0; row < arena.frame->units.count; row++)
        cr_assert_gt(place_of_row(row).y, place_of_row(row).x);
    cr_assert_lt(apart(centre_of("a"), (place){5000, 5000}), 2000);
}

Test(passes, a_column_flows_past_a_queued_point_in_a_tight_corner) {
    field_clear(70, 70);
    field_fill(12, 0, 69, 57, 'W');
    field_open(GROUP("a", 300, 500, 400, 14, 190),
               GO("a", "move", 1000, 16800) "," THEN("a", "move", 14000, 16400));
    run_to_rest(4800); // one tank alone needs 3,300
    cr_assert_eq(count_beyond_x("a", 10000), 400);
}

Test(passes, giving_way_and_skirting_go_on_alike_from_a_saved_match) {
    uint64_t hashes[2];
    for (int reloads = 0; reloads < 2; reloads++) {
        lay_pass(12, 2);
        field_open(GROUP("a", 5500, 4500, 40, 8, 220) "," GROUP(
                       "idle", 8000, 5000, 20, 10, 200) ","
                                                        "{'player': 1, 'type': 'builder', 'x': 12000, 'y': "
                                                        "4300, 'count': 10, 'columns': 1, 'spacing': 170}",
                   HOLD_FIRE("a") "," HOLD_FIRE("idle") "," GO("a", "move", 16000, 5120));
        for (int stretch = 0; stretch < 20; stretch++) {
            arena_run(101);
            if (reloads) arena_reload();
        }
        hashes[reloads] = myr_sim_hash(arena.sim);
    }
    cr_assert_eq(hashes[0], hashes[1]);
}
