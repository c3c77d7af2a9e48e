// Repair, demolition, prerequisites, priorities, rally points and stances.
#include "tests/server/game/coast.h"

TestSuite(upkeep, .init = coast_write, .fini = arena_close);

#define GROUND "'map': {'width': 24000, 'height': 16000, 'resources': [{'x': 5120, 'y': 9216}]}, "

static double resources(void) {
    return (double)arena.frame->players[0].resources / MYR_RESOURCE;
}

// A tank shells the factory for 20 s. Returns the health that it has lost.
static double open_damaged_factory(int start_with, const char *repairer) {
    arena_open_file(
        GROUND
        "'resources': %d, 'units': [{'tag': 'f', 'player': 0, 'type': 'factory', 'x': 4000, 'y': 4000},"
        "{'tag': 'b', 'player': 1, 'x': 5200, 'y': 4000}, {'tag': 'm', 'player': 0, %s}],"
        "'orders': [{'tick': 600, 'tag': 'b', 'do': 'hold-fire'}]",
        start_with, repairer);
    arena_run(700);
    return 2500 - arena_health("f");
}

static void order_repair(void) {
    arena_order((myr_order){.verb = MYR_REPAIR, .target = arena.frame->units.id[arena_row("f")]});
}

Test(upkeep, repair_goes_at_its_rate_and_costs_half_of_what_it_restores) {
    double lost = open_damaged_factory(100, "'type': 'mechanic', 'x': 1000, 'y': 4000");
    cr_assert(lost > 150 && resources() == 100, "the mechanic is too far away to come by itself");
    order_repair();
    while (arena_health("f") == 2500 - lost) arena_run(1);
    double begun = arena_health("f");
    arena_run(90);
    cr_expect_float_eq(arena_health("f") - begun, 90, 0.1);
    arena_run(300);
    cr_expect_eq(arena_health("f"), 2500);
    cr_expect_float_eq(100 - resources(), lost / 2500 * 250 / 2, 0.01);
    cr_expect_not(arena.frame->units.flags[arena_row("m")] & MYR_BUSY);
}

Test(upkeep, repair_stops_where_the_resources_do) {
    double lost = open_damaged_factory(2, "'type': 'mechanic', 'x': 1000, 'y': 4000");
    order_repair();
    arena_run(600);
    cr_expect_float_eq(arena_health("f"), 2500 - lost + 40, 0.1);
    cr_expect(resources() >= 0 && resources() < 0.01);
}

Test(upkeep, an_idle_repairer_tends_what_is_near_and_returns) {
    open_damaged_factory(100, "'type': 'mechanic', 'x': 2200, 'y': 4000");
    arena_run(400);
    cr_expect(arena_health("f") == 2500 && resources() < 95);
    cr_expect_float_eq(coast_x("m"), 2200, 20);
    arena_define("'dock': {'like': 'radar', 'repair': 30}");
    open_damaged_factory(100, "'type': 'dock', 'x': 2400, 'y': 4000");
    cr_expect(arena_health("f") == 2500 && resources() < 95);
}

Test(upkeep, demolishing_pays_back_half_and_spares_the_headquarters) {
    arena_define("'headquarters': {'income': 0}");
    arena_open_file(
        GROUND
        "'units': [{'player': 0, 'type': 'headquarters', 'x': 4000, 'y': 4000},"
        "{'player': 0, 'type': 'factory', 'x': 8000, 'y': 4000}, {'player': 0, 'x': 9000, 'y': 9000}]");
    const myr_order twice[] = {{.verb = MYR_DEMOLISH, .selector = MYR_BY_ALL},
                               {.verb = MYR_DEMOLISH, .selector = MYR_BY_ALL}};
    myr_sim_tick(arena.sim, twice, 2, NULL);
    arena_run(1);
    cr_expect(arena_count(0, NULL) == 2 && !arena_count(0, "factory"));
    cr_expect_eq(resources(), 600 + 125);
}

Test(upkeep, a_builder_waits_for_the_laboratory_and_then_replaces_the_extractor) {
    arena_open_file(GROUND
                    "'resources': 5000, 'units': [{'player': 0, 'type': 'factory', 'x': 4000, 'y': 4000},"
                    "{'player': 0, 'type': 'extractor', 'x': 5120, 'y': 9216},"
                    "{'tag': 'a', 'player': 0, 'type': 'builder', 'x': 5800, 'y': 9000},"
                    "{'tag': 'b', 'player': 0, 'type': 'builder', 'x': 9000, 'y': 9000}], 'orders': ["
                    "{'tag': 'a', 'do': 'build', 'type': 'deep_mine', 'x': 5120, 'y': 9216},"
                    "{'tag': 'b', 'do': 'build', 'type': 'laboratory', 'x': 9700, 'y': 9000}]");
    arena_run(1300);
    cr_assert(!arena_building("laboratory")->finished && arena_count(0, "extractor") == 1 &&
              !arena_count(0, "deep_mine"));
    arena_run(200);
    arena_reload();
    arena_run(500);
    cr_assert(!arena_count(0, "extractor") && arena_building("deep_mine")->finished);
    cr_expect_eq(arena.frame->players[0].income_per_second, 9 * MYR_RESOURCE);
}

