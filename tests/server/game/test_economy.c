#include "tests/server/arena/arena.h"

#include "shared/base/random.h"

#define GROUND "'map': {'width': 30000, 'height': 12000, 'resources': [{'x': 5120, 'y': 2048}]}, "
#define FACTORY "{'tag': 'f', 'player': 0, 'type': 'factory', 'x': 3000, 'y': 6000}"
#define BUILDERS "{'player': 0, 'type': 'builder', 'x': 4500, 'y': 2000, 'count': %u, 'columns': 1}"
#define FAR_ENEMY "{'player': 1, 'x': 29000, 'y': 11000}"

TestSuite(economy, .fini = arena_close);

static int64_t resources(void) {
    return arena.frame->players[0].resources;
}

static const myr_kind *kind(const char *name) {
    return &arena.frame->defs->kinds[arena_kind(name)];
}

static uint32_t ticks_for(const char *name) {
    return (uint32_t)(kind(name)->build_time * MYR_TICK_HZ);
}

static void produce(const char *name, uint32_t squads) {
    arena_order((myr_order){.verb = MYR_PRODUCE, .kind = arena_kind(name), .number = squads});
}

static void build(const char *name, double x, double y) {
    arena_order((myr_order){.verb = MYR_BUILD, .kind = arena_kind(name), .point = arena_px(x, y)});
}

static bool is_anyone_busy(void) {
    for (uint32_t row = 0; row < arena.frame->units.count; row++)
        if (arena.frame->units.flags[row] & MYR_BUSY) return true;
    return false;
}

Test(economy, income_is_exact_and_follows_the_hosts_scale) {
    arena_open_file(GROUND "'income': 250, 'resources': 0, 'units': [" FAR_ENEMY ","
                           "{'player': 0, 'type': 'headquarters', 'x': 2000, 'y': 2000},"
                           "{'player': 0, 'type': 'extractor', 'x': 5000, 'y': 2000}]");
    arena_run(4 * MYR_TICK_HZ);
    cr_assert_eq(resources(),
                 (int64_t)(10 * MYR_RESOURCE * (kind("headquarters")->income + kind("extractor")->income)));
}

Test(economy, a_squad_takes_its_time_and_its_cost_and_drives_to_the_rally_point) {
    arena_open_file(GROUND "'units': [" FACTORY "," FAR_ENEMY "],"
                           "'orders': [{'tag': 'f', 'do': 'set-rally', 'x': 8000, 'y': 9000}]");
    int64_t before = resources();
    produce("tank", 1);
    arena_run(ticks_for("tank") - 2);
    cr_assert_eq(arena_count(0, "tank"), 0);
    arena_run(1);
    cr_assert(arena_count(0, "tank") == kind("tank")->squad &&
              myr_sim_totals(arena.sim).built == kind("tank")->squad);
    arena_run(1200);
    cr_assert_eq(before - resources(), (int64_t)kind("tank")->cost * kind("tank")->squad * MYR_RESOURCE);
    const myr_units *units = &arena.frame->units;
    uint32_t there = 0;
    for (uint32_t row = 0; row < units->count; row++)
        there += myr_distance(myr_unit_at(units, row), arena_px(8000, 9000)) < 900 * MYR_PX;
    cr_assert_eq(there, kind("tank")->squad);
}

Test(economy, a_queue_repeats_and_cancelling_pays_back) {
    arena_open_file(GROUND "'resources': 5000, 'units': [" FACTORY "," FAR_ENEMY
                           "], 'orders': [{'tag': 'f', 'do': 'set-repeat'}]");
    produce("tank", 1);
    produce("scout", 1);
    produce("tower", 1);
    arena_run(2 * (ticks_for("tank") + ticks_for("scout")) + 50);
    cr_assert(arena_count(0, "tank") == 2 * kind("tank")->squad &&
              arena_count(0, "scout") == 2 * kind("scout")->squad);
    arena_order((myr_order){.verb = MYR_CANCEL_PRODUCTION, .kind = arena_kind("scout"), .number = 9});
    arena_order((myr_order){.verb = MYR_CANCEL_PRODUCTION, .kind = arena_kind("tank"), .number = 9});
    uint32_t spent =
        arena_count(0, "tank") * kind("tank")->cost + arena_count(0, "scout") * kind("scout")->cost;
    cr_assert(arena_building("factory")->queue_length == 0 &&
              resources() == (int64_t)(5000 - spent) * MYR_RESOURCE);
    produce("scout", UINT32_MAX);
    cr_assert_eq(arena_building("factory")->queue_length, MYR_MAX_PRODUCTION_QUEUE);
}

