// What blocked tiles do to hulls.
#pragma once

#include "server/sim/pathfinding/routes.h"

// Where a unit that wants to step from one point on a free tile to another, less than a tile away, ends up.
myr_point myr_slide_along_walls(const myr_portal_graph *ground, myr_point from, myr_point to,
                                myr_fixed radius);

// The sectors of a contact word that would take the unit into a wall, or an edge of the map, that it touches.
#define MYR_WALL_TOUCH (16 * MYR_PX)
uint32_t myr_sectors_into_walls(const myr_portal_graph *ground, myr_point at, myr_angle bearing);
