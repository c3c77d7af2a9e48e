// Aircraft, boats and hovercraft.
#include "tests/server/game/coast.h"

#include "shared/base/random.h"
#include "tests/support/scratch.h"

TestSuite(surfaces, .init = coast_write, .fini = arena_close);

#define ONE_OF_EACH                                                                                          \
    "{'tag': 'tank', 'player': 0, 'x': 12000, 'y': 6000},"                                                   \
    "{'tag': 'hover', 'player': 0, 'type': 'hovercraft', 'x': 12000, 'y': 7000},"                            \
    "{'tag': 'boat', 'player': 0, 'type': 'warship', 'x': 6000, 'y': 8000},"                                 \
    "{'tag': 'air', 'player': 0, 'type': 'gunship', 'x': 12000, 'y': 9000}"

Test(surfaces, a_mixed_selection_goes_as_far_as_each_kind_can) {
    arena_open_file(COAST "'units': [" ONE_OF_EACH "]");
    arena_order((myr_order){.verb = MYR_MOVE, .point = arena_px(24000, 8000)});
    arena_run(1500);
    cr_expect_float_eq(coast_x("air"), 24000, 20);
    cr_expect_float_eq(coast_x("tank"), WALL_PX - 400, 400);
    cr_expect_float_eq(coast_x("hover"), WALL_PX - 400, 400);
    cr_expect_float_eq(coast_x("boat"), SHORE_PX - 400, 400);
    arena_order((myr_order){.verb = MYR_MOVE, .point = arena_px(2000, 8000)});
    arena_run(1800);
    cr_expect_float_eq(coast_x("tank"), SHORE_PX + 400, 400);
    cr_expect(coast_x("air") < 3000 && coast_x("hover") < 3000 && coast_x("boat") < 3000);
}

Test(surfaces, aircraft_keep_apart_only_from_each_other) {
    arena_open_file(COAST "'units': [{'tag': 'tank', 'player': 0, 'x': 12000, 'y': 6000},"
                          "{'tag': 'over', 'player': 0, 'type': 'gunship', 'x': 12010, 'y': 6000},"
                          "{'tag': 'a', 'player': 0, 'type': 'gunship', 'x': 15000, 'y': 6000},"
                          "{'tag': 'b', 'player': 0, 'type': 'gunship', 'x': 15010, 'y': 6000}]");
    arena_run(90);
    cr_expect(coast_x("tank") == 12000 && coast_x("over") == 12010);
    cr_expect_gt(coast_x("b") - coast_x("a"), 200);
}

// The two targets lie one above the other, and the tank is the nearer.
static void fire_at_both_heights(const char *turret, bool *hurts_tank, bool *hurts_aircraft) {
    arena_define(myr_path_format("'gun': {'like': 'tank', 'spread': 0, 'splash': 300, %s}", turret).text);
    arena_open_file(COAST "'units': [{'player': 0, 'type': 'gun', 'x': 12000, 'y': 6000},"
                          "{'tag': 'tank', 'player': 1, 'x': 12900, 'y': 6000},"
                          "{'tag': 'air', 'player': 1, 'type': 'fighter', 'x': 13000, 'y': 6000}],"
                          "'orders': [{'tag': 'tank', 'do': 'hold-fire'}]");
    arena_run(100);
    *hurts_tank = arena_health("tank") < 100;
    *hurts_aircraft = arena_health("air") < 70;
}

Test(surfaces, a_shell_and_its_burst_stay_at_their_targets_height) {
    bool tank, aircraft;
    fire_at_both_heights("'hits': ['surface']", &tank, &aircraft);
    cr_expect(tank && !aircraft);
    fire_at_both_heights("'hits': ['air']", &tank, &aircraft);
    cr_expect(!tank && aircraft);
    fire_at_both_heights("'hits': ['air', 'surface']", &tank, &aircraft);
    cr_expect(tank != aircraft, "it keeps to one target");
}

Test(surfaces, walls_stop_no_shell_from_or_at_an_aircraft) {
    arena_open_file(COAST "'units': [{'tag': 'flak', 'player': 0, 'type': 'flak', 'x': 20100, 'y': 6000},"
                          "{'tag': 'air', 'player': 1, 'type': 'gunship', 'x': 21100, 'y': 6000}]");
    arena_run(100);
    cr_expect(arena_health("flak") < 120 && arena_health("air") < 120);
}

Test(surfaces, an_attack_on_an_aircraft_is_for_those_who_can_hit_it) {
    arena_open_file(COAST "'units': [{'tag': 'a', 'player': 0, 'type': 'flak', 'x': 11000, 'y': 6000},"
                          "{'tag': 'tank', 'player': 0, 'x': 11000, 'y': 9000},"
                          "{'tag': 'air', 'player': 1, 'type': 'fighter', 'x': 16000, 'y': 6000}]");
    arena_order((myr_order){.verb = MYR_ATTACK, .target = arena.frame->units.id[arena_row("air")]});
    arena_run(700);
    cr_expect(arena_row("air") == MYR_NO_ROW && coast_x("tank") == 11000);
    cr_expect_lt(coast_x("a"), 14600, "it halts in range");
}

Test(surfaces, a_shipyard_launches_into_the_water_wherever_its_rally_point_is) {
    for (int rally_x = 2000; rally_x < 20000; rally_x += 14000) {
        arena_open_file(
            COAST
            "'units': [{'tag': 'yard', 'player': 0, 'type': 'shipyard', 'x': 10624, 'y': 6000}], 'orders': ["
            "{'tag': 'yard', 'do': 'set-rally', 'x': %d, 'y': 9000}, {'tag': 'yard', 'do': 'produce', "
            "'type': 'warship', 'count': 2}]",
            rally_x);
        arena_run(1100);
        cr_expect_eq(arena_count(0, "warship"), 4);
    }
}

