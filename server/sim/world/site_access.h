// Getting onto and off a building's tiles without crossing a wall or another building. Safe on workers.
#pragma once

#include "server/sim/pathfinding/cost_grid.h"
#include "shared/world/site.h"

// Whether every tile between the points is free or belongs to the site. No corner is cut.
bool myr_site_way_is_open(const myr_cost_grid *grid, myr_site site, myr_point from, myr_point to);
// The free tiles that share a side with the site. Returns how many there are.
enum { MYR_MOST_TILES_BESIDE = 4 * MYR_MAX_FOOTPRINT };
uint32_t myr_tiles_beside_site(const myr_cost_grid *grid, myr_site site,
                               myr_tile tiles[MYR_MOST_TILES_BESIDE]);
// The place to stand on those that is nearest to a point. False if there is none.
bool myr_place_beside_site(const myr_cost_grid *grid, myr_site site, myr_point near, myr_point *place);
