// The real program: its command line, and its window on an X server under xdotool.
#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>

#include "shared/base/file.h"
#include "shared/base/json.h"
#include "shared/matchfile/match_folder.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

static void set_up(void) {
    myr_scratch();
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
}

TestSuite(program, .init = set_up);

static void assert_fails(myr_ran ran, int status, const char *cause) {
    cr_assert(ran.status == status && strstr(ran.err, cause), "exit %d: %s", ran.status, ran.err);
    myr_ran_free(&ran);
}

Test(program, bad_usage_and_bad_input_name_their_cause) {
    assert_fails(MYR_RUN("myriad", "--size", "1280"), 2, "--size");
    assert_fails(MYR_RUN("myriad", "--size", "8193x720"), 2, "--size");
    assert_fails(MYR_RUN("myriad", "--view", "1,2,3"), 2, "--view");
    assert_fails(MYR_RUN("myriad", "127.0.0.1", "--seat", "1", "--spectate"), 2, "--spectate");
    assert_fails(MYR_RUN("myriad", "--screenshot", "nowhere/a.png"), 2, "nowhere");
    assert_fails(MYR_RUN("myriad", "missing.myriad"), 2, "missing.myriad");
    assert_fails(MYR_RUN("myriad", "127.0.0.1:99999"), 2, "99999");
    assert_fails(MYR_RUN("myriad", "--battle", "nonesuch", "--screenshot", "a.png"), 2, "nonesuch");
    assert_fails(MYR_RUN("myriad"), 1, "no display");
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_fails(MYR_RUN("myriad"), 1, "GL");
}

static void assert_shows_tanks(json_t *figures, const char *picture) {
    cr_assert_geq(json_number_value(json_object_get(figures, "sprites")), 200);
    cr_assert_leq(json_number_value(json_object_get(figures, "draw_calls")), 16);
    json_decref(figures);
    char *bytes = myr_scratch_read(picture);
    cr_assert(strncmp(bytes, "\x89PNG", 4) == 0);
    free(bytes);
}

Test(program, a_battle_of_its_own_is_recorded_and_plays_again) {
    json_decref(MYR_RUN_JSON("myriad", "--battle", "idle", "--units", "200", "--size", "320x180",
                             "--screenshot", "live.png", "--after", "1", "--json"));
    cr_assert(myr_file_exists("live.png"));
    myr_match_list list = myr_match_folder_list(NULL);
    cr_assert(list.count == 1 && list.matches[0].complete && !list.matches[0].in_use);
    assert_shows_tanks(MYR_RUN_JSON("myriad", list.matches[0].path, "--size", "320x180", "--screenshot",
                                    "replay.png", "--after", "1", "--json"),
                       "replay.png");
    myr_match_list_free(&list);
}

static myr_process start_screen(void) {
    myr_process screen =
        MYR_START("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "480x270x24");
    const char *number = myr_process_read_line(&screen);
    cr_assert(number, "Xvfb did not start");
    setenv("DISPLAY", myr_path_format(":%s", number).text, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    return screen;
}

// Fails quietly while the window is not there yet.
#define XDOTOOL(...) forget(MYR_RUN("xdotool", "search", "--name", "^Myriad$", __VA_ARGS__, "sleep", "0.3"))

static void forget(myr_ran ran) {
    myr_ran_free(&ran);
}

static size_t tanks_near(myr_process *watcher, double x, double y) {
    myr_process_write_line(watcher, "{\"do\": \"units\"}");
    const char *line;
    while ((line = myr_process_read_line(watcher)) && strstr(line, "\"event\"")) continue;
    cr_assert(line, "the watcher has gone");
    json_t *handle = json_loads(line, 0, NULL), *unit;
    size_t index, count = 0;
    json_array_foreach(json_object_get(handle, "units"), index, unit) {
        double dx = json_number_value(json_object_get(unit, "x")) - x,
               dy = json_number_value(json_object_get(unit, "y")) - y;
        count += dx * dx + dy * dy < 400 * 400;
    }
    json_decref(handle);
    return count;
}

// Nothing outside says when the window is ready, so each gesture is made until it has had its effect.
Test(program, the_mouse_commands_tanks_before_and_after_a_resize) {
    myr_process screen = start_screen();
    myr_scratch_write(
        "four.json",
        "{\"map\": {\"width\": 20000, \"height\": 20000}, \"units\": ["
        "{\"player\": 0, \"x\": 7800, \"y\": 6500, \"count\": 4, \"columns\": 2, \"spacing\": 200},"
        "{\"player\": 1, \"x\": 19000, \"y\": 19000}]}");
    char address[32];
    myr_process server = MYR_START_SERVER(address, "--scenario", "four.json", "--wait-for", "1", "--speed",
                                          "4", "--no-record");
    myr_process watcher = MYR_START("myriad-bot", address, "--spectate", "--stdio");
    myr_process window =
        MYR_START("myriad", address, "--seat", "0", "--size", "320x180", "--view", "5000,5000,6400,3600");
    MYR_EVENTUALLY((XDOTOOL("windowmove", "0", "0", "mousemove", "120", "50", "mousedown", "1", "mousemove",
                            "250", "105", "mouseup", "1", "mousemove", "225", "75", "click", "3"),
                    tanks_near(&watcher, 9500, 6500) == 4));
    // The camera keeps its centre and its zoom, so a pixel is still 20 px.
    MYR_EVENTUALLY((XDOTOOL("windowsize", "480", "270", "mousemove", "240", "85", "click", "3"),
                    tanks_near(&watcher, 8200, 5800) == 4));
    int status = myr_process_stop(&window, SIGTERM);
    if (status) cr_assert_fail("the window exited %d: %s", status, myr_scratch_read(window.errors.text));
    myr_process_stop(&watcher, SIGTERM);
    myr_process_stop(&server, SIGTERM);
    myr_process_stop(&screen, SIGTERM);
}

static bool has_a_match(bool closed) {
    myr_match_list list = myr_match_folder_list(NULL);
    bool found = list.count == 1 && !list.matches[0].problem.text[0] && list.matches[0].complete == closed;
    myr_match_list_free(&list);
    return found;
}

Test(program, enter_starts_a_skirmish_whose_server_goes_with_a_killed_window) {
    myr_process screen = start_screen();
    myr_process window = MYR_START("myriad", "--size", "320x180");
    MYR_EVENTUALLY((XDOTOOL("windowfocus", "key", "--window", "0", "Return"), has_a_match(false)));
    myr_process_stop(&window, SIGKILL);
    MYR_EVENTUALLY(has_a_match(true));
    myr_process_stop(&screen, SIGTERM);
}
