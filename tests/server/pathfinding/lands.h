// Maps to drive over, and a slow, plain search to compare routes with.
#pragma once

#include "server/setup/generator/drive.h"
#include "shared/base/random.h"

typedef enum { LAND_SPECKLED, LAND_BLOCKS, LAND_ROOMS, LAND_MAZE, LAND_MARSH, LAND_KINDS } land_kind;

// The corners are inside, and may lie off the map.
void fill(myr_map *map, int32_t left, int32_t top, int32_t right, int32_t bottom, myr_terrain terrain);
myr_map *random_land(land_kind kind, myr_rng *rng);
myr_point random_free_point(const myr_map *map, myr_rng *rng);

// The least cost in tiles from every tile to the goal, with eight neighbours; INFINITY where there is no way.
double *optimal_costs(const myr_map *map, myr_point goal);
size_t tile_index(const myr_map *map, myr_point point);

myr_route_query trip_alone(myr_point from, myr_point goal);
// Works and asks until there is an answer.
myr_route_step await_step(myr_routes *routes, myr_route_query trip);

// A square building of team 0, by its top left tile, appears or goes.
void set_building(myr_routes *routes, uint32_t column, uint32_t row, uint32_t side, bool standing);
const myr_cost_grid *grid_of(const myr_routes *routes);
