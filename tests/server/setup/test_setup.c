#include "server/setup/catalog.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/scratch.h"

#define GROUND "'map': {'width': 5000, 'height': 5000}, "
#define ONE_TANK "'units': [{'tag': 'a', 'player': 0, 'x': 100, 'y': 100}]"

static myr_scenario *scenario;
static myr_error error;

static void release(void) {
    myr_setup_free(scenario);
}

TestSuite(setup, .fini = release);

static bool try_load(myr_setup_options options) {
    release();
    scenario = myr_setup_load(&options, &error);
    return scenario;
}

static void load(myr_setup_options options) {
    cr_assert(try_load(options), "%s", error.text);
}

// `body` is JSON with ' for ", and without the outer braces.
static const char *write_file(const char *body) {
    myr_path json = myr_path_format("{%s}", body);
    for (char *quote = strchr(json.text, '\''); quote; quote = strchr(quote, '\'')) *quote = '"';
    myr_scratch_write("folder/battle.json", json.text);
    return "folder/battle.json";
}

// 64 x 64 tiles, with a wall down column 8 that cuts off the left.
static const char *write_walled_map(void) {
    char text[5000];
    size_t size = (size_t)snprintf(text, sizeof text, "type octile\nheight 64\nwidth 64\nmap\n");
    for (int tile = 0; tile < 65 * 64; tile++)
        text[size++] = tile % 65 == 64 ? '\n' : tile % 65 == 8 ? '@' : '.';
    myr_scratch_write_bytes("folder/walled.map", text, size);
    return "folder/walled.map";
}

static bool is_near(myr_fixed value, double px, double slack_px) {
    return fabs(myr_to_px(value) - px) <= slack_px;
}

Test(setup, charge_stands_in_mirrored_bands) {
    load((myr_setup_options){.scenario = "Charge", .units = 4999});
    const uint32_t bands = 3, per_side = 834;
    cr_assert(scenario->placement_count == 4999 && scenario->seat_count == 2 && !scenario->fog);
    cr_assert(is_near(scenario->map->size.x, 10000 + 50 * per_side, 0) &&
              is_near(scenario->map->size.y, 13000 * bands, 0));
    uint32_t placed[2] = {0};
    for (const myr_placement *it = scenario->placements; it < scenario->placements + 4999; it++) {
        uint32_t band = placed[it->player] / per_side, i = placed[it->player]++ % per_side,
                 inset = 2000 + 350 * (i % 5);
        cr_assert(is_near(it->at.x, 5000 + 50 * i, 25));
        cr_assert(is_near(it->at.y, 13000 * band + (it->player ? 13000 - inset : inset), 25));
        cr_assert(it->has_goal && it->goal.x == it->at.x &&
                  is_near(it->goal.y - it->at.y, it->player ? -7600 : 7600, 0));
        cr_assert_eq(myr_to_degrees(it->angle), it->player ? 270 : 90);
    }
    load((myr_setup_options){.scenario = "idle"});
    cr_assert(scenario->placement_count == 1000 && !scenario->placements[0].has_goal && !scenario->unit_cap);
}

Test(setup, war_gives_each_player_a_square) {
    load((myr_setup_options){.scenario = "war", .units = 1600});
    cr_assert(scenario->fog && scenario->mode == MYR_WAR && scenario->seat_count == 16);
    cr_assert(is_near(scenario->map->size.x, 16000, 0) && scenario->seats[15].team == 15);
    for (const myr_placement *it = scenario->placements; it < scenario->placements + 1600; it++)
        cr_assert_eq(it->player, it->at.x / (4000 * MYR_PX) + 4 * (it->at.y / (4000 * MYR_PX)));
}

