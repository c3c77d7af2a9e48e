// docs/scripting.md is true.
#include <stdlib.h>
#include <string.h>

#include "tests/server/scripts/mode.h"
#include "tests/support/dialogue.h"

#define MANUAL MYR_SOURCE_DIR "/docs/scripting.md"

TestSuite(manual, .fini = arena_close);

static void extract(const char *fence, const char *path) {
    char *manual = myr_scratch_read(MANUAL), *block = strstr(manual, fence) + strlen(fence);
    *strstr(block, "```") = 0;
    myr_scratch_write(path, block);
    free(manual);
}

Test(manual, king_of_the_hill_is_won_on_points_and_verifies) {
    extract("```json\n", "hill/hill.json");
    extract("```lua\n", "hill/hill.lua");
    json_t *report = MYR_RUN_JSON("myriad-soak", "--scenario", "hill/", "--bots", "2", "--option",
                                  "points=30", "--threads", "1", "--record", "match", "--json");
    cr_assert(json_is_integer(json_object_get(report, "winner")) && myr_number_in(report, "kills") > 0);
    cr_assert_lt(myr_number_in(report, "decided_tick"), 600 * MYR_TICK_HZ);
    json_t *verified = MYR_RUN_JSON("myriad-replay", "verify", "match", "--json");
    cr_assert_str_eq(myr_text_in(verified, "hash"), myr_text_in(report, "hash"));
    json_decref(verified);
    json_decref(report);
}

Test(manual, lists_every_call) {
    run_mode("function on_start() for name in pairs(match) do match.objective{name = name} end end", 1);
    char *manual = myr_scratch_read(MANUAL);
    cr_assert_gt(arena.frame->objectives.count, 20);
    MYR_FOR_OBJECTIVES(call, &arena.frame->objectives) {
        cr_expect(strstr(manual, myr_path_format("`match.%s(", call->name).text) ||
                      strstr(manual, myr_path_format("`match.%s{", call->name).text),
                  "%s", call->name);
    }
    free(manual);
}
