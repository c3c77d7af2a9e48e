// The bot alone, shown made-up views.
#include "shared/ai/ai.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/random.h"
#include "shared/world/site.h"

static myr_defs *defs;
static myr_map *map;
static myr_area_graph *graph;
static myr_ai *ai;
static myr_player players[2];
static const myr_order *orders;
static uint32_t order_count;

static myr_point px(int x, int y) {
    return (myr_point){x * MYR_PX, y * MYR_PX};
}

static uint8_t kind(const char *name) {
    return (uint8_t)myr_defs_find(defs, name);
}

static void prepare(void) {
    myr_error error;
    defs = myr_defs_load(NULL, &error);
    cr_assert(defs, "%s", error.text);
    map = myr_map_open_ground(60000, 40000);
    map->start_count = 2;
    map->starts[0] = px(8192, 20480);
    map->starts[1] = px(52000, 20480);
    map->resources = MYR_NEW_ARRAY(myr_point, 2);
    map->resources[map->resource_count++] = px(5120, 17920);
    map->resources[map->resource_count++] = px(55040, 17920);
    players[0] = (myr_player){.unit_cap = 2500, .resources = 600000, .income_per_second = 20000};
    players[1] = (myr_player){.team = 1};
    graph = myr_area_graph_create(map);
    ai = myr_ai_create(graph, defs, 0, 1);
}

static void release(void) {
    myr_ai_destroy(ai);
    myr_area_graph_destroy(graph);
    myr_map_destroy(map);
    free(defs);
}

TestSuite(ai, .init = prepare, .fini = release);

static void begin(myr_ai *bot, myr_bot_level level) {
    myr_ai_begin_turn(bot, &(myr_ai_turn){.level = level, .player_count = 2, .players = players});
}

static void see_building(myr_id id, const char *name, uint8_t player, myr_point at) {
    myr_ai_see_building(
        ai,
        &(myr_building){
            .id = id, .at = at, .kind = kind(name), .player = player, .standing = true, .finished = true});
}

static void see_crowd(const char *name, uint8_t player, uint32_t count, myr_point at) {
    myr_ai_see_units(ai, (myr_ai_seen_units){.at = at, .count = count, .kind = kind(name), .player = player});
}

static void decide(void) {
    order_count = myr_ai_decide(ai, &orders);
}

static const myr_order *find_order(myr_verb verb, const char *name) {
    for (uint32_t i = 0; i < order_count; i++)
        if (orders[i].verb == verb && (!name || orders[i].kind == kind(name))) return &orders[i];
    return NULL;
}

Test(ai, without_a_base_it_attacks_the_nearest_enemy) {
    begin(ai, MYR_NORMAL_BOT);
    see_crowd("tank", 0, 50, px(1000, 1000));
    see_crowd("tank", 1, 5, px(50000, 1000));
    see_crowd("tank", 1, 5, px(9000, 9000));
    decide();
    cr_assert(order_count == 1 && orders[0].verb == MYR_ATTACK_MOVE &&
              myr_box_holds(orders[0].box, px(1000, 1000)));
    cr_assert_eq(myr_distance(orders[0].point, px(9000, 9000)), 0);
}

Test(ai, it_opens_with_a_factory_and_an_extractor_on_its_own_side) {
    begin(ai, MYR_NORMAL_BOT);
    see_building(1, "headquarters", 0, map->starts[0]);
    for (myr_id id = 2; id < 5; id++)
        myr_ai_see_units(
            ai, (myr_ai_seen_units){.id = id, .at = px(9000, 20480), .count = 1, .kind = kind("builder")});
    decide();
    const myr_order *factory = find_order(MYR_BUILD, "factory"),
                    *extractor = find_order(MYR_BUILD, "extractor");
    cr_assert(factory && extractor && factory->ids[0] != extractor->ids[0] &&
              find_order(MYR_PRODUCE, "builder"));
    for (const myr_order *it = orders; it < orders + order_count; it++)
        if (it->verb == MYR_BUILD) cr_assert_lt(it->point.x, 20000 * MYR_PX);
}

