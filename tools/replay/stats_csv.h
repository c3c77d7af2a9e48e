// The players' figures over time, as CSV.
#pragma once

#include "shared/matchfile/reader.h"

#include <stdio.h>

// One row for each player at the first and last tick, and at the first block's end in each `every` ticks.
// Goes on past damage, and then fails with the first.
bool myr_write_stats_csv(myr_matchfile *file, uint32_t every, FILE *out, myr_error *error);