Test(economy, a_shortage_slows_all_factories_alike) {
    arena_open_file(GROUND "'resources': 0, 'units': [" FAR_ENEMY
                           ", {'player': 0, 'type': 'extractor', 'x': 5000, 'y': 2000},"
                           "{'player': 0, 'type': 'factory', 'x': 3000, 'y': 6000, 'count': 2}]");
    produce("tank", 1);
    arena_run(300);
    const myr_building *factories = arena_building("factory");
    cr_assert(factories[0].waiting == MYR_WAITING_FOR_RESOURCES && factories[0].work_done > 0 &&
              resources() >= 0);
    cr_assert_float_eq(factories[0].work_done, factories[1].work_done, factories[0].work_done / 50.0);
    arena_run((uint32_t)(2 * MYR_TICK_HZ * (float)(kind("tank")->cost * kind("tank")->squad) /
                         kind("extractor")->income) -
              290);
    cr_assert_eq(arena_count(0, "tank"), 2 * kind("tank")->squad);
}

Test(economy, at_the_cap_production_waits_and_goes_on_when_there_is_room) {
    arena_open_file(GROUND "'unit_cap': 5, 'units': [" FACTORY
                           ", {'player': 1, 'type': 'tower', 'x': 12000, 'y': 6000}]");
    produce("tank", 1);
    arena_run(600);
    cr_assert(arena_count(0, NULL) == 5 && arena_building("factory")->waiting == MYR_WAITING_FOR_ROOM);
    arena_reload();
    arena_order((myr_order){.verb = MYR_MOVE, .point = arena_px(11000, 6000)});
    arena_run(1500);
    cr_assert(arena.frame->players[0].lost == 4 && arena_count(0, NULL) == 5 &&
              myr_sim_totals(arena.sim).built == 8);
}

Test(economy, a_factory_waits_while_a_crowd_stands_round_it) {
    arena_open_file(GROUND "'units': [" FACTORY "," FAR_ENEMY ","
                           "{'player': 0, 'x': 1700, 'y': 4700, 'count': 256, 'spacing': 170}]");
    produce("tank", 1);
    arena_run(600);
    cr_assert(arena_count(0, "tank") == 256 && arena_building("factory")->waiting == MYR_WAITING_FOR_EXIT);
    arena_order((myr_order){.verb = MYR_MOVE, .point = arena_px(12000, 6000)});
    arena_run(600);
    cr_assert_eq(arena_count(0, "tank"), 256 + kind("tank")->squad);
}

static uint32_t ticks_to_build_extractor(uint32_t builders) {
    arena_open_file(GROUND "'units': [" BUILDERS "," FAR_ENEMY "]", builders);
    build("extractor", 5400, 2300);
    while (!arena_building("extractor") && arena.frame->tick < 900) arena_run(1);
    const myr_building *site = arena_building("extractor");
    cr_assert(site && myr_distance(site->at, arena_px(5120, 2048)) == 0);
    uint32_t began = arena.frame->tick;
    while (!site->finished && arena.frame->tick < 900) arena_run(1);
    return arena.frame->tick + 1 - began;
}

Test(economy, builders_share_a_site_and_pay_once) {
    uint32_t alone = ticks_to_build_extractor(1), together = ticks_to_build_extractor(2);
    cr_assert(alone == ticks_for("extractor") && together < alone * 2 / 3, "%u and %u ticks", alone,
              together);
    cr_assert_eq(resources(), (int64_t)(600 - kind("extractor")->cost) * MYR_RESOURCE);
    arena_run(30);
    cr_assert(!is_anyone_busy() && arena.frame->players[0].income_per_second > 0);
    cr_assert_eq(arena_health(""),
                 kind("extractor")->health + 2 * kind("builder")->health + kind("tank")->health);
}

Test(economy, a_site_waits_for_its_builder_to_come_back) {
    arena_open_file(GROUND "'units': [" BUILDERS "," FAR_ENEMY "]", 1);
    build("tower", 4000, 3000);
    arena_run(200);
    arena_order((myr_order){.verb = MYR_STOP});
    uint32_t work = arena_building("tower")->work_done;
    arena_run(600);
    cr_assert(work > 0 && arena_building("tower")->work_done == work);
    build("tower", 4000, 3000);
    arena_run(600);
    cr_assert(arena_building("tower")->finished && arena_count(0, "tower") == 1);
}

