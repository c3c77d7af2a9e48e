// Scripted matches in files and in programs.
#include <stdlib.h>
#include <string.h>

#include "shared/base/json.h"
#include "shared/matchfile/playback.h"
#include "tests/server/scripts/mode.h"
#include "tests/support/dialogue.h"

TestSuite(files, .fini = arena_close);

static const char story[] =
    "function on_start() match.say('Welcome') match.objective{name = 'Gate', text = 'Open it', x = 900, y = "
    "900} end\n"
    "function on_tick(tick)\n"
    "  if tick == 40 then match.spawn{player = 1, tag = 'late', x = 9000, y = 9000} match.score(1, 5) end\n"
    "  if tick == 50 then match.transfer({tag = 'late'}, 0) match.objective{name = 'Gate', done = true} end\n"
    "  if tick == 70 then error('the end') end\n"
    "end";

Test(files, a_failure_leaves_a_whole_file_with_objectives_and_tags) {
    open_mode("", story);
    myr_ran ran = MYR_RUN("myriad-soak", "--scenario", ARENA_FILE, "--ticks", "200", "--record", "match");
    cr_assert(ran.status == 1 && strstr(ran.err, "mode.lua:5: the end"), "%s", ran.err);
    myr_ran_free(&ran);
    json_t *info = MYR_RUN_JSON("myriad-replay", "info", "match", "--json");
    cr_assert(myr_matches(info, "{'ticks': 71, 'complete': true, 'decided': false}"));
    json_decref(info);
    json_decref(MYR_RUN_JSON("myriad-replay", "verify", "match", "--json"));
    ran = MYR_RUN("myriad-replay", "dump", "match", "--tick", "55");
    const char *late = strstr(ran.out, "\"late\"");
    cr_assert(late && !strstr(late + 1, "\"late\""), "%s", ran.out);
    myr_ran_free(&ran);

    myr_error error;
    myr_playback *playback = myr_playback_open("match", &error);
    cr_assert(myr_playback_seek(playback, 65, &error));
    cr_assert(playback->objectives.list[0].done && playback->objectives.scores.of_team[1] == 5);
    cr_assert(myr_playback_seek(playback, 10, &error));
    cr_assert(!playback->objectives.list[0].done &&
              strcmp(playback->objectives.list[0].text, "Open it") == 0);
    myr_playback_close(playback);
}

Test(files, a_program_is_told_of_objectives_and_points_reinforcements) {
    open_mode("'time_limit': 60,", "function on_start()\n"
                                   "  match.objective{name = 'Camp', x = 900, y = 900, holder = 0, "
                                   "reinforces = true} match.score(1, -4)\n"
                                   "  match.objective{name = 'Secret', player = 1}\n"
                                   "end");
    myr_process soak = MYR_START("myriad-soak", "--stdio", "--scenario", ARENA_FILE);
    myr_ask(&soak, "{'do':'set-objective-rally','objective':0,'x':5000,'y':6000}");
    myr_ask(&soak, "{'do':'wait'}");
    const json_t *answer = myr_ask(&soak, "{'do':'objectives'}");
    cr_assert(myr_matches(
        answer,
        "{'scores': [{'team': 1, 'score': -4}], 'timers': [{'name': 'Time left', 'end_tick': 1800}]}"));
    cr_assert_eq(json_array_size(myr_list_in(answer, "objectives")), 1);
    myr_first_matching(myr_list_in(answer, "objectives"),
                       "{'name': 'Camp', 'holder': 0, 'rally': [5000, 6000]}");
    answer = myr_ask(&soak, "{'do':'objectives','as':1}");
    cr_assert_eq(json_array_size(myr_list_in(answer, "objectives")), 2);
    cr_assert_null(json_object_get(json_array_get(myr_list_in(answer, "objectives"), 0), "rally"));
    myr_end_dialogue(&soak);
}

// Clients and the picture see units come and go between their samples, and within one tick.
Test(files, units_that_come_and_go_at_once_are_recorded_and_streamed) {
    myr_scratch_write("mode.lua",
                      "function on_start() match.spawn{player = 0, x = 900, y = 9000, count = match.size(), "
                      "columns = 90, spacing = 180} end\n"
                      "function on_tick(tick)\n"
                      "  for _, call in ipairs{match.remove, match.destroy, match.count} do\n"
                      "    match.spawn{player = 1, tag = 'brief', x = 9000, y = 2000, count = 2}\n"
                      "    if math.random(3) == 1 then match.transfer({tag = 'brief'}, 0) end\n"
                      "    if math.random(2) == 1 then call{tag = 'brief'} end\n"
                      "  end\n"
                      "end");
    myr_scratch_write("sized.json", "{\"script\": \"mode.lua\", \"map\": {\"width\": 20000, \"height\": "
                                    "30000}, \"sizes\": [1, 6000], \"unit_room\": 7000,"
                                    "\"seats\": [{\"player\": 0}, {\"player\": 1}]}");
    for (const char *const *size = MYR_NAMES("1", "6000"); *size; size++) {
        json_decref(MYR_RUN_JSON("myriad-soak", "--scenario", "sized.json", "--units", *size, "--ticks", "50",
                                 "--clients", "1", "--record", *size, "--json"));
        json_decref(MYR_RUN_JSON("myriad-replay", "verify", *size, "--json"));
    }
}
