// Moving AI scenario files: trips over a map, each with its optimal length.
#pragma once

#include "shared/map/map.h"

typedef struct {
    uint32_t rows, solved, most_waited_ticks;
    double ratio_mean, ratio_max; // over the solved rows
} myr_scen_report;

// Drives every trip. Cuts up `text`, which myr_text_normalise has seen. An error names the line.
bool myr_scen_run(const myr_map *map, char *text, myr_scen_report *report, myr_error *error);
