// Routes over the map, shared by all units that go to one place.
#pragma once

#include "shared/map/map.h"

typedef struct myr_routes myr_routes;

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
} myr_route_query;

typedef struct {
    myr_route_status status;
    myr_point waypoint;
    myr_lane lane;
} myr_route_step;

// A crowd's first query is answered PENDING, and its members should take turns to ask again. Otherwise
// one order would make one long tick.
#define MYR_CROWD_SPREAD (4 * MYR_TILE)

// One byte for each tile: its terrain, and what buildings and neighbours add to that.
enum {
    MYR_GROUND_TERRAIN = 3,          // myr_terrain
    MYR_GROUND_BLOCKED = 1 << 2,     // water, a wall or a building
    MYR_GROUND_BY_BLOCKED = 1 << 3,  // one of its eight neighbours on the map is blocked
    MYR_GROUND_FLAGS = (1 << 4) - 1, // the bits above are for routes alone
};

myr_routes *myr_routes_create(const myr_map *map);
void myr_routes_destroy(myr_routes *routes);

// Row by row, and readable three bytes past the end. NULL for as long as all is open.
const uint8_t *myr_routes_ground(const myr_routes *routes);
// Of the tile at a point on the map.
uint8_t myr_routes_ground_at(const myr_routes *routes, myr_point point);
// A square building, by its top left tile, appears or goes.
void myr_routes_set_building(myr_routes *routes, uint32_t column, uint32_t row, uint32_t side, bool standing);

// Where a unit should drive next. Safe on many threads at once; the answer does not depend on who else asks,
// or when within the tick.
myr_route_step myr_routes_query(myr_routes *routes, const myr_route_query *trip);
// Once a tick, after buildings have changed and before units ask: spends a fixed budget of work on what was
// asked for and is missing. Never allocates.
void myr_routes_work(myr_routes *routes);

// A destination for a goal that moves: it is in sight of the goal, and seldom changes.
myr_point myr_routes_landmark(const myr_routes *routes, myr_point from, myr_point goal);
// Whether a unit can drive straight from one point to the other.
bool myr_routes_line_is_clear(const myr_routes *routes, myr_point from, myr_point to);
// Whether the widest unit can stand at the point, clear of every wall.
bool myr_routes_has_room(const myr_routes *routes, myr_point point);
// The point itself if a unit can stand there, else the nearest one where it can.
myr_point myr_routes_nearest_free(const myr_routes *routes, myr_point point);

// Whatever can change a later answer. Buildings are set again before loading.
uint64_t myr_routes_hash(const myr_routes *routes);
void myr_routes_save(const myr_routes *routes, myr_writer *writer);
bool myr_routes_load(myr_routes *routes, myr_reader *reader, myr_error *error);
