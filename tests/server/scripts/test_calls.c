// What the calls and hooks do.
#include <string.h>

#include "tests/server/scripts/mode.h"

TestSuite(calls, .fini = arena_close);

Test(calls, choices_narrow) {
    run_mode(
        "function on_start()\n"
        "  local id = match.spawn{player = 0, tag = 'row', type = 'scout', x = 5000, y = 5000, count = 10, "
        "columns = 10, spacing = 1000}\n"
        "  match.objective{name = 'ring', x = 7000, y = 5000, radius = 1500}\n"
        "  assert(match.count() == 12 and match.count{player = 0} == 11 and match.count{team = 1} == 1)\n"
        "  assert(match.count{type = 'scout', box = {8000, 9000, 0, 0}} == 4 and match.count{tag = 'none'} "
        "== 0)\n"
        "  assert(match.count{objective = 'ring'} == 3 and match.count{ids = {id, id, 5}} == 1)\n"
        "  assert(match.order('move', {tag = 'row', box = {0, 0, 6000, 9000}, x = 1, y = 1}) == 2)\n"
        "  assert(match.count{idle = false} == 2 and match.count{order = 'move'} == 2 and "
        "match.count{selected = true} == 0)\n"
        "  local first, counts = match.units{tag = 'row'}[1], match.count_by_player{}\n"
        "  assert(first.id == id and first.x == 5000 and first.health == 40 and first.type == 'scout')\n"
        "  assert(counts[0] == 11 and counts[1] == 1 and not counts[2])\n"
        "end",
        1);
}

Test(calls, bad_arguments_are_named) {
    expect_failure("match.spawn{player = 0, x = 1, y = 1, cuont = 2}", "spawn: unknown key \"cuont\"");
    expect_failure("match.spawn{player = 5, x = 1, y = 1}", "no player 5");
    expect_failure("match.spawn{player = 0, x = 1e6, y = 1}", "off the map");
    expect_failure("match.spawn{player = 0, x = 0 / 0, y = 1}", "x: expected a finite");
    expect_failure("match.spawn{player = 0, type = 'tower', x = 900, y = 900, count = 2, spacing = 0}",
                   "tower at 900, 900");
    expect_failure("match.order('dance', {tag = 'a'})", "no order \"dance\"");
    expect_failure("match.order('stop', {})", "which units");
    expect_failure("match.count{region = 'moon'}", "no region \"moon\"");
    expect_failure("match.win(7)", "no team 7");
    expect_failure("match.option('speed')", "no option \"speed\"");
    expect_failure("match.objective{name = 'a', hold = true}", "need a region");
    expect_failure("match.say(('long'):rep(99))", "longer than");
    expect_failure("match.win(0) error({})", "without a text");
}

Test(calls, boats_are_spawned_on_water_and_aircraft_anywhere) {
    expect_failure("match.spawn{player = 0, type = 'warship', x = 900, y = 900}", "where a warship can be");
    myr_scratch_write("pond.map", "type octile\nheight 2\nwidth 9\nmap\n..@..WWWW\n..@..WWWW\n");
    myr_scratch_write("pond.lua",
                      "function on_tick() if match.count{tag = 'boat'} > 0 then return end\n"
                      "  match.spawn{player = 0, tag = 'boat', type = 'warship', x = 900, y = 256}\n"
                      "  match.spawn{player = 0, tag = 'flyer', type = 'fighter', x = 640, y = 256}\n"
                      "end");
    arena_open_file("'map': 'pond.map', 'script': 'pond.lua', 'units': [{'player': 0, 'x': 100, 'y': 100}]");
    arena_run(60);
    expect_no_failure();
    cr_assert_geq(arena.frame->units.x[arena_row("boat")], 5 * MYR_TILE);
    cr_assert_eq(arena.frame->units.x[arena_row("flyer")], 640 * MYR_PX);
}

