// What a script cannot do, and what is made the same for it everywhere.
#include <math.h>
#include <string.h>

#include "tests/server/scripts/mode.h"

TestSuite(sandbox, .fini = arena_close);

Test(sandbox, nothing_leads_outside) {
    static const char *const missing[] = {
        "io.open",         "os.exit",        "load",         "require",      "dofile",
        "debug.sethook",   "collectgarbage", "setmetatable", "getmetatable", "rawset",
        "coroutine.wrap",  "string.dump",    "(''):gsub",    "(''):match",   "xpcall",
        "math.randomseed", "package.loadlib"};
    for (size_t i = 0; i < MYR_COUNT_OF(missing); i++)
        expect_failure(myr_path_format("%s()", missing[i]).text, "nil value");
    expect_failure("string.format('%-5p', 'x')", "%p");
}

Test(sandbox, time_is_bounded) {
    static const char *const endless[] = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "pcall(function() while true do end end) match.win(0)",
        "string.rep('', 1e18)",
        "table.move({}, 1, 1e18, 2)",
        "table.concat({}, '', 1, 1e18)",
        "local t = {} for i = 62, 0, -1 do t[1 << i] = 1 end table.insert(t, 1, 1) while true do end",
        "table.sort({1, 2}, function() while true do end end)",
        "while true do match.count{} end",
        "local s = ('a'):rep(60000) while true do s:find(s:sub(30000) .. 'b', 1, true) end"};
    for (size_t i = 0; i < MYR_COUNT_OF(endless); i++) expect_failure(endless[i], "steps");
    expect_failure("string.find(('a'):rep(60), ('a*'):rep(30) .. 'b')", "patterns");
}

Test(sandbox, slow_steps_meet_the_clock) {
    expect_failure("local a, b = ('\\0'):rep(60000), ('\\0'):rep(60001) while a < b do end", "seconds");
}

Test(sandbox, memory_is_bounded) {
    expect_failure("local s = 'x' while true do s = s .. s end", "text of more than");
    expect_failure("local s = ('x'):rep(60000) while true do pcall(function() return s .. 'y' end) end",
                   "memory");
    expect_failure("local function f() return 1 + f() end f()", "");
    expect_failure("for i = 1, 9 do state[i] = ('x'):rep(60000) end", "state is larger");
    expect_failure("local t = state for _ = 1, 40 do t.t = {} t = t.t end", "too deep");
    expect_failure("for i = 1, 2000 do match.spawn{player = 0, x = 9, y = 9, tag = 't' .. i} end", "tag");
    expect_failure("match.spawn{player = 0, x = 9, y = 9, count = 20000, spacing = 100}", "unit_room");
    expect_failure("for i = 1, 200 do match.objective{name = 'o' .. i} end", "at most");
    expect_failure("for _ = 1, 200 do match.say('!') end", "at most");
}

Test(sandbox, what_would_not_be_saved_is_refused_by_name) {
    expect_failure("waves = 1", "\"waves\" is outside state");
    expect_failure("up = up + 1", "\"up\"");
    expect_failure("list[2] = 1", "\"list[2]\"");
    expect_failure("list[1] = nil", "\"list[1]\"");
    expect_failure("on_tick = print", "\"on_tick\"");
    expect_failure("math.pi = 3", "\"math.pi\"");
    expect_failure("state.a = {b = {print}}", "state.a.b[1] cannot be saved");
    expect_failure("state[{}] = 1", "as a key");
    expect_failure("state.x = 0 / 0", "state.x");
    expect_failure("state = nil", "must be a table");
}

Test(sandbox, a_script_that_does_not_load_is_bad_input) {
    static const char *const cases[][2] = {{"\n\nif then", "mode.lua:3:"},
                                           {"\x1bLua", "binary"},
                                           {"\nmath.random()", "mode.lua:2:"},
                                           {"while true do end", "steps"},
                                           {"on_tick = 3", "must be a function"}};
    myr_scratch_write("mode.json",
                      "{\"script\": \"mode.lua\", \"map\": \"duel\", \"seats\": [{\"player\": 0}]}");
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        myr_error error;
        myr_scratch_write("mode.lua", cases[i][0]);
        cr_assert_null(myr_setup_load(&(myr_setup_options){.scenario = "mode.json"}, &error));
        cr_expect(strstr(error.text, cases[i][1]), "%s", error.text);
    }
}