static void expect_refused(const char *kinds, const char *scenario, const char *cause) {
    myr_scratch_write("kinds.json", myr_path_format("{\"units\": {%s}}", kinds).text);
    myr_scratch_write("bad.json", myr_path_format("{\"map\": \"coast.map\", %s}", scenario).text);
    myr_error error = {0};
    cr_expect_null(myr_setup_load(&(myr_setup_options){.scenario = "bad.json", .defs = "kinds.json"}, &error),
                   "%s", cause);
    cr_expect(strstr(error.text, cause), "%s", error.text);
}

#define INLAND(kind)                                                                                         \
    "\"units\": [{\"tag\": \"a\", \"player\": 0, \"type\": \"" kind "\", \"x\": 15000, \"y\": 6000}]"

Test(surfaces, what_could_never_work_is_refused_by_name) {
    expect_refused("", INLAND("warship"), "the warship at 15000, 6000: on land");
    expect_refused("", INLAND("shipyard"), "the shipyard at 15000, 6000: It must stand at a shore");
    expect_refused(
        "\"warship\": {\"made_by\": [\"factory\"]}",
        INLAND("factory") ", \"orders\": [{\"tag\": \"a\", \"do\": \"produce\", \"type\": \"warship\"}]",
        "to launch a warship into");
    expect_refused("\"tower\": {\"needs\": [\"tower\"]}", INLAND("tank"), "units.tower: it needs itself");
    expect_refused("\"factory\": {\"needs\": [\"deep_mine\"]}", INLAND("tank"),
                   "units.factory: it needs itself, by way of \"laboratory\"");
    expect_refused("\"tank\": {\"moves\": \"under\"}", INLAND("tank"), "moves: \"under\" is not one of");
    expect_refused("\"tank\": {\"hits\": [\"sky\"]}", INLAND("tank"), "hits: \"sky\" is not one of");
    expect_refused("\"tank\": {\"hits\": []}", INLAND("tank"), "hits: the list is empty");
    expect_refused("\"tower\": {\"moves\": \"air\"}", INLAND("tank"),
                   "\"moves\" needs the component \"mobile\"");
}

static void open_melee(const myr_sim_config *config) {
    static const char *const kinds[] = {"tank", "hovercraft", "gunship",  "fighter",
                                        "flak", "mechanic",   "artillery"};
    myr_writer units = {0};
    for (int player = 0; player < 2; player++) {
        for (int i = 0; i < (int)MYR_COUNT_OF(kinds); i++)
            myr_write_format(&units, "{'player': %d, 'type': '%s', 'x': %d, 'y': %d, 'count': 9},", player,
                             kinds[i], 11000 + i * 1000, 4000 + player * 5000);
        myr_write_format(&units,
                         "{'player': %d, 'type': 'warship', 'x': 7000, 'y': %d, 'count': 4, 'spacing': 600},",
                         player, 4000 + player * 5000);
        myr_write_format(&units, "{'player': %d, 'type': 'shipyard', 'x': 10624, 'y': %d},", player,
                         1000 + player * 13000);
        myr_write_format(&units, "{'player': %d, 'type': 'airfield', 'x': 14000, 'y': %d},", player,
                         1000 + player * 13000);
    }
    arena_open_file(COAST "'fog': true, 'resources': 5000, 'units': [%.*s {'player': 0, 'type': 'walker', "
                          "'x': 19000, 'y': 2000}]",
                    (int)units.size, units.data);
    myr_writer_free(&units);
    arena_open((myr_setup_options){.scenario = ARENA_FILE, .seed = 1}, config);
}

static uint64_t hash_after_random_orders(uint64_t seed, const myr_sim_config *config, bool reloads) {
    static const myr_verb verbs[] = {MYR_MOVE,    MYR_ATTACK_MOVE, MYR_ATTACK,       MYR_GUARD,
                                     MYR_REPAIR,  MYR_SET_STANCE,  MYR_STOP,         MYR_STOP,
                                     MYR_PRODUCE, MYR_SET_RALLY,   MYR_SET_PRIORITY, MYR_PATROL};
    open_melee(config);
    myr_rng rng = {seed};
    for (int step = 0; step < 120; step++) {
        myr_order order = {.player = step % 2,
                           .verb = (uint8_t)verbs[myr_rng_below(&rng, MYR_COUNT_OF(verbs))],
                           .number = 1};
        order.point.x = (myr_fixed)myr_rng_below(&rng, 24000) * MYR_PX;
        order.point.y = (myr_fixed)myr_rng_below(&rng, 16000) * MYR_PX;
        order.target = 1U << MYR_SLOT_BITS | myr_rng_below(&rng, 140);
        order.kind = arena_kind(myr_rng_below(&rng, 2) ? "warship" : "gunship");
        order.queue = !myr_rng_below(&rng, 3);
        arena_order(order);
        arena_run(15);
        if (reloads && step % 10 == 9) arena_reload();
    }
    cr_assert_gt(myr_sim_totals(arena.sim).kills, 10);
    return myr_sim_hash(arena.sim);
}

Test(surfaces, random_orders_end_alike_on_any_threads_and_after_any_resume) {
    myr_workers *workers = myr_workers_create(3);
    for (uint64_t seed = 1; seed <= 4; seed++) {
        uint64_t plain = hash_after_random_orders(seed, NULL, false);
        cr_expect_eq(
            plain,
            hash_after_random_orders(
                seed, &(myr_sim_config){.workers = workers, .disable_simd = true, .brute_force_search = true},
                false));
        cr_expect_eq(plain, hash_after_random_orders(seed, NULL, true));
    }
    myr_workers_destroy(workers);
}
