// What would spoil a match on a map, and how fair its starts are.
#pragma once

#include "shared/defs/defs.h"
#include "shared/map/map.h"

enum { MYR_NEAREST_RESOURCES = 6 };

// By road, in tiles. INFINITY stands for no way.
typedef struct {
    double resources[MYR_NEAREST_RESOURCES]; // the nearest first
    double rivals[MYR_MAX_PLAYERS];          // by start
} myr_start_distances;

// Takes one line, which begins with the object's id or its tile.
typedef void myr_map_problem_handler(void *context, const char *problem);

// Returns how many problems it reported.
uint32_t myr_map_check(const myr_map *map, const myr_defs *defs, myr_map_problem_handler *report,
                       void *context);
myr_start_distances myr_start_distances_measure(const myr_map *map, uint32_t start);
// One line for a person.
myr_error myr_start_distances_describe(const myr_map *map, uint32_t start,
                                       const myr_start_distances *distances);

// These do the same for a server's log.
void myr_map_log_problems(const myr_map *map, const myr_defs *defs);
void myr_map_log_distances(const myr_map *map);