Test(sandbox, order_and_text_are_the_same_everywhere) {
    run_mode(
        "\xef\xbb\xbf"
        "function on_start()\r\n"
        "  local t, seen = {b = 1, a = 1, [2] = 1, [-1.5] = 1, [true] = 1, ab = 1}, ''\n"
        "  for key in pairs(t) do seen = seen .. tostring(key) .. ' '; t.b = nil end\n"
        "  assert(seen == '-1.5 2 a ab true ', seen)\n"
        "  assert(next(t) == -1.5 and next(t, 'a') == 'ab' and next(t, true) == nil and next({}) == nil)\n"
        "  assert(tostring(t) == 'table' and ('%s'):format(print) == 'function')\n"
        "  local list = {}\n"
        "  for i = 1, 300 do list[i] = {key = math.random(5), place = i} end\n"
        "  table.sort(list, function(a, b) return a.key < b.key end)\n"
        "  for i = 2, 300 do\n"
        "    local a, b = list[i - 1], list[i]\n"
        "    assert(a.key < b.key or (a.key == b.key and a.place < b.place))\n"
        "  end\n"
        "  assert(-2^2 == -4 and 2^3^2 == 512 and 2^-1 == 0.5 and '3'^2 == 9 and 16^0.5 == 4 and #'^' == 1) "
        "-- ^\n"
        "  assert(#[[^]] == 1 and #'\\'^' == 2 and math.log(1000, 10) == 3 and not pcall(function() return "
        "{} ^ 2 end))\n"
        "  assert(select(2, pcall(error, 'caught', 0)) == 'caught')\n"
        "end",
        1);
}

Test(sandbox, our_maths_agrees_with_the_c_library) {
    myr_writer script = {0};
    myr_write_plain(&script, "local function near(a, b) assert(math.abs(a - b) <= 1e-12 * (1 + math.abs(b)), "
                             "a .. ' ' .. b) end\nfunction on_start()\n");
    for (int i = -40; i <= 40; i++) {
        double x = i * 0.37 + 0.011, share = i / 40.0, size = fabs(x);
        myr_write_format(&script,
                         "local x, s = %a, %a near(math.sin(x), %a) near(math.cos(x), %a) near(math.tan(x), "
                         "%a) near(math.exp(x), %a)\n",
                         x, share, sin(x), cos(x), tan(x), exp(x));
        myr_write_format(&script,
                         "near(math.atan(s, x), %a) near(math.asin(s), %a) near(math.acos(s), %a) "
                         "near(math.log(%a), %a) near((%a) ^ s, %a)\n",
                         atan2(share, x), asin(share), acos(share), size, log(size), size, pow(size, share));
    }
    myr_write_bytes(&script, "end", sizeof "end");
    run_mode((const char *)script.data, 1);
    myr_writer_free(&script);
}

// Its tables have holes, whose length Lua takes from their layout, and are shared and circular.
static const char churn[] =
    "local own = state\n"
    "state.holes, state.sum = {}, 0\n"
    "function on_start() state.ring = {}; state.ring.next = state.ring; state.also = state.holes end\n"
    "function on_death(unit) own.sum = own.sum + unit.id % 7 + unit.x end\n"
    "function on_tick(tick)\n"
    "  assert(state.ring.next == state.ring and state.also == state.holes)\n"
    "  for _ = 1, 9 do state.holes[math.random(40)] = math.random() < 0.6 and tick / 3 or nil end\n"
    "  state.sum = state.sum + #state.holes\n"
    "  local player, tag, x = math.random(0, 1), 't' .. math.random(6), 8000 + math.random(3000)\n"
    "  local action = math.random(9)\n"
    "  if action <= 3 then match.spawn{player = player, tag = tag, x = x, y = 9000, count = 6, spacing = 0, "
    "rally = {9500, 9000}} end\n"
    "  if action == 4 then pcall(match.spawn, {player = player, tag = tag, type = 'tower', x = x, y = 8000 + "
    "math.random(3000)}) end\n"
    "  if action == 5 then match.transfer({tag = tag, box = {x, 0, x + 500, 19000}}, player) end\n"
    "  if action == 6 then match.remove{tag = tag, box = {x, 0, x + 300, 19000}} end\n"
    "  if action == 7 then match.order('attack', {player = player, target = tag}) end\n"
    "  if action == 8 then match.order('patrol', {tag = tag, x = x, y = 10000, queue = true}) end\n"
    "  for _, unit in ipairs(match.units{tag = tag}) do state.sum = state.sum * 0.5 + unit.health end\n"
    "end";

Test(sandbox, threads_and_resumes_change_nothing) {
    static const char keys[] = "'fog': true, 'orders': [{'tick': 90, 'tag': 'a', 'do': 'stop'}],";
    myr_workers *workers = myr_workers_create(3);
    for (arena.file_seed = 1; arena.file_seed <= 3; arena.file_seed++) {
        open_mode(keys, churn);
        myr_sim *unbroken =
            myr_sim_create(arena.scenario, &(myr_sim_config){.workers = workers, .disable_simd = true});
        for (int tick = 0; tick < 240; tick++) {
            if (tick % 23 == 0) arena_reload();
            arena_run(1);
            myr_sim_tick(unbroken, NULL, 0, NULL);
            cr_assert_eq(myr_sim_hash(arena.sim), myr_sim_hash(unbroken), "tick %d", tick);
        }
        expect_no_failure();
        cr_assert_gt(myr_sim_totals(unbroken).kills, 0);
        myr_sim_destroy(unbroken);
    }
    myr_workers_destroy(workers);
}
