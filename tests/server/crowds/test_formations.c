#include <math.h>
#include <stdlib.h>

#include "server/sim/world/world.h"
#include "tests/server/crowds/field.h"

TestSuite(formations, .fini = arena_close);

enum { MOST_MEMBERS = 256 };
static place before[MOST_MEMBERS]; // by slot, from the group's centre

static place offset_of(uint32_t row, place centre) {
    return (place){place_of_row(row).x - centre.x, place_of_row(row).y - centre.y};
}

static void remember_shape(void) {
    for (uint32_t row = 0; row < arena.frame->units.count; row++)
        before[myr_id_slot(arena.frame->units.id[row])] = offset_of(row, centre_of("a"));
}

static uint32_t count_in_shape(place centre, double tolerance) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < arena.frame->units.count; row++)
        count += apart(before[myr_id_slot(arena.frame->units.id[row])], offset_of(row, centre)) <= tolerance;
    return count;
}

Test(formations, a_compact_group_keeps_its_shape_on_the_way_and_at_the_end) {
    field_clear(60, 60);
    field_open(GROUP("a", 1000, 1000, 95, 20, 300), GO("a", "move", 10000, 11000));
    remember_shape();
    arena_run(700);
    cr_assert_eq(count_in_shape(centre_of("a"), 30), 95);
    run_to_rest(1200);
    cr_assert_eq(count_in_shape((place){10000, 11000}, 10), 95);
}

Test(formations, a_group_forms_up_again_behind_a_gap) {
    field_clear(70, 40);
    field_fill(30, 0, 30, 39, '@');
    field_fill(30, 19, 30, 21, '.');
    field_open(GROUP("a", 2000, 3000, 200, 14, 300), GO("a", "move", 13000, 5000));
    remember_shape();
    run_to_rest(3000);
    cr_assert_geq(count_in_shape((place){13000, 5000}, 150), 190);
}

Test(formations, a_loose_group_and_one_sent_into_itself_gather_in_a_block) {
    const char *groups[] = {GROUP("a", 500, 500, 100, 10, 700), GROUP("a", 8200, 8200, 100, 10, 380)};
    for (size_t i = 0; i < MYR_COUNT_OF(groups); i++) {
        field_clear(60, 60);
        field_open(groups[i], GO("a", "move", 10000, 10000));
        run_to_rest(2400);
        cr_assert_eq(count_within("a", (place){10000, 10000}, 1400), 100, "group %zu", i);
        cr_assert_lt(apart(centre_of("a"), (place){10000, 10000}), 50);
    }
}

Test(formations, a_group_sent_to_a_corner_stays_on_the_map_uncramped) {
    field_clear(40, 40);
    field_open(GROUP("a", 4000, 4000, 100, 10, 200), GO("a", "move", 0, 0));
    cr_assert_eq(run_to_rest(1500), 0);
    cr_assert_eq(count_within("a", (place){0, 0}, 2600), 100);
}

Test(formations, a_group_too_wide_for_its_goal_takes_the_shape_of_the_ground) {
    field_clear(80, 30);
    field_fill(25, 0, 79, 11, '@');
    field_fill(25, 18, 79, 29, 'W');
    field_open(GROUP("a", 500, 1000, 225, 15, 380), GO("a", "move", 14000, 3840));
    cr_assert_lt(run_to_rest(3600), 0.1);
    cr_assert_lt(apart(centre_of("a"), (place){14000, 3840}), 300);
    cr_assert_eq(count_within("a", (place){14000, 3840}, 4300), 225);
}

static int by_place(const void *first, const void *second) {
    return memcmp(first, second, sizeof(myr_point));
}

// So large a group floods open ground in squares. The goal is a room with pillars, beside one that is shut.
Test(formations, each_of_an_army_gets_a_place_of_its_own_that_it_can_reach) {
    enum { ARMY = 17000, WALL = 205 };
    static myr_point goals[ARMY];
    field_clear(250, 250);
    field_fill(WALL, 0, WALL + 25, 249, '@');
    for (uint32_t x = 130; x < WALL; x += 13)
        for (uint32_t y = 5; y < 245; y += 17) field_fill(x, y, x + 2, y + 3, '@');
    field_open(GROUP("a", 500, 500, 17000, 100, 240), GO("a", "move", 48000, 32000));
    arena_run(1);
    for (uint32_t row = 0; row < ARMY; row++) {
        myr_point goal = goals[row] = myr_nav_of(arena.sim, row)->order.goal;
        cr_assert(goal.x < WALL * MYR_TILE && myr_cost_grid_has_room(myr_true_grid(arena.sim), goal));
        cr_assert_lt(myr_distance(goal, arena_px(48000, 32000)), 32000 * MYR_PX);
    }
    qsort(goals, ARMY, sizeof *goals, by_place);
    for (uint32_t i = 1; i < ARMY; i++) cr_assert_neq(by_place(&goals[i - 1], &goals[i]), 0);
}

