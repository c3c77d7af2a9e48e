// Shortest ways all touch the same corner. Lanes spread a group over the room that there is beside it.
#pragma once

#include "server/sim/pathfinding/routes.h"
#include "server/sim/pathfinding/string_pulling.h"

// A bend, with the room beside it. It is the same for all who come from one tile.
typedef struct {
    myr_point at;
    int32_t cost;                 // from there to the root
    int16_t outward_x, outward_y; // toward the outside of the bend, with a length of INT16_MAX
    uint16_t room_px;
    int8_t turn; // as in myr_bend
    bool is_end;
} myr_corner;

myr_corner myr_corner_at(const myr_path_context *path, myr_point from, const myr_bend *bend,
                         myr_fixed widest_spread);

// A member of a crowd tests its way only this far, and gets no waypoint beyond that.
#define MYR_HORIZON (16 * MYR_TILE)

static inline myr_point myr_within_horizon(const myr_route_query *trip, myr_point from, myr_point to) {
    if (!trip->in_crowd || myr_distance_squared(from, to) <= (int64_t)MYR_HORIZON * MYR_HORIZON) return to;
    return myr_point_between(from, to, (double)MYR_HORIZON / myr_distance(from, to));
}

// Each moves a waypoint into the unit's lane, and updates that lane.

// For the first corner of its path. Any point but that corner's own has been found to be in sight.
myr_point myr_lane_at_corner(const myr_path_context *path, const myr_route_query *trip, myr_corner corner,
                             myr_lane *lane);
// For a point that has come into sight: false unless going straight there would cut the last corner.
bool myr_lane_round_pivot(const myr_cost_grid *grid, const myr_route_query *trip, myr_point *waypoint,
                          myr_lane *lane);
