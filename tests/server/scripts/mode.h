// A script for a test to run, in tests/server/arena. Players 0 and 1 each have a tank in a corner, tagged "a"
// and "b".
#pragma once

#include "tests/server/arena/arena.h"
#include "tests/support/scratch.h"

// `keys` go into the scenario file, and end with a comma unless they are empty.
void open_mode(const char *keys, const char *script);
// The script checks itself with `assert`, and must not fail in so many ticks.
void run_mode(const char *script, uint32_t ticks);
void expect_no_failure(void);
// The body is line 2 of on_tick. The failure must name that line, and hold the words.
void expect_failure(const char *body, const char *words);