Test(setup, brawl_follows_its_seed_and_crush_heads_for_the_centre) {
    load((myr_setup_options){.scenario = "brawl", .seed = 1});
    myr_fixed x = scenario->placements[7].at.x;
    load((myr_setup_options){.scenario = "brawl", .seed = 1});
    cr_assert(scenario->placements[7].at.x == x && scenario->mode == MYR_BRAWL);
    load((myr_setup_options){.scenario = "brawl", .seed = 2});
    cr_assert_neq(scenario->placements[7].at.x, x);
    load((myr_setup_options){.scenario = "crush", .units = 100});
    cr_assert(scenario->seat_count == 1 && is_near(scenario->placements[99].goal.y, 2000, 0));
}

Test(setup, every_builtin_keeps_to_the_connected_ground_of_any_map) {
    static const char *const names[] = {"skirmish", "charge", "idle", "brawl", "war", "crush", "march"};
    for (size_t n = 0; n < MYR_COUNT_OF(names); n++) {
        load((myr_setup_options){.scenario = names[n], .map = write_walled_map(), .units = 401});
        cr_assert_eq(scenario->placement_count, n ? 401 : 8);
        for (uint32_t i = 0; i < scenario->placement_count; i++)
            cr_assert(scenario->placements[i].at.x >= 9 * MYR_TILE, "%s", names[n]);
    }
    cr_assert_eq(scenario->order_count, 200);
    cr_assert_not(
        try_load((myr_setup_options){.scenario = "march", .map = write_walled_map(), .units = 4000}));
    cr_assert(strstr(error.text, "--units"));
}

Test(setup, a_skirmish_seats_teams_and_bots) {
    load((myr_setup_options){.players = 4,
                             .teams = 2,
                             .bots = 3,
                             .bot_level_count = 2,
                             .bot_levels = {MYR_EASY_BOT, MYR_HARD_BOT}});
    const myr_seat *seats = scenario->seats;
    cr_assert(scenario->fog && scenario->seat_count == 4 && scenario->unit_cap == 2500);
    cr_assert(seats[0].team == 0 && seats[1].team == 0 && seats[2].team == 1 && seats[3].team == 1);
    cr_assert(!seats[0].bot && seats[1].bot == MYR_EASY_BOT && seats[2].bot == MYR_HARD_BOT &&
              seats[3].bot == MYR_HARD_BOT);

    load((myr_setup_options){.seat_count = 3,
                             .seats = {{true, .team = 5}, {0}, {true, 5, .bot = MYR_RUSH_BOT}},
                             .income_percent = 4000});
    cr_assert(!scenario->seats[1].taken && scenario->seats[2].team == 5 &&
              scenario->seats[2].bot == MYR_RUSH_BOT);
    cr_assert(scenario->placement_count == 8 && scenario->unit_cap == 100000);

    cr_assert_not(try_load((myr_setup_options){.map = "duel", .bots = 3}));
    cr_assert_not(try_load((myr_setup_options){.scenario = "brawl", .bots = 3}));
    cr_assert(strstr(error.text, "--bots"));
}

Test(setup, everything_on_offer_loads) {
    myr_catalog catalog = {0};
    myr_catalog_add_shipped(&catalog);
    const myr_catalog_entry *offers = catalog.scenarios.entries;
    uint32_t count = catalog.scenarios.count;
    cr_assert(count >= 14 && strcmp(offers[0].name, "conquest") == 0 &&
              strcmp(offers[1].name, "skirmish") == 0);
    for (uint32_t i = 0; i < count; i++) {
        load((myr_setup_options){.scenario = offers[i].name});
        cr_assert(offers[i].description[0] && !offers[i].picture == offers[i].is_workload, "%s",
                  offers[i].name);
        cr_assert(!offers[i].seats || offers[i].is_scripted || offers[i].seats == scenario->seat_count, "%s",
                  offers[i].name);
        cr_assert(!i || offers[i].is_workload >= offers[i - 1].is_workload, "%s", offers[i].name);
    }
    offers = catalog.maps.entries;
    count = catalog.maps.count;
    cr_assert_geq(count, 3);
    for (uint32_t i = 0; i < count; i++)
        load((myr_setup_options){.map = offers[i].name, .players = offers[i].seats});
    myr_catalog_free(&catalog);
}

