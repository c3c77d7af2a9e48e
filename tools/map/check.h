// The report of `myriad-map check`.
#pragma once

#include "shared/base/json.h"
#include "shared/map/map.h"

// {"problems": [TEXT], "starts": [{"resources": [TILES], "rivals": [TILES], "text": TEXT}]}, with null for no
// way. NULL if the definitions cannot be read.
json_t *myr_check_report(const myr_map *map, const char *defs_path, myr_error *error);
// The same for a person. Releases the report.
bool myr_check_print(json_t *report);
