// `myriad-replay diff`: the first tick at which two files' recorded units differ. It never simulates, so it
// also compares matches that were played under other rules.
#pragma once

#include "shared/matchfile/playback.h"

#include <jansson.h>

// NULL if they are the same as far as they can be read, but a gap or damage hides some ticks.
json_t *myr_diff_matches(myr_playback *a, myr_playback *b, myr_error *error);
void myr_match_difference_print(const json_t *found);