Test(setup, a_file_places_blocks_and_sorts_orders_stably) {
    write_walled_map();
    load((myr_setup_options){
        .scenario =
            write_file("'Map': 'walled.map', 'fog': true, 'seats': [{'player': 2, 'team': 0, 'bot': 'Hard'}],"
                       "'units': [{'tag': 'a', 'player': 2, 'x': 3e3, 'y': 1000.0, 'angle': -90, 'count': 5, "
                       "'columns': 2, 'spacing': 200},"
                       "          {'tag': 'b', 'player': 0, 'type': 'Factory', 'x': 5000, 'y': 5000}],"
                       "'orders': [{'tick': 9, 'tag': 'a', 'do': 'stop'}, {'tag': 'a', 'do': 'Attack-Move', "
                       "'x': -5, 'y': 7, 'queue': true},"
                       "           {'tag': 'a', 'do': 'guard', 'target': 'b'}]")});
    const myr_placement *last = &scenario->placements[4];
    cr_assert(is_near(last->at.x, 3000, 0) && is_near(last->at.y, 1400, 0) &&
              myr_to_degrees(last->angle) == 270);
    cr_assert(is_near(scenario->placements[5].at.x, 4992, 0), "a building stands on whole tiles");
    cr_assert(scenario->seat_count == 3 && !scenario->seats[1].taken &&
              scenario->seats[2].bot == MYR_HARD_BOT);
    const myr_scenario_order *orders = scenario->orders;
    cr_assert(orders[0].order.verb == MYR_ATTACK_MOVE && orders[0].order.queue &&
              orders[0].order.point.x == 0);
    cr_assert(orders[1].order.verb == MYR_GUARD && orders[2].tick == 9);
    cr_assert_str_eq(scenario->tags[orders[1].target_tag], "b");
}

Test(setup, a_file_is_read_as_people_save_it) {
    myr_scratch_write("Kämpfe/PASS.MAP",
                      "type octile\r\nheight 2\r\nwidth 9\r\nmap\r\n.........\r\n........@\r\n");
    myr_scratch_write("Kämpfe/Été.JSON", "\xEF\xBB\xBF\r\n{\"MAP\": \"PASS.MAP\",\r\n\r\n"
                                         "\"Units\": [{\"Player\": 1.0, \"Type\": \"HEAVY\", \"X\": 1e3, "
                                         "\"y\": 200, \"count\": 2e0}]}\r\n\r\n");
    load((myr_setup_options){.scenario = "Kämpfe/Été.JSON"});
    const myr_placement *first = scenario->placements;
    cr_assert(scenario->map->columns == 9 && scenario->placement_count == 2 && first->player == 1);
    cr_assert(first->kind == myr_defs_find(scenario->defs, "heavy") && first->at.x == 1000 * MYR_PX);
    cr_assert_not(try_load((myr_setup_options){.scenario = write_file(GROUND "\n" ONE_TANK ",\n")}));
    cr_assert(strstr(error.text, "battle.json: line 3"), "%s", error.text);
}