Test(upkeep, a_queue_waits_while_a_prerequisite_is_gone) {
    arena_define("'tank': {'needs': ['radar']}");
    arena_open_file(GROUND "'units': [{'tag': 'f', 'player': 0, 'type': 'factory', 'x': 4000, 'y': 4000},"
                           "{'tag': 'r', 'player': 0, 'type': 'radar', 'x': 8000, 'y': 4000},"
                           "{'player': 1, 'type': 'radar', 'x': 20000, 'y': 4000}], 'orders': ["
                           "{'tag': 'f', 'do': 'produce', 'type': 'tank', 'count': 2}, {'tick': 300, 'tag': "
                           "'r', 'do': 'demolish'}]");
    arena_run(900);
    cr_expect_eq(arena_count(0, "tank"), 10);
    cr_expect_eq(arena_building("factory")->waiting, MYR_WAITING_FOR_PREREQUISITE);
}

Test(upkeep, a_job_with_priority_is_paid_first) {
    arena_open_file(GROUND
                    "'resources': 0, 'units': [{'player': 0, 'type': 'headquarters', 'x': 12000, 'y': 12000},"
                    "{'tag': 'a', 'player': 0, 'type': 'factory', 'x': 4000, 'y': 4000},"
                    "{'tag': 'b', 'player': 0, 'type': 'factory', 'x': 9000, 'y': 4000}], 'orders': ["
                    "{'tag': 'a', 'do': 'produce', 'type': 'scout', 'count': 9}, {'tag': 'b', 'do': "
                    "'produce', 'type': 'tank', 'count': 9},"
                    "{'tag': 'b', 'do': 'set-priority'}]");
    arena_run(100);
    arena_reload();
    arena_run(400);
    cr_expect(arena_count(0, "tank") == 20 && arena_count(0, "scout") == 0);
    cr_expect_gt(arena_building("factory")->work_done, 0, "the other gets what is left");
}

Test(upkeep, a_squad_takes_every_rally_point_in_turn_and_its_factorys_stance) {
    arena_define("'tank': {'squad': 1}");
    arena_open_file(
        GROUND "'units': [{'tag': 'f', 'player': 0, 'type': 'factory', 'x': 4000, 'y': 4000}], 'orders': ["
               "{'tag': 'f', 'do': 'set-rally', 'x': 20000, 'y': 1000}, {'tag': 'f', 'do': 'set-rally', 'x': "
               "4000, 'y': 9000},"
               "{'tag': 'f', 'do': 'set-rally', 'x': 9000, 'y': 4000, 'queue': true},"
               "{'tag': 'f', 'do': 'set-stance', 'stance': 'manoeuvre'}, {'tag': 'f', 'do': 'produce', "
               "'type': 'tank'}]");
    arena_run(10);
    arena_reload();
    arena_run(240);
    double lowest = 0;
    for (int step = 0; step < 170; step++) {
        arena_run(10);
        lowest = MYR_MAX(lowest, coast_y(""));
    }
    cr_expect(lowest > 8700 && coast_x("") > 8950 && coast_y("") < 4050);
    cr_expect(arena.frame->units.flags[arena_row("")] & MYR_MANOEUVRES);
}

// A tower with a long gun shells a tank's neighbour from that far away. Returns how far the tank goes.
static double farthest_sally(const char *stance, bool fog, int distance) {
    arena_define(
        "'gun': {'like': 'tower', 'range': 9000, 'sight': 9000, 'damage': 0.1, 'spread': 0, 'health': 100}");
    arena_open_file(GROUND "'fog': %s, 'units': [{'tag': 'a', 'player': 0, 'x': 4000, 'y': 4000},"
                           "{'player': 0, 'type': 'factory', 'x': 5000, 'y': 5000}, {'player': 1, 'type': "
                           "'radar', 'x': 23000, 'y': 15000},"
                           "{'tag': 'gun', 'player': 1, 'type': 'gun', 'x': %d, 'y': 5000}],"
                           "'orders': [{'tag': 'a', 'do': 'set-stance', 'stance': '%s'}]",
                    fog ? "true" : "false", 4000 + distance, stance);
    double farthest = 0;
    for (int step = 0; step < 250; step++) {
        arena_run(10);
        farthest = MYR_MAX(farthest, coast_x("a") - 4000);
    }
    cr_expect_float_eq(coast_x("a"), 4000, 20, "it returns");
    return farthest;
}

Test(upkeep, a_manoeuvring_unit_goes_for_a_gun_that_it_can_see_and_reach_from_its_leash) {
    cr_expect_float_eq(farthest_sally("manoeuvre", false, 5000), 3700, 300);
    cr_expect_eq(arena_row("gun"), MYR_NO_ROW);
    cr_expect_eq(farthest_sally("hold", false, 5000), 0);
    cr_expect_eq(farthest_sally("manoeuvre", true, 5000), 0);
    cr_expect_eq(farthest_sally("manoeuvre", false, 7000), 0);
}

Test(upkeep, nobody_lures_a_manoeuvring_unit_beyond_its_leash) {
    arena_open_file(
        GROUND
        "'units': [{'tag': 'a', 'player': 0, 'type': 'heavy', 'x': 4000, 'y': 4000},"
        "{'tag': 'b', 'player': 1, 'type': 'artillery', 'x': 8000, 'y': 4000, 'angle': 180}], 'orders': ["
        "{'tag': 'a', 'do': 'set-stance', 'stance': 'manoeuvre'}, {'tag': 'b', 'do': 'move', 'x': 23000, "
        "'y': 4000, 'tick': 20}]");
    double farthest = 0;
    for (int step = 0; step < 300; step++) {
        arena_run(10);
        farthest = MYR_MAX(farthest, coast_x("a") - 4000);
    }
    cr_expect(farthest > 4500 && farthest <= 5000 && coast_x("a") < 4020, "%.0f", farthest);
}