// Plays turns in which it has a base and these tanks, until it sends them somewhere.
static const myr_order *await_attack(myr_bot_level level, uint32_t tanks, myr_point at, int turns) {
    for (int turn = 0; turn < turns; turn++) {
        begin(ai, level);
        see_building(1, "headquarters", 0, map->starts[0]);
        see_crowd("tank", 0, tanks, at);
        decide();
        if (find_order(MYR_ATTACK_MOVE, NULL)) break;
    }
    return find_order(MYR_ATTACK_MOVE, NULL);
}

Test(ai, it_waits_until_it_has_a_wave) {
    cr_assert_null(await_attack(MYR_EASY_BOT, 20, px(11000, 20480), 100));
    const myr_order *attack = await_attack(MYR_EASY_BOT, 900, px(11000, 20480), 1);
    cr_assert(attack && myr_distance(attack->point, map->starts[1]) == 0);
}

Test(ai, it_defends_with_whatever_it_has) {
    for (int turn = 0; turn < 5 && !find_order(MYR_ATTACK_MOVE, NULL); turn++) {
        begin(ai, MYR_NORMAL_BOT);
        see_building(1, "headquarters", 0, map->starts[0]);
        see_crowd("tank", 0, 20, px(11000, 20480));
        see_crowd("scout", 1, 5, px(6000, 19000));
        decide();
    }
    const myr_order *attack = find_order(MYR_ATTACK_MOVE, NULL);
    cr_assert(attack && myr_distance(attack->point, px(6000, 19000)) == 0);
}

Test(ai, a_wave_closes_up_outside_the_enemys_base_and_then_goes_for_the_headquarters) {
    const myr_order *march = await_attack(MYR_NORMAL_BOT, 900, px(11000, 20480), 100);
    cr_assert(march);
    myr_point stage = march->point;
    cr_assert(stage.x > 35000 * MYR_PX && stage.x < 45000 * MYR_PX);
    for (uint32_t turn = 0; turn < 40; turn++) {
        uint32_t arrived = turn < 30 ? 100 : 800;
        begin(ai, MYR_NORMAL_BOT);
        see_building(1, "headquarters", 0, map->starts[0]);
        see_building(2, "headquarters", 1, map->starts[1]);
        see_crowd("tank", 0, arrived, stage);
        see_crowd("tank", 0, 900 - arrived, px(25000, 20480));
        decide();
        const myr_order *strike = find_order(MYR_ATTACK, NULL);
        if (!strike || !myr_box_holds(strike->box, (myr_point){stage.x + 3500 * MYR_PX, stage.y})) continue;
        cr_assert(turn >= 30 && strike->target == 2, "turn %u", turn);
        return;
    }
    cr_assert_fail("it never struck");
}

Test(ai, late_in_a_match_it_still_gathers_a_wave_and_keeps_its_kinds_together) {
    cr_assert_null(await_attack(MYR_NORMAL_BOT, 100, px(11000, 20480), 1000));
    const myr_order *attack = await_attack(MYR_NORMAL_BOT, 900, px(11000, 20480), 1);
    cr_assert(attack && attack->keep_pace);
}

// With half a wave at home, and a builder that looks at the rival's base.
static bool strikes_at(uint32_t tanks, uint32_t factories) {
    myr_ai_destroy(ai);
    ai = myr_ai_create(graph, defs, 0, 1);
    for (int turn = 0; turn < 50; turn++) {
        begin(ai, MYR_NORMAL_BOT);
        see_building(1, "headquarters", 0, map->starts[0]);
        see_building(2, "factory", 0, px(8192, 25000));
        see_building(3, "headquarters", 1, map->starts[1]);
        for (uint32_t i = 0; i < factories; i++) see_building(4 + i, "factory", 1, px(52000, 25000));
        see_crowd("tank", 0, 130, px(11000, 20480));
        see_crowd("builder", 0, 1, px(50000, 20480));
        if (tanks) see_crowd("tank", 1, tanks, px(50000, 22000));
        decide();
        if (find_order(MYR_ATTACK_MOVE, NULL)) return true;
    }
    return false;
}

Test(ai, it_strikes_early_only_when_it_is_ahead) {
    cr_assert(strikes_at(0, 0));
    cr_assert_not(strikes_at(130, 0));
    cr_assert_not(strikes_at(0, 2));
}

