// Routes over the map, shared by all units that go to one place.
#pragma once

#include "server/sim/pathfinding/components.h"
#include "shared/base/limits.h"

typedef struct myr_routes myr_routes;

// A layer is the map as some units take it to be: for their class, with the buildings that their team has
// seen. To those who attack, the enemy's buildings are a cost and not a wall.
typedef uint16_t myr_layer_id;

static inline myr_layer_id myr_layer_for(uint32_t movement_class, uint32_t team, bool attacking) {
    return (myr_layer_id)((movement_class * MYR_MAX_PLAYERS + team) * 2 + attacking);
}

typedef enum {
    MYR_ROUTE_PENDING, // not worked out yet: head for the waypoint, and ask again soon
    MYR_ROUTE_VIA,     // drive straight to the waypoint, and ask again on the way
    MYR_ROUTE_DIRECT,  // the waypoint is the goal, or the nearest place to it that can be reached
} myr_route_status;

// What a member of a group remembers between queries, to keep its place in the column. Zero for a new
// order.
typedef struct {
    uint16_t pivot_column, pivot_row; // the corner that it is going round
    uint16_t radius_px;               // how far from it
    int8_t turn;                      // 1 clockwise, -1 anticlockwise, 0 if there is no such corner
    uint8_t file;                     // from 1 at the column's left to 255 at its right
} myr_lane;

// A group shares `destination`, which names the route. Each member has its own `goal`, its place in the
// formation, and falls back toward the destination if that place is blocked or a long way round.
typedef struct {
    myr_point from, destination, goal;
    myr_point waypoint; // the last answer, which stands while it is far and in sight; `from` for a new order
    myr_fixed spread;   // the formation's radius; 0 for one unit
    myr_lane lane;      // the last answer's
    myr_layer_id layer;
    bool in_crowd;   // so many go there that they share their answers more coarsely
    uint32_t worker; // who asks
} myr_route_query;

typedef struct {
    myr_route_status status;
    myr_point waypoint;
    myr_lane lane;
} myr_route_step;

// The first class is for land, and has a clearance of 1.
typedef struct {
    const myr_movement_class *classes;
    uint32_t class_count, worker_count;
    uint16_t teams; // a bit for each
    // A bit for each class but the first that no unit can ever have. Nothing is built for those.
    uint32_t absent_classes;
    // Likewise for those that wait for myr_routes_wake. Until then their graphs are not kept in repair.
    uint32_t dormant_classes;
} myr_routes_config;

// Without a config, it serves one worker and team 0, over land.
myr_routes *myr_routes_create(const myr_map *map, const myr_routes_config *config);
void myr_routes_destroy(myr_routes *routes);

const myr_portal_graph *myr_routes_layer(const myr_routes *routes, myr_layer_id layer);
// With every building, seen or not. It has no routes: only its grid and myr_nearest_free may be used.
const myr_portal_graph *myr_routes_ground(const myr_routes *routes);
// The same for any class with a clearance of 1.
const myr_portal_graph *myr_routes_ground_of(const myr_routes *routes, uint32_t movement_class);
// Before the first unit of a class asks anything. It changes no answer.
void myr_routes_wake(myr_routes *routes, uint32_t movement_class);

// A building, or what some teams take for one.
typedef struct {
    myr_tile_area site;
    uint32_t team;
    uint16_t teams;  // whose layers change, a bit for each
    bool on_ground;  // so does the ground itself
    bool is_neutral; // so attackers must go round it too
} myr_route_obstacle;

void myr_routes_add_obstacle(myr_routes *routes, myr_route_obstacle obstacle);
// This clears the tiles around it too, as far as any class needs room. Add the others there again.
void myr_routes_remove_obstacle(myr_routes *routes, myr_route_obstacle obstacle);

// Brings the layers' components up to date with their obstacles, which myr_routes_work does too.
void myr_routes_repair(myr_routes *routes);

// Where a unit should drive next. Safe on many threads at once; the answer does not depend on who else asks,
// or when within the tick.
myr_route_step myr_routes_query(myr_routes *routes, const myr_route_query *trip);
// Has the next work begin a route for a group, so that it is ready when its members ask.
void myr_routes_prepare(myr_routes *routes, const myr_route_query *trip);

// Once a tick, after buildings have changed and before units ask: spends a fixed budget of work on what was
// asked for and is missing. Never allocates.
void myr_routes_work(myr_routes *routes);

// A destination for a goal that moves: it is in sight of the goal, and seldom changes.
myr_point myr_routes_landmark(const myr_portal_graph *layer, myr_point from, myr_point goal);
// Whatever can change a later answer. Obstacles are added again before loading.
uint64_t myr_routes_hash(const myr_routes *routes);
void myr_routes_save(const myr_routes *routes, myr_writer *writer);
bool myr_routes_load(myr_routes *routes, myr_reader *reader, myr_error *error);
