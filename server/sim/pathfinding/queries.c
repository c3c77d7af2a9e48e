// What units ask. All of it only reads, but for the requests and a route's time of use.
#include "server/sim/pathfinding/routes.h"

#include "server/sim/pathfinding/components.h"
#include "server/sim/pathfinding/lanes.h"
#include "server/sim/pathfinding/route_table.h"

enum {
    STANDING_MARGIN = 112 * MYR_PX,      // the widest unit fits this far from a wall
    SHORT_HOP = 6 * MYR_TILE,            // not worth going round rough ground for
    FAR_WAYPOINT = 6 * MYR_TILE,         // stands without a second look at the route
    SETTLING_TICKS = 64,                 // in which every unit of a route has asked, and so left an older one
    SLOT_DETOUR = 8 * MYR_STRAIGHT_COST, // how far round, beyond twice its distance, a place is worth it
    APPROACH = 16 * MYR_STRAIGHT_COST,
    LANDMARK_TILES = 8,
    PLACE_TRIES = 5,
};

static bool is_beyond(myr_point a, myr_point b, myr_fixed distance) {
    return myr_distance_squared(a, b) > (int64_t)distance * distance;
}

static bool same_point(myr_point a, myr_point b) {
    return a.x == b.x && a.y == b.y;
}

static myr_point standing_place(const myr_cost_grid *grid, myr_point point) {
    return myr_cost_grid_keep_clear(grid, myr_cost_grid_clamp(grid, point), STANDING_MARGIN);
}

static myr_point standing_place_in(const myr_cost_grid *grid, myr_tile tile, myr_point near) {
    myr_point low = {tile.x * MYR_TILE, tile.y * MYR_TILE};
    return standing_place(grid, (myr_point){MYR_CLAMP(near.x, low.x, low.x + MYR_TILE - 1),
                                            MYR_CLAMP(near.y, low.y, low.y + MYR_TILE - 1)});
}

bool myr_routes_line_is_clear(const myr_routes *routes, myr_point from, myr_point to) {
    const myr_cost_grid *grid = &routes->graph.grid;
    return !grid->obstacle_count ||
           !myr_cost_grid_line(grid, myr_cost_grid_line_end(grid, from), myr_cost_grid_line_end(grid, to))
                .blocked;
}

bool myr_routes_has_room(const myr_routes *routes, myr_point point) {
    const myr_cost_grid *grid = &routes->graph.grid;
    return myr_cost_grid_is_free(grid, myr_tile_at(point)) && same_point(standing_place(grid, point), point);
}

myr_point myr_routes_nearest_free(const myr_routes *routes, myr_point point) {
    const myr_cost_grid *grid = &routes->graph.grid;
    point = myr_cost_grid_clamp(grid, point);
    if (myr_cost_grid_is_free(grid, myr_tile_at(point))) return point;
    return standing_place_in(grid, myr_component_nearest(&routes->graph, point, MYR_ANY_COMPONENT), point);
}

myr_point myr_routes_landmark(const myr_routes *routes, myr_point from, myr_point goal) {
    const myr_cost_grid *grid = &routes->graph.grid;
    if (!grid->obstacle_count) return goal;
    goal = myr_cost_grid_line_end(grid, goal);
    myr_tile tile = myr_tile_at(goal);
    // A goal out of reach is approached as nearly as can be, which a landmark beside it would spoil.
    myr_tile start = myr_tile_at(myr_cost_grid_clamp(grid, from));
    bool in_reach = routes->ground_changed ||
                    myr_component_of(&routes->graph, start) == myr_component_of(&routes->graph, tile);
    for (int32_t side = LANDMARK_TILES; in_reach && side > 1; side /= 2) {
        myr_point middle = myr_tile_centre((tile.x & -side) + side / 2, (tile.y & -side) + side / 2);
        middle = myr_cost_grid_clamp(grid, middle);
        if (!myr_cost_grid_line(grid, goal, middle).blocked) return middle;
    }
    return myr_cost_grid_clamp(grid, myr_centre_of(tile));
}

