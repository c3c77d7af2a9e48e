// Reading maps that a test has written.
#pragma once

#include "shared/map/load.h"

// Text that lives until the next call.
const char *text_of(const char *format, ...) MYR_PRINTF(1, 2);
myr_map *read_map(const char *text);
// The rows, joined by '/', in the letters ".r~#". Destroys the map.
void expect_tiles(myr_map *map, const char *rows);
// The one line must name the file and hold `cause`.
void expect_refusal(const char *text, const char *cause);