Test(ai, with_no_flank_near_fast_units_go_round_the_front_to_the_rivals_outposts) {
    map->resources[0] = px(45000, 3000);
    int turn = 0, squads_of_scouts = 0;
    myr_point rally = {0};
    for (; turn < 3000 && !find_order(MYR_MOVE, "scout"); turn++) {
        begin(ai, MYR_NORMAL_BOT);
        see_building(1, "headquarters", 0, map->starts[0]);
        see_building(2, "factory", 0, px(8192, 25000));
        see_crowd("tank", 0, 900, px(11000, 20480));
        decide();
        for (const myr_order *it = orders; it < orders + order_count; it++) {
            if (it->selector != MYR_BY_IDS || it->ids[0] != 2) continue;
            if (it->verb == MYR_SET_RALLY) rally = it->point;
            if (it->verb == MYR_PRODUCE)
                squads_of_scouts = it->kind == kind("scout") ? squads_of_scouts + 1 : 0;
        }
    }
    const myr_order *leg = find_order(MYR_MOVE, "scout");
    cr_assert(turn > 180 && leg && !leg->queue && squads_of_scouts >= 20);
    cr_assert(myr_box_holds(leg->box, rally));
    for (; leg + 1 < orders + order_count && leg[1].queue; leg++)
        cr_assert_gt(myr_distance(leg->point, px(30000, 20480)), 10000 * MYR_PX);
    cr_assert(leg->verb == MYR_ATTACK_MOVE && myr_distance(leg->point, map->resources[0]) == 0);
}

// Shows the bot that many tanks at the place, and says whether it sends them into the rival's base.
static bool charges_with(uint32_t tanks, myr_point at) {
    for (int turn = 0; turn < 10; turn++) {
        begin(ai, MYR_NORMAL_BOT);
        see_building(1, "headquarters", 0, map->starts[0]);
        see_crowd("tank", 0, tanks, at);
        see_crowd("tank", 0, 2000, px(22000, 20480));
        decide();
        const myr_order *charge = find_order(MYR_MOVE, NULL);
        if (charge) return myr_box_holds(charge->box, at) && !myr_distance(charge->point, map->starts[1]);
    }
    return false;
}

Test(ai, it_charges_a_base_that_it_has_not_seen_and_the_next_time_with_twice_as_many) {
    for (int turn = 0; turn <= 300; turn++) {
        begin(ai, MYR_NORMAL_BOT);
        see_building(1, "headquarters", 0, map->starts[0]);
        if (turn == 300) see_crowd("tank", 0, 600, map->starts[0]);
        decide();
    }
    myr_point stage = find_order(MYR_ATTACK_MOVE, NULL)->point;
    cr_assert_not(charges_with(250, stage));
    cr_assert(charges_with(350, stage));
    cr_assert_not(charges_with(650, stage));
    cr_assert(charges_with(750, stage));
}

// Whether it turns its new units on enemies at its base, with an attack under way.
static bool defends_in_turn(int last_turn) {
    myr_ai_destroy(ai);
    ai = myr_ai_create(graph, defs, 0, 1);
    bool defends = false;
    for (int turn = 0; turn <= last_turn; turn++) {
        begin(ai, MYR_NORMAL_BOT);
        see_building(1, "headquarters", 0, map->starts[0]);
        see_crowd("tank", 0, 600, map->starts[0]);
        see_crowd("tank", 0, 900, px(25000, 20480));
        if (turn > last_turn - 10) see_crowd("tank", 1, 200, px(8000, 16000));
        decide();
        const myr_order *order = find_order(MYR_ATTACK_MOVE, NULL);
        defends |= order && !myr_distance(order->point, px(8000, 16000));
    }
    return defends;
}

Test(ai, in_the_end_it_stakes_everything_on_its_attack) {
    cr_assert(defends_in_turn(600));
    cr_assert_not(defends_in_turn(700));
}