Test(setup, mistakes_name_the_file_and_the_place) {
    static const char *const cases[][2] = {
        {ONE_TANK, "map"},
        {GROUND "'units': []", "units"},
        {GROUND ONE_TANK ", 'fgo': true", "fgo"},
        {GROUND ONE_TANK ", 'version': 2", "version"},
        {GROUND ONE_TANK ", 'unit_cap': 100001", "unit_cap"},
        {GROUND ONE_TANK ", 'income': 100001", "income"},
        {GROUND ONE_TANK ", 'resources': 100000001", "resources"},
        {"'map': {'width': 1048577, 'height': 5}, " ONE_TANK, "width"},
        {"'map': 'absent.map', " ONE_TANK, "absent.map"},
        {"'map': 'walled.map', 'units': [{'player': 0, 'x': 1900, 'y': 100, 'count': 2}]",
         "2200, 100: in a wall"},
        {GROUND "'units': [{'player': 16, 'x': 1, 'y': 1}]", "units[0]: player"},
        {GROUND "'units': [{'player': 0, 'x': 1}]", "y"},
        {GROUND "'units': [{'player': 0, 'x': 1e12, 'y': 1}]", "units[0]: x"},
        {GROUND "'units': [{'player': 0, 'x': 1, 'y': 1, 'type': 'tnak'}]", "tnak"},
        {GROUND "'units': [{'player': 0, 'x': 1, 'y': 1, 'count': 2000001}]", "count"},
        {GROUND "'units': [{'player': 0, 'x': 1, 'y': 1, 'count': 1000}]", "off the map"},
        {GROUND "'units': [{'player': 0, 'x': 900, 'y': 900, 'type': 'tower', 'count': 2, 'spacing': 9}]",
         "building"},
        {"'map': {'width': 2e5, 'height': 2e5}, 'units': [{'player': 0, 'x': 900, 'y': 900, 'type': 'tower', "
         "'count': 16385}]",
         "16384"},
        {GROUND "'units': [{'tag': 'a', 'player': 0, 'x': 1, 'y': 1}], "
                "'orders': [{'tick': 0, 'tag': 'a', 'do': 'build', 'type': 'tank', 'x': 9, 'y': 9}]",
         "is for produce"},
        {GROUND ONE_TANK ", 'seats': [{'player': 1}]", "seats[0]"},
        {GROUND ONE_TANK ", 'orders': [{'tag': 'z', 'do': 'stop'}]", "\"z\""},
        {GROUND ONE_TANK ", 'orders': [{'tag': 'a', 'do': 'fly'}]", "fly"},
        {GROUND ONE_TANK ", 'orders': [{'tag': 'a', 'do': 'move', 'x': 5}]", "orders[0]"},
        {GROUND ONE_TANK ", 'orders': [{'tag': 'a', 'do': 'attack', 'target': 'z'}]", "target"},
        {GROUND ONE_TANK ",", "line"},
    };
    write_walled_map();
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        cr_assert_not(try_load((myr_setup_options){.scenario = write_file(cases[i][0])}), "accepted %s",
                      cases[i][0]);
        cr_expect(strstr(error.text, "battle.json") && strstr(error.text, cases[i][1]), "%s gave: %s",
                  cases[i][0], error.text);
    }
    cr_assert_not(try_load((myr_setup_options){.scenario = "brawll"}));
    cr_assert(strstr(error.text, "brawll"));
}

Test(setup, one_entry_too_many_is_refused) {
    myr_writer text = {0};
    const char *head = "{\"map\": {\"width\": 9, \"height\": 9}, \"units\": [0";
    myr_write_bytes(&text, head, strlen(head));
    for (int i = 0; i < MYR_MAX_SCENARIO_ENTRIES; i++) myr_write_bytes(&text, ",0", 2);
    myr_write_bytes(&text, "]}", 2);
    myr_path path = myr_scratch_write_bytes("long.json", text.data, text.size);
    myr_writer_free(&text);
    cr_assert_not(try_load((myr_setup_options){.scenario = path.text}));
    cr_assert(strstr(error.text, "200000"), "%s", error.text);
}

Test(setup, flags_fill_the_options) {
    myr_setup_options options;
    myr_cli flags = {.program = "test"};
    myr_setup_add_flags(&flags, &options);
    char *good[] = {"test", "--bot-level", "Hard, rush", "--fog=off", "--units", "1e3"};
    cr_assert_eq(myr_cli_parse(&flags, MYR_COUNT_OF(good), good, &error), MYR_CLI_RUN, "%s", error.text);
    cr_assert(options.seed == 1 && options.units == 1000 && options.fog == MYR_FOG_OFF);
    cr_assert(options.bot_level_count == 2 && options.bot_levels[1] == MYR_RUSH_BOT);
    char *bad[] = {"test", "--bot-level", "hard,brutal"};
    cr_assert_eq(myr_cli_parse(&flags, MYR_COUNT_OF(bad), bad, &error), MYR_CLI_BAD);
    cr_assert(strstr(error.text, "--bot-level") && strstr(error.text, "brutal"), "%s", error.text);
}
