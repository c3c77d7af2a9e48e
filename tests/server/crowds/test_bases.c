// Factories, sites and builders among walls and enemies.
#include "shared/base/random.h"
#include "tests/server/crowds/field.h"

TestSuite(bases, .fini = arena_close);

#define BUILDER(x, y) UNIT("w", 0, "builder", x, y)
#define FACTORY(x, y) UNIT("f", 0, "factory", x, y)
#define BUILD(type, x, y) "{'tag': 'w', 'do': 'build', 'type': '" type "', 'x': " #x ", 'y': " #y "}"
#define PRODUCE(tag, type) "{'tag': '" tag "', 'do': 'produce', 'type': '" type "'}"

Test(bases, a_squad_does_not_appear_beyond_a_wall) {
    field_clear(60, 40);
    field_fill(20, 0, 20, 39, '@');
    field_open(FACTORY(4736, 5248), PRODUCE("f", "heavy"));
    arena_run(900);
    cr_assert(arena_count(0, "heavy") == 4 && count_beyond_x("", 20 * MYR_TILE_PX) == 0);
}

Test(bases, a_squad_does_not_appear_in_a_closed_yard) {
    for (int rally_is_cut_off = 0; rally_is_cut_off < 2; rally_is_cut_off++) {
        field_clear(60, 40);
        field_fill(22, rally_is_cut_off ? 0 : 5, 25, 39, '@');
        field_open(
            FACTORY(4736, 5248) "," UNIT("t", 0, "tower", 5376, 4608) "," UNIT("t", 0, "tower", 5376, 5888),
            GO("f", "set-rally", 11000, 5248) "," PRODUCE("f", "tank"));
        arena_run(2400);
        cr_assert_eq(arena_count(0, "tank"), 10);
        for (uint32_t row = 0; row < arena.frame->units.count; row++)
            cr_assert_not(myr_box_holds((myr_box){arena_px(5120, 4864), arena_px(5632, 5632)},
                                        myr_unit_at(&arena.frame->units, row)));
    }
}

Test(bases, a_factory_with_no_way_out_waits) {
    field_clear(20, 20);
    field_fill(8, 8, 12, 12, '@');
    field_fill(9, 9, 11, 11, '.');
    field_open(FACTORY(2688, 2688), PRODUCE("f", "tank"));
    arena_run(300);
    cr_assert(arena_count(0, "tank") == 0 && arena_building("factory")->waiting == MYR_WAITING_FOR_EXIT);
}

Test(bases, a_unit_that_is_built_over_stays_on_its_side_of_the_wall) {
    field_clear(40, 40);
    field_fill(10, 10, 30, 30, '@');
    field_fill(11, 11, 29, 29, '.');
    field_open(BUILDER(5760, 7296) "," TANK(7552, 7552), BUILD("factory", 7296, 7296));
    arena_run(600);
    cr_assert(arena_building("factory") && centre_of("a").x < 7680 && centre_of("a").y < 7680);
}

Test(bases, a_builder_does_not_reach_through_a_wall) {
    field_clear(41, 41);
    for (uint32_t x = 0; x <= 40; x++) field_fill(x, 40 - x, x, 40 - x, '@');
    field_open(BUILDER(2700, 2700), BUILD("tower", 5632, 5376));
    run_to_rest(900);
    cr_assert_null(arena_building("tower"));
}

Test(bases, a_site_begins_only_with_a_tenth_of_its_cost) {
    field_clear(30, 30);
    field_open_with("'resources': 14,", BUILDER(2000, 2000), BUILD("tower", 2560, 2048));
    arena_run(300);
    cr_assert(!arena_building("tower") && count_busy() == 1);
    field_open_with("'resources': 15,", BUILDER(2000, 2000), BUILD("tower", 2560, 2048));
    arena_run(300);
    cr_assert(arena_building("tower") && arena.frame->players[0].resources == 0);
}

Test(bases, factories_that_spend_all_income_leave_enough_to_begin_a_site) {
    field_clear(30, 30);
    field_open_with("'resources': 0,",
                    BUILDER(2000, 2000) "," UNIT("f", 0, "headquarters", 5120, 5120) "," FACTORY(2000, 6000),
                    PRODUCE("f", "scout") "," PRODUCE("f", "tank") "," BUILD("tower", 2560, 2048));
    arena_run(60);
    cr_assert_not_null(arena_building("tower"));
}

Test(bases, a_site_that_is_shot_down_is_not_put_up_again) {
    field_clear(40, 30);
    field_open(BUILDER(5100, 4480) "," BUILDER(500, 4480) ",{'player': 1, 'x': 6550, 'y': 3980, 'count': 24, "
                                                          "'columns': 4, 'spacing': 170, 'angle': 180}",
               BUILD("factory", 5760, 4480));
    arena_run(900);
    cr_assert(arena.frame->players[0].lost - (2 - arena_count(0, "builder")) == 1 && count_busy() == 0);
}

Test(bases, at_the_cap_the_newest_factory_gets_its_turn) {
    arena_define("'tower': {'health': 1000000}");
    field_clear(40, 40);
    field_open_with("'unit_cap': 20, 'resources': 100000,",
                    FACTORY(2000, 2000) "," FACTORY(2000, 4000) "," FACTORY(2000, 6000) "," UNIT(
                        "new", 0, "factory", 2000, 8000) "," UNIT("b", 1, "tower", 7000, 4000),
                    GO("f", "set-rally", 6500, 4000) ",{'tag': 'f', 'do': 'set-repeat'}," PRODUCE(
                        "f", "tank") "," PRODUCE("new", "heavy"));
    arena_run(3000);
    cr_assert_gt(arena_count(0, "heavy"), 0);
}

static void count_unreached(void *count, const myr_frame *frame, myr_placement wanted, myr_build_ending why) {
    (void)frame;
    (void)wanted;
    *(uint32_t *)count += why == MYR_SITE_NOT_REACHED;
}

Test(bases, builders_who_hold_each_other_off_all_reach_their_site) {
    for (uint32_t seed = 1; seed <= 24; seed++) {
        myr_rng rng = {seed};
        uint32_t unreached = 0, x = 1000 + myr_rng_below(&rng, 6000), builders = 2 + seed % 5;
        arena_open_file("'map': {'width': 8192, 'height': 8192}, 'resources': 5000, 'units': [{'tag': 'a', "
                        "'player': 0, 'type': 'builder', 'x': %u, 'y': 1000, 'count': %u, 'columns': 2, "
                        "'spacing': 200}], "
                        "'orders': [{'tag': 'a', 'do': 'build', 'type': 'radar', 'x': 4096, 'y': 2048},"
                        "{'tag': 'a', 'do': 'build', 'type': 'radar', 'x': 2048, 'y': 4096, 'queue': true},"
                        "{'tag': 'a', 'do': 'build', 'type': 'radar', 'x': 4096, 'y': 6144, 'queue': true},"
                        "{'tag': 'a', 'do': 'build', 'type': 'radar', 'x': 6144, 'y': 4096, 'queue': true}]",
                        x, builders);
        arena_close();
        arena_open((myr_setup_options){.scenario = ARENA_FILE},
                   &(myr_sim_config){.on_build_ended = count_unreached, .observer_context = &unreached});
        arena_run(3000);
        cr_expect_eq(unreached, 0, "seed %u", seed);
        cr_assert_eq(myr_sim_totals(arena.sim).built, 4);
        arena_close();
    }
}