Test(calls, deaths_and_finished_buildings_are_told) {
    run_mode("function on_start()\n"
             "  match.spawn{player = 0, tag = 'maker', type = 'builder', x = 3000, y = 3000}\n"
             "  match.order('build', {tag = 'maker', type = 'tower', x = 3600, y = 3000})\n"
             "end\n"
             "function on_built(tower)\n"
             "  assert(tower.type == 'tower' and match.resources(0) == 450)\n"
             "  match.spawn{player = 1, tag = 'prey', type = 'scout', x = tower.x + 1500, y = tower.y}\n"
             "end\n"
             "function on_death(unit)\n"
             "  assert(unit.tag == 'prey' and unit.player == 1)\n"
             "  match.add_resources(0, 50); match.win(0)\n"
             "end",
             900);
    cr_assert(arena.frame->outcome.decided && arena.frame->outcome.winning_team == 0);
    cr_assert_eq(arena.frame->players[0].resources, 500 * MYR_RESOURCE);
}

Test(calls, a_transfer_keeps_place_health_and_tag) {
    run_mode("function on_start()\n"
             "  match.spawn{player = 0, tag = 'prize', type = 'factory', x = 9000, y = 9000}\n"
             "  match.spawn{player = 1, x = 10200, y = 9000, angle = 180}\n"
             "end\n"
             "function on_tick(tick)\n"
             "  if tick ~= 100 then return end\n"
             "  local before = match.units{tag = 'prize'}[1]\n"
             "  assert(match.transfer({tag = 'prize'}, 1) == 1)\n"
             "  local after = match.units{tag = 'prize'}[1]\n"
             "  assert(after.player == 1 and after.x == before.x and after.health == before.health and "
             "after.health < 2500)\n"
             "  match.order('produce', {tag = 'prize', type = 'scout'})\n"
             "end",
             400);
    cr_assert_eq(arena_count(1, "scout"), 10);
}

Test(calls, reinforcements_go_where_their_holder_points) {
    run_mode("function on_start() match.objective{name = 'camp', x = 4000, y = 4000, holder = 0, reinforces "
             "= true} end\n"
             "function on_second(second)\n"
             "  if second == 1 then match.reinforce{objective = 'camp', type = 'scout', count = 9} end\n"
             "  if match.count{box = {8000, 3000, 10000, 5000}} == 9 and match.rally('camp') == 9000 then "
             "match.win(0) end\n"
             "end",
             1);
    arena_order((myr_order){.player = 0, .verb = MYR_SET_OBJECTIVE_RALLY, .point = arena_px(9000, 4000)});
    arena_order((myr_order){.player = 1, .verb = MYR_SET_OBJECTIVE_RALLY, .point = arena_px(100, 9000)});
    myr_objectives seen = arena.frame->objectives;
    myr_objectives_hide(&seen, 1, arena.frame->players);
    cr_assert(arena.frame->objectives.list[0].has_rally && !seen.list[0].has_rally && !seen.list[0].rally.x);
    arena_run_until_decided(900);
    cr_assert(arena.frame->outcome.decided);
}

static void expect_outcome(const char *keys, const char *script, int team, uint32_t tick) {
    open_mode(keys, script);
    arena_run(1);
    arena_reload();
    arena_run_until_decided(200);
    expect_no_failure();
    myr_outcome outcome = arena.frame->outcome;
    cr_expect(outcome.winning_team == team && outcome.tick == tick, "%s: team %d at tick %u", script,
              outcome.winning_team, outcome.tick);
}

Test(calls, a_match_is_decided_in_several_ways) {
    expect_outcome("'time_limit': 2,", "function on_start() match.score(1, 3) end", 1, 60);
    expect_outcome("'time_limit': 2,", "function on_start() match.score(0, 3) match.score(1, 3) end", -1, 60);
    expect_outcome("'time_limit': 1,",
                   "function on_time_up() if state.again then match.win(0) end state.again = true "
                   "match.time_limit(1) end",
                   0, 59);
    expect_outcome(
        "", "function on_start() match.score_goal(9) end function on_tick(tick) match.score(1, tick) end", 1,
        10);
    expect_outcome("", "function on_tick(tick) if tick == 5 then match.destroy{tag = 'a'} end end", 1, 7);
    expect_outcome(
        "",
        "function on_start() match.usual_victory(false) match.timer('t', 2) end\n"
        "function on_tick() match.destroy{tag = 'a'} if match.timer('t') == 0 then match.defeat(1) end end",
        0, 62);
    expect_outcome("'seats': [{'player': 2, 'role': 'script'}],",
                   "function on_tick(tick) match.destroy{} if tick == 0 then match.spawn{player = 0, x = 1, "
                   "y = 1} end end",
                   2, 3);
}