// One query, with its points made safe.
typedef struct {
    myr_routes *routes;
    const myr_cost_grid *grid;
    myr_route_query trip;
    bool is_first, has_waypoint;
    myr_line to_goal;
    myr_route_key key;
    myr_path_context path;
} query;

static myr_route_step answer(const query *q, myr_route_status status, myr_point waypoint) {
    return (myr_route_step){status, waypoint, q->trip.lane};
}

static myr_route_step pending(const query *q) {
    return answer(q, MYR_ROUTE_PENDING, q->has_waypoint ? q->trip.waypoint : q->trip.goal);
}

// For a point in sight.
static myr_route_step head_for(const query *q, myr_route_status status, myr_point point) {
    myr_route_step step = answer(q, status, point);
    if (myr_lane_round_pivot(q->grid, &q->trip, &step.waypoint, &step.lane))
        step.status = MYR_ROUTE_VIA;
    else
        step.lane.turn = 0;
    return step;
}

// The way from a tile as far as it is known, with a request if a better one may turn up.
static myr_sector_exit exit_from(const query *q, myr_tile tile) {
    myr_sector_exit way = myr_path_search_exit(q->path.search, q->path.pool, tile);
    if (!myr_path_search_is_sure(q->path.search, tile, way)) myr_route_request_make(q->routes, q->key, tile);
    return way;
}

static myr_route_step follow_route(const query *q) {
    myr_bend bend = myr_path_first_bend(&q->path, q->trip.from);
    myr_route_step step = answer(q, MYR_ROUTE_VIA, bend.at);
    step.waypoint = standing_place(q->grid, myr_lane_at_bend(&q->path, &q->trip, &bend, &step.lane));
    return step;
}

// Stepping clear of a wall may take a place out of sight, and then a nearer one is tried.
static myr_point last_place_toward(const myr_cost_grid *grid, myr_point from, myr_point to) {
    for (int tries = 0; tries < PLACE_TRIES; tries++) {
        myr_point place = standing_place(grid, to);
        myr_line line = myr_cost_grid_line(grid, from, place);
        if (!line.blocked) return place;
        to = myr_point_between(from, place, line.clear_share * (tries ? 0.75 : 1));
    }
    return from;
}

// For a unit that cannot have its place: as far from the route's end in that direction as there is room.
static myr_route_step fall_back(const query *q) {
    myr_point end = q->path.end;
    int64_t x = (int64_t)end.x + q->trip.goal.x - q->trip.destination.x;
    int64_t y = (int64_t)end.y + q->trip.goal.y - q->trip.destination.y;
    myr_point wanted = {(myr_fixed)MYR_CLAMP(x, 0, q->grid->size.x - 1),
                        (myr_fixed)MYR_CLAMP(y, 0, q->grid->size.y - 1)};
    myr_point place = last_place_toward(q->grid, end, wanted);
    if (!myr_cost_grid_line(q->grid, q->trip.from, place).blocked)
        return head_for(q, MYR_ROUTE_DIRECT, place);
    bool at_end = myr_same_tile(myr_tile_at(q->trip.from), q->path.search->root);
    return at_end ? answer(q, MYR_ROUTE_DIRECT, end) : follow_route(q);
}

// Near the end a unit leaves the route for its own place, by the path from that place, taken backward.
static myr_route_step approach(const query *q, int32_t own_cost, int32_t worthwhile_cost) {
    const myr_portal_graph *graph = &q->routes->graph;
    myr_tile here = myr_tile_at(q->trip.from), place = myr_tile_at(q->trip.goal);
    if (myr_component_of(graph, place) != myr_component_of(graph, here)) return fall_back(q);
    int32_t place_cost = exit_from(q, place).cost;
    if (place_cost == MYR_UNREACHED) return pending(q);
    if (place_cost > worthwhile_cost) return fall_back(q);
    myr_point point = q->trip.goal;
    if (q->to_goal.blocked && !myr_path_meet(&q->path, q->trip.from, q->trip.goal, &point))
        return myr_same_tile(here, q->path.search->root) ? fall_back(q) : follow_route(q);
    bool leaves_too_soon = own_cost > 2 * place_cost + SLOT_DETOUR &&
                           myr_cost_grid_line(q->grid, q->trip.from, point).rough_share > 0;
    if (leaves_too_soon) return follow_route(q);
    return head_for(q, q->to_goal.blocked ? MYR_ROUTE_VIA : MYR_ROUTE_DIRECT, point);
}

