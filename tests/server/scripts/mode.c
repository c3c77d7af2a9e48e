#include "tests/server/scripts/mode.h"

#include <string.h>

void open_mode(const char *keys, const char *script) {
    myr_scratch_write("mode.lua", script);
    arena_open_file(
        "%s 'script': 'mode.lua', 'map': {'width': 20000, 'height': 20000}, 'unit_room': 5000, 'units': ["
        "{'player': 0, 'tag': 'a', 'x': 500, 'y': 500}, {'player': 1, 'tag': 'b', 'x': 19500, 'y': 19500}]",
        keys);
}

void expect_no_failure(void) {
    cr_assert_not(arena.frame->script_failed, "%s", myr_sim_script_failure(arena.sim));
}

void run_mode(const char *script, uint32_t ticks) {
    open_mode("", script);
    arena_run(ticks);
    expect_no_failure();
}

void expect_failure(const char *body, const char *words) {
    open_mode("", myr_path_format("local up, list = 0, {1}; function on_tick()\n%s end", body).text);
    arena_run(2);
    const char *failure = myr_sim_script_failure(arena.sim);
    cr_expect(arena.frame->script_failed && !arena.frame->outcome.decided &&
                  strstr(failure, "mode.lua:2: ") && strstr(failure, words),
              "%s: \"%s\"", body, failure);
    arena_reload();
    cr_expect(arena.frame->script_failed);
}