Test(calls, neutral_units_are_left_alone_and_driven_round) {
    open_mode("'seats': [{'player': 2, 'role': 'neutral'}, {'player': 0, 'resources': 7}],",
              "function on_start()\n"
              "  assert(match.resources(0) == 7 and match.resources(1) == 600)\n"
              "  match.spawn{player = 2, tag = 'town', type = 'tower', x = 3072, y = 256, count = 6, columns "
              "= 1, spacing = 512}\n"
              "  match.order('attack-move', {tag = 'a', x = 6000, y = 500})\n"
              "end");
    arena_run(1300);
    expect_no_failure();
    cr_assert(myr_sim_totals(arena.sim).shots == 0 && !arena.frame->outcome.decided);
    cr_assert_gt(arena.frame->units.x[arena_row("a")], 5500 * MYR_PX);
}

Test(calls, a_scenario_order_finds_spawned_units) {
    open_mode("'orders': [{'tick': 9, 'tag': 'a', 'do': 'move', 'x': 5000, 'y': 5000}],",
              "function on_tick(tick)\n"
              "  if tick == 3 then match.spawn{player = 0, tag = 'a', x = 900, y = 900} end\n"
              "  assert(match.count{order = 'move'} == (tick < 9 and 0 or 2))\n"
              "end");
    arena_run(12);
    expect_no_failure();
}

Test(calls, a_folder_brings_its_map_kinds_and_options) {
    myr_scratch_write("mine/mine.json",
                      "{\"script\": \"a.lua\", \"defs\": \"a.json\", \"map\": \"a.tmx\", \"players\": "
                      "{\"min\": 1, \"max\": 4},"
                      "\"sizes\": [10, 50], \"options\": [{\"name\": \"pace\", \"choices\": [1, 2.5]}, "
                      "{\"name\": \"foe\", \"choices\": [\"x\", \"y\"], \"default\": \"Y\"}]}");
    myr_scratch_write("mine/a.json", "{\"units\": {\"ogre\": {\"like\": \"tank\"}}}");
    myr_scratch_write(
        "mine/a.tmx",
        "<map orientation='orthogonal' width='40' height='40' tilewidth='1' tileheight='1'><objectgroup>"
        "<object type='region' name='round' x='0' y='0' width='20' height='20'><ellipse/></object>"
        "<object class='Region' name='wedge' x='0' y='0'><polygon points='0,0 20,0 0,20'/></object>"
        "<object type='region' x='1' y='1'/></objectgroup></map>");
    myr_scratch_write(
        "mine/a.lua",
        "function on_start()\n"
        "  assert(match.option('pace') == 2.5 and match.option('foe') == 'y' and match.size() == 20)\n"
        "  assert(#match.players() == 3 and #match.regions() == 2 and match.regions()[1].x == 2560)\n"
        "  for _, at in ipairs{100, 2000, 3000} do match.spawn{player = 2, type = 'ogre', x = at, y = at} "
        "end\n"
        "  assert(match.count{region = 'round', box = {1000, 0, 9000, 9000}} == 2 and match.count{region = "
        "'round'} == 2)\n"
        "  assert(match.count{region = 'wedge', box = {0, 0, 2500, 9000}} == 2 and match.count{region = "
        "'wedge'} == 2)\n"
        "end");
    myr_setup_options options = {
        .scenario = "mine", .bots = 3, .units = 20, .choices = {1, {{"Pace", "2.5"}}}};
    arena_open(options, NULL);
    expect_no_failure();
    cr_assert_eq(arena_count(2, "ogre"), 3);

    myr_error error;
    options.choices.list[0].choice[0] = '3';
    cr_assert(!myr_setup_load(&options, &error) && strstr(error.text, "not one of 1, 2.5"), "%s", error.text);
    cr_assert(!myr_setup_load(&(myr_setup_options){.scenario = "mine", .units = 51}, &error) &&
              strstr(error.text, "--units"));
    cr_assert(!myr_setup_load(&(myr_setup_options){.scenario = "mine", .players = 5}, &error) &&
              strstr(error.text, "1 to 4"));
}