static bool waypoint_stands(const query *q, const myr_route *route) {
    return q->has_waypoint && q->routes->clock - route->made_at > SETTLING_TICKS &&
           is_beyond(q->trip.from, q->trip.waypoint, FAR_WAYPOINT) &&
           !myr_cost_grid_line(q->grid, q->trip.from, q->trip.waypoint).blocked;
}

static myr_route_step consult_route(query *q) {
    myr_tile from = myr_tile_at(q->trip.from);
    q->key = myr_route_key_for(&q->routes->graph, from, myr_tile_at(q->trip.destination));
    myr_route *route = myr_route_find(q->routes, q->key);
    if (!route) {
        myr_route_request_make(q->routes, q->key, from);
        return pending(q);
    }
    if (atomic_load_explicit(&route->used_at, memory_order_relaxed) != q->routes->clock)
        atomic_store_explicit(&route->used_at, q->routes->clock, memory_order_relaxed);
    q->path = (myr_path_context){q->grid, &q->routes->pool, &route->search,
                                 standing_place_in(q->grid, route->search.root, q->trip.destination),
                                 q->trip.spread / MYR_TILE * MYR_STRAIGHT_COST / 2};
    int32_t cost = exit_from(q, from).cost;
    if (cost == MYR_UNREACHED || (q->is_first && q->trip.spread >= MYR_CROWD_SPREAD)) return pending(q);

    int32_t offset_cost = myr_line_cost(q->trip.destination, q->trip.goal, 0);
    if (!q->to_goal.blocked && myr_line_cost(q->trip.from, q->trip.goal, q->to_goal.rough_share) <=
                                   cost + offset_cost + q->path.slack)
        return head_for(q, MYR_ROUTE_DIRECT, q->trip.goal);
    int32_t worthwhile_cost = 2 * offset_cost + SLOT_DETOUR;
    if (cost <= worthwhile_cost + APPROACH) return approach(q, cost, worthwhile_cost);
    return waypoint_stands(q, route) ? answer(q, MYR_ROUTE_VIA, q->trip.waypoint) : follow_route(q);
}

myr_route_step myr_routes_query(myr_routes *routes, const myr_route_query *trip) {
    const myr_cost_grid *grid = &routes->graph.grid;
    if (!grid->obstacle_count)
        return (myr_route_step){.status = MYR_ROUTE_DIRECT,
                                .waypoint = myr_cost_grid_clamp(grid, trip->goal)};
    query q = {.routes = routes,
               .grid = grid,
               .trip = {.from = myr_cost_grid_line_end(grid, trip->from),
                        .destination = myr_cost_grid_clamp(grid, trip->destination),
                        .goal = standing_place(grid, trip->goal),
                        .waypoint = myr_cost_grid_clamp(grid, trip->waypoint),
                        .spread = MYR_MIN(trip->spread, MYR_MAX_MAP_TILES / 8 * MYR_TILE),
                        .lane = trip->lane},
               .is_first = same_point(trip->waypoint, trip->from),
               .to_goal.blocked = true};
    q.has_waypoint = !q.is_first && !same_point(trip->waypoint, q.trip.goal);
    if (!myr_cost_grid_is_free(grid, myr_tile_at(q.trip.from)))
        return answer(&q, MYR_ROUTE_VIA, myr_routes_nearest_free(routes, trip->from));
    if (myr_cost_grid_is_free(grid, myr_tile_at(q.trip.goal)))
        q.to_goal = myr_cost_grid_line(grid, q.trip.from, q.trip.goal);
    if (!q.to_goal.blocked && (q.to_goal.rough_share == 0 || !is_beyond(q.trip.from, q.trip.goal, SHORT_HOP)))
        return head_for(&q, MYR_ROUTE_DIRECT, q.trip.goal);
    return routes->ground_changed ? pending(&q) : consult_route(&q);
}