Test(ai, late_in_a_match_two_bots_go_round_opposite_flanks) {
    map->resources[0] = px(30000, 5000);
    map->resources[1] = px(30000, 36000);
    myr_fixed roads_y[2] = {0};
    for (uint8_t seat = 0; seat < 2; seat++) {
        myr_ai_destroy(ai);
        ai = myr_ai_create(graph, defs, seat, 1);
        for (int turn = 0; turn <= 500; turn++) {
            begin(ai, MYR_NORMAL_BOT);
            see_building(1, "headquarters", seat, map->starts[seat]);
            if (turn == 500) see_crowd("tank", seat, 900, map->starts[seat]);
            decide();
        }
        const myr_order *march = find_order(MYR_ATTACK_MOVE, NULL);
        cr_assert(march);
        roads_y[seat] = march->point.y;
    }
    cr_assert_eq(roads_y[0] + roads_y[1], (5000 + 36000) * MYR_PX);
}

static uint32_t count_squads(myr_bot_level level, const char *enemy, const char *name) {
    myr_ai_destroy(ai);
    ai = myr_ai_create(graph, defs, 0, 1);
    uint32_t count = 0;
    for (int turn = 0; turn < 300; turn++) {
        begin(ai, level);
        see_building(1, "headquarters", 0, map->starts[0]);
        see_building(2, "factory", 0, px(8192, 25000));
        see_crowd(enemy, 1, 100, px(40000, 20000));
        decide();
        for (uint32_t i = 0; i < order_count; i++)
            count += orders[i].verb == MYR_PRODUCE && orders[i].ids[0] == 2 && orders[i].kind == kind(name);
    }
    return count;
}

Test(ai, hard_counters_what_it_sees_and_the_rusher_makes_only_tanks) {
    cr_assert_gt(count_squads(MYR_HARD_BOT, "tank", "heavy"),
                 3 * count_squads(MYR_HARD_BOT, "heavy", "heavy") / 2);
    cr_assert_gt(count_squads(MYR_HARD_BOT, "heavy", "artillery"),
                 3 * count_squads(MYR_HARD_BOT, "tank", "artillery") / 2);
    cr_assert_eq(count_squads(MYR_RUSH_BOT, "heavy", "tank"), 600);
}

// Units in a seeded view, first to last or last to first.
static void show_random_view(myr_ai *bot, uint32_t turn, bool backward, myr_writer *result) {
    enum { UNITS = 300 };
    begin(bot, MYR_HARD_BOT);
    for (uint32_t i = 0; i < UNITS; i++) {
        myr_id id = 10 + (backward ? UNITS - 1 - i : i);
        myr_rng rng = {turn / 4 * 1000 + id};
        myr_ai_seen_units unit = {.id = id, .count = 1, .kind = id % 5, .player = id % 3 == 0};
        unit.at.x = (myr_fixed)myr_rng_below(&rng, (uint32_t)map->size.x);
        unit.at.y = (myr_fixed)myr_rng_below(&rng, (uint32_t)map->size.y);
        unit.busy = myr_rng_below(&rng, 2);
        myr_ai_see_units(bot, unit);
    }
    myr_ai_see_building(
        bot, &(myr_building){.id = 1, .at = map->starts[0], .kind = kind("headquarters"), .finished = true});
    order_count = myr_ai_decide(bot, &orders);
    for (uint32_t i = 0; i < order_count; i++) myr_order_write(&orders[i], result);
}

Test(ai, neither_the_order_of_sightings_nor_saving_changes_a_decision) {
    myr_writer unbroken = {0}, resumed = {0}, memory = {0};
    for (uint32_t turn = 0; turn < 100; turn++) {
        myr_ai *twin = myr_ai_create(graph, defs, 0, 1);
        memory.size = 0;
        myr_ai_save(ai, &memory);
        myr_reader cut = myr_reader_over(memory.data, memory.size - 1),
                   whole = myr_reader_over(memory.data, memory.size);
        cr_assert(!myr_ai_load(twin, &cut) && myr_ai_load(twin, &whole));
        show_random_view(ai, turn, false, &unbroken);
        show_random_view(twin, turn, true, &resumed);
        myr_ai_destroy(twin);
    }
    cr_assert(unbroken.size > 1000 && unbroken.size == resumed.size &&
              memcmp(unbroken.data, resumed.data, resumed.size) == 0);
    myr_writer_free(&unbroken);
    myr_writer_free(&resumed);
    myr_writer_free(&memory);
}