Test(economy, an_impossible_site_frees_the_builder) {
    arena_open_file(GROUND "'units': [" BUILDERS "," FACTORY "," FAR_ENEMY "]", 1);
    static const struct {
        const char *kind;
        double x, y;
    } wishes[] = {
        {"extractor", 3000, 3000}, {"tower", 3000, 6000}, {"factory", 10, 10}, {"headquarters", 7000, 7000}};
    for (size_t i = 0; i < MYR_COUNT_OF(wishes); i++) {
        build(wishes[i].kind, wishes[i].x, wishes[i].y);
        arena_run(900);
        cr_assert(!is_anyone_busy() && arena.frame->building_count == 1, "%s", wishes[i].kind);
    }
}

Test(economy, a_building_is_remembered_until_its_ruin_is_seen) {
    arena_open_file(GROUND "'fog': true, 'units': [" FACTORY ", {'player': 0, 'x': 100, 'y': 11900},"
                           "{'tag': 's', 'player': 1, 'type': 'scout', 'x': 9000, 'y': 6000, 'angle': 180},"
                           "{'tag': 'k', 'player': 2, 'type': 'heavy', 'x': 2500, 'y': 4700, 'count': 4, "
                           "'columns': 4}], 'orders': ["
                           "{'tag': 'k', 'do': 'hold-fire'}, {'tick': 900, 'tag': 'k', 'do': 'fire-at-will'},"
                           "{'tick': 30, 'tag': 's', 'do': 'move', 'x': 6500, 'y': 6000},"
                           "{'tick': 30, 'tag': 's', 'do': 'move', 'x': 9000, 'y': 6000, 'queue': true},"
                           "{'tick': 2400, 'tag': 's', 'do': 'move', 'x': 6500, 'y': 6000}]");
    arena_run(30);
    cr_assert_eq(arena_building("factory")->known_to, 1 | 4);
    arena_run(870);
    cr_assert_eq(arena_building("factory")->known_to, 1 | 2 | 4);
    arena_run(1500);
    arena_reload();
    cr_assert(!arena_building("factory")->standing && arena_building("factory")->known_to == 2);
    arena_run(400);
    cr_assert_null(arena_building("factory"));
}

// What a player has, and what all that they own or have under way has cost, add up to what they were given.
Test(economy, random_orders_neither_make_nor_lose_resources) {
    arena_open_file(GROUND "'resources': 900, 'unit_cap': 150, 'units': [" BUILDERS "," FAR_ENEMY ","
                           "{'player': 0, 'type': 'headquarters', 'x': 2000, 'y': 6000}]",
                    2);
    static const uint8_t verbs[] = {MYR_BUILD,      MYR_PRODUCE,  MYR_PRODUCE, MYR_CANCEL_PRODUCTION,
                                    MYR_SET_REPEAT, MYR_SET_RALLY};
    const myr_defs *defs = arena.frame->defs;
    myr_rng rng = {7};
    for (int i = 0; i < 300; i++) {
        myr_order order = {.verb = verbs[myr_rng_below(&rng, MYR_COUNT_OF(verbs))], .queue = true};
        order.kind = (uint8_t)myr_rng_below(&rng, defs->count + 1);
        order.number = myr_rng_below(&rng, 3);
        order.point.x = (myr_fixed)myr_rng_below(&rng, 8000 * MYR_PX);
        order.point.y = (myr_fixed)myr_rng_below(&rng, 8000 * MYR_PX);
        arena_order(order);
        arena_run(20);
    }
    for (uint32_t i = 0; i < defs->count; i++)
        arena_order((myr_order){
            .verb = MYR_CANCEL_PRODUCTION, .kind = (uint8_t)i, .number = MYR_MAX_PRODUCTION_QUEUE});
    int64_t worth = -(int64_t)(kind("headquarters")->cost + 2 * kind("builder")->cost) * MYR_RESOURCE;
    for (uint32_t i = 0; i < defs->count; i++)
        worth += (int64_t)arena_count(0, defs->kinds[i].name) * defs->kinds[i].cost * MYR_RESOURCE;
    for (const myr_building *it = arena.frame->buildings;
         it < arena.frame->buildings + arena.frame->building_count; it++) {
        int64_t cost = (int64_t)defs->kinds[it->kind].cost * MYR_RESOURCE;
        if (!it->finished) worth -= cost - MYR_MAX(cost / 10, cost * it->work_done / it->work_needed);
    }
    cr_assert(arena.frame->building_count > 2 && arena_count(0, NULL) > 40);
    cr_assert_eq(resources() + worth, (int64_t)900 * MYR_RESOURCE + arena.frame->players[0].earned);
}
