// Following a route tile by tile, and pulling that path taut into a waypoint.
#pragma once

#include "server/sim/pathfinding/search.h"

// A search, with what it takes to read it.
typedef struct {
    const myr_cost_grid *grid;
    const myr_search_pool *pool;
    const myr_path_search *search;
    int32_t slack; // what a straight line over rough ground may cost beyond the path
} myr_path_context;

// The first bend on the way to the end, or the end itself.
typedef struct {
    myr_point at;
    bool is_end;
    int turn;         // 1 clockwise, -1 anticlockwise, 0 where nothing is in the way
    myr_point beyond; // a point of the path well past it
} myr_bend;

// Both start at a tile that the search has reached.
myr_bend myr_path_first_bend(const myr_path_context *path, myr_point from);
// Follows the path from `goal` to the end, and finds an early point of it that can be seen from `from`.
bool myr_path_meet(const myr_path_context *path, myr_point from, int32_t own_cost, myr_point goal,
                   myr_point *meeting);

// The point that share of the way along a line.
static inline myr_point myr_point_between(myr_point from, myr_point to, double share) {
    return (myr_point){from.x + (myr_fixed)((to.x - from.x) * share),
                       from.y + (myr_fixed)((to.y - from.y) * share)};
}

// What a straight line costs, in the units of a search.
static inline int32_t myr_line_cost(myr_point from, myr_point to, double rough_share) {
    return (int32_t)(myr_distance(from, to) * (1 + rough_share) * MYR_STRAIGHT_COST / MYR_TILE);
}

// A wide group spills off a road sooner than it would queue for it.
static inline int32_t myr_slack_for(myr_fixed spread) {
    return spread / MYR_TILE * MYR_STRAIGHT_COST / 2;
}

static inline int32_t myr_cost_from(const myr_path_context *path, myr_point point) {
    return myr_path_search_exit(path->search, path->pool, myr_tile_at(point)).cost;
}