Test(formations, a_line_is_filled_evenly_and_gets_ranks_when_it_is_short) {
    field_clear(40, 40);
    field_open(GROUP("a", 1000, 4000, 21, 5, 250),
               "{'tag': 'a', 'do': 'move', 'x': 7000, 'y': 1000, 'line_to': [7000, 9000]}");
    run_to_rest(1800);
    for (int i = 0; i <= 20; i++)
        cr_assert_eq(count_within("a", (place){7000, 1000 + 400 * i}, 60), 1, "place %d", i);

    arena_order((myr_order){
        .verb = MYR_MOVE, .in_line = true, .point = arena_px(3000, 4300), .line_end = arena_px(3000, 5700)});
    run_to_rest(1800);
    cr_assert_eq(count_beyond_x("a", 2900), 21);
    cr_assert_eq(count_beyond_x("a", 3100), 14);
    cr_assert_eq(count_beyond_x("a", 3600), 0);
}

Test(formations, an_army_gathers_at_a_line_that_is_far_too_short) {
    field_clear(100, 60);
    field_open(GROUP("a", 2000, 4500, 600, 25, 250),
               "{'tag': 'a', 'do': 'move', 'x': 15000, 'y': 7400, 'line_to': [15000, 7800]}");
    run_to_rest(4000);
    // In two files they would stretch over 50,000 px.
    cr_assert_eq(count_within("a", (place){15000, 7600}, 7000), 600);
}

Test(formations, one_large_body_does_not_scatter_its_group) {
    arena_define("'giant': {'like': 'heavy', 'radius': 800}");
    field_clear(100, 100);
    field_open(GROUP("a", 9000, 9000, 400, 20, 300) "," UNIT("a", 0, "giant", 7000, 12000),
               GO("a", "move", 12500, 12500));
    run_to_rest(4000);
    // Places as wide as the giant would cover 30,000 px.
    cr_assert_eq(count_within("a", (place){12500, 12500}, 4500), 401);
}

Test(formations, a_group_keeps_the_pace_of_its_slowest_only_when_told) {
    for (int keep_pace = 0; keep_pace < 2; keep_pace++) {
        field_clear(60, 20);
        field_open(UNIT("scout", 0, "scout", 1000, 2000) "," UNIT("heavy", 0, "heavy", 1000, 2300), "");
        arena_order((myr_order){.verb = MYR_MOVE, .keep_pace = keep_pace, .point = arena_px(14000, 2150)});
        arena_run(600);
        double lead = centre_of("scout").x - centre_of("heavy").x;
        cr_assert(keep_pace ? fabs(lead) < 150 : lead > 6000, "%f", lead);
    }
}

static void send_one_by_one(place goal) {
    field_clear(200, 40);
    field_open(GROUP("a", 500, 4800, 400, 200, 200), "");
    const myr_units *units = &arena.frame->units;
    static myr_id ids[400];
    static myr_order orders[400];
    for (uint32_t row = 0; row < units->count; row++) {
        ids[row] = units->id[row];
        orders[row] =
            (myr_order){.verb = MYR_MOVE, .point = arena_px(goal.x, goal.y), .ids = &ids[row], .id_count = 1};
    }
    myr_sim_tick(arena.sim, orders, units->count, NULL);
    run_to_rest(11500); // in single file, the last is 400 hulls behind the first: 10,750 ticks
}

// A full disc would have a radius of 1,700. Where the very last tank stops depends on the seed.
Test(formations, those_who_come_one_by_one_make_a_round_crowd) {
    const place goal = {46000, 5000};
    for (arena.file_seed = 1; arena.file_seed <= 5; arena.file_seed++) {
        send_one_by_one(goal);
        cr_assert_geq(count_within("a", goal, 3200), 360);
        cr_assert_eq(count_within("a", goal, 4100), 400);
    }
}
