// Shortest ways all touch the same corner. Lanes spread a group over the room that there is beside it.
#pragma once

#include "server/sim/pathfinding/string_pulling.h"

// Each moves a waypoint into the unit's lane, and updates that lane.

// For the first bend of its path.
myr_point myr_lane_at_bend(const myr_path_context *path, const myr_route_query *trip, const myr_bend *bend,
                           myr_lane *lane);
// For a point that has come into sight: false unless going straight there would cut the last corner.
bool myr_lane_round_pivot(const myr_cost_grid *grid, const myr_route_query *trip, myr_point *waypoint,
                          myr_lane *lane);
