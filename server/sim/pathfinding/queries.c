// What units ask. All of it only reads, but for the requests and a route's time of use.
#include "server/sim/pathfinding/route_table.h"

enum {
    SHORT_HOP = 6 * MYR_TILE,            // not worth going round rough ground for
    FAR_WAYPOINT = 6 * MYR_TILE,         // stands without a second look at the route
    SETTLING_TICKS = 64,                 // in which every unit of a route has asked, and so left an older one
    SLOT_DETOUR = 8 * MYR_STRAIGHT_COST, // how far round, beyond twice its distance, a place is worth it
    APPROACH = 16 * MYR_STRAIGHT_COST,
    LANDMARK_TILES = 8,
    WIDEST_BLOCK_TILES = 8,
    NEAREST_SHARED_TILES = 6, // each unit finds a nearer corner from its own tile
    PLACE_TRIES = 5,
    MEETING_COST =
        72 * MYR_STRAIGHT_COST, // a unit this much farther from the end than its place is keeps to the route
};

static bool is_beyond(myr_point a, myr_point b, myr_fixed distance) {
    return myr_distance_squared(a, b) > (int64_t)distance * distance;
}

static bool same_point(myr_point a, myr_point b) {
    return a.x == b.x && a.y == b.y;
}

myr_point myr_routes_landmark(const myr_portal_graph *layer, myr_point from, myr_point goal) {
    const myr_cost_grid *grid = &layer->grid;
    if (!grid->obstacle_count) return goal;
    goal = myr_cost_grid_line_end(grid, goal);
    myr_tile tile = myr_tile_at(goal);
    // A goal out of reach is approached as nearly as can be, which a landmark beside it would spoil.
    myr_tile start = myr_tile_at(myr_cost_grid_clamp(grid, from));
    bool in_reach = myr_component_of(layer, start) == myr_component_of(layer, tile);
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
    const myr_portal_graph *graph;
    const myr_cost_grid *grid;
    myr_route_query trip;
    bool has_waypoint;
    myr_line to_goal;
    myr_route_key key;
    // Once there is a route.
    myr_route *route;
    myr_path_context path;
    int32_t cost;       // from here to its root
    int32_t block_side; // of the widest block whose corner the unit can share; 0 if there is none
    myr_corner block_corner;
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
    if (myr_lane_round_pivot(q->grid, &q->trip, &step.waypoint, &step.lane)) {
        step.status = MYR_ROUTE_VIA;
        step.waypoint = myr_within_horizon(&q->trip, q->trip.from, step.waypoint);
    } else {
        step.lane.turn = 0;
    }
    return step;
}

// The way from a tile as far as it is known, with a request if a better one may turn up.
static myr_sector_exit exit_from(const query *q, myr_tile tile) {
    myr_sector_exit way = myr_path_search_exit(q->path.search, q->path.pool, tile);
    if (!myr_path_search_is_sure(q->path.search, tile, way))
        myr_request_route(q->routes, q->key, tile, &q->trip);
    return way;
}

static myr_point end_of(const query *q) {
    return myr_standing_place_in(q->grid, q->route->search.root, q->trip.destination);
}

static bool corner_from(const query *q, myr_tile tile, myr_corner *corner) {
    myr_corner_cache *cache = &q->routes->workers[q->trip.worker].corners;
    if (!myr_next_corner(cache, q->path, q->route->revision, q->trip.spread, tile, corner)) return false;
    if (corner->is_end) corner->at = end_of(q);
    return true;
}

static bool sees(const query *q, myr_point point) {
    return !myr_cost_grid_line(q->grid, q->trip.from, myr_within_horizon(&q->trip, q->trip.from, point))
                .blocked;
}

static bool step_for(const query *q, myr_corner corner, myr_route_step *step) {
    *step = answer(q, MYR_ROUTE_VIA, corner.at);
    myr_point point = myr_lane_at_corner(&q->path, &q->trip, corner, &step->lane);
    step->waypoint = myr_standing_place(q->grid, myr_within_horizon(&q->trip, q->trip.from, point));
    return !same_point(point, corner.at) || sees(q, point);
}

// A corner that was found from elsewhere must bring this unit well on its way, or two neighbouring answers
// could send it to and fro.
static bool leads_on(const query *q, const myr_corner *corner) {
    return 4 * ((int64_t)q->cost - corner->cost) >= 3 * (int64_t)myr_line_cost(q->trip.from, corner->at, 0);
}

// The members of a crowd share the answer for the middle of a block of tiles, if they could drive there and
// the corner is not too near.
static bool shared_corner(const query *q, int32_t side, myr_corner *corner) {
    myr_tile here = myr_tile_at(q->trip.from),
             middle = {(here.x & -side) + side / 2, (here.y & -side) + side / 2};
    uint8_t bits = myr_cost_grid_bits(q->grid, middle);
    if (bits & MYR_GROUND_BLOCKED) return false;
    if (MYR_NEAREST - (bits >> MYR_NEARNESS_SHIFT) <= side / 2 &&
        !sees(q, myr_cost_grid_clamp(q->grid, myr_centre_of(middle))))
        return false;
    return corner_from(q, middle, corner) &&
           is_beyond(q->trip.from, corner->at, MYR_MAX(side, NEAREST_SHARED_TILES) * MYR_TILE) &&
           leads_on(q, corner);
}

static myr_route_step follow_route(const query *q) {
    myr_route_step step;
    myr_corner corner;
    if (q->block_side && step_for(q, q->block_corner, &step)) return step;
    for (int32_t side = q->block_side / 2; side > 1; side /= 2)
        if (shared_corner(q, side, &corner) && step_for(q, corner, &step)) return step;
    if (corner_from(q, myr_tile_at(q->trip.from), &corner) && leads_on(q, &corner) &&
        step_for(q, corner, &step))
        return step;
    // Those answers are for the middle of a tile, and a wall may hide them from the unit's own part of it.
    myr_bend own = myr_path_first_bend(&q->path, q->trip.from);
    step_for(q, myr_corner_at(&q->path, q->trip.from, &own, q->trip.spread), &step);
    return step;
}

// Stepping clear of a wall may take a place out of sight, and then a nearer one is tried.
static myr_point last_place_toward(const myr_cost_grid *grid, myr_point from, myr_point to) {
    for (int tries = 0; tries < PLACE_TRIES; tries++) {
        myr_point place = myr_standing_place(grid, to);
        myr_line line = myr_cost_grid_line(grid, from, place);
        if (!line.blocked) return place;
        to = myr_point_between(from, place, line.clear_share * (tries ? 0.75 : 1));
    }
    return from;
}

// For a unit that cannot have its place: as far from the route's end in that direction as there is room.
static myr_route_step fall_back(const query *q) {
    myr_point end = end_of(q);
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

static bool waypoint_stands(const query *q) {
    return q->has_waypoint && q->routes->clock - q->route->made_at > SETTLING_TICKS &&
           is_beyond(q->trip.from, q->trip.waypoint, FAR_WAYPOINT) &&
           !myr_cost_grid_line(q->grid, q->trip.from, q->trip.waypoint).blocked;
}

static myr_route_step keep_to_route(const query *q) {
    return waypoint_stands(q) ? answer(q, MYR_ROUTE_VIA, q->trip.waypoint) : follow_route(q);
}

static int32_t offset_cost(const query *q) {
    return myr_line_cost(q->trip.destination, q->trip.goal, 0);
}

// The most that the way from the end to the unit's place may cost.
static int32_t worthwhile_cost(const query *q) {
    return 2 * offset_cost(q) + SLOT_DETOUR;
}

static bool is_far_from_place(const query *q) {
    if (q->cost > worthwhile_cost(q) + APPROACH) return true;
    if (q->cost <= offset_cost(q) + MEETING_COST) return false;
    int32_t place_cost = myr_cost_from(&q->path, q->trip.goal);
    return place_cost > worthwhile_cost(q) || q->cost > place_cost + MEETING_COST;
}

// Near the end a unit leaves the route for its own place, by the path from that place, taken backward.
static myr_route_step approach(const query *q) {
    myr_tile here = myr_tile_at(q->trip.from), place = myr_tile_at(q->trip.goal);
    if (myr_component_of(q->graph, place) != myr_component_of(q->graph, here)) return fall_back(q);
    int32_t place_cost = exit_from(q, place).cost;
    if (place_cost == MYR_UNREACHED) return pending(q);
    if (place_cost > worthwhile_cost(q)) return fall_back(q);
    myr_point point = q->trip.goal;
    if (q->to_goal.blocked && !myr_path_meet(&q->path, q->trip.from, q->cost, q->trip.goal, &point))
        return myr_same_tile(here, q->path.search->root) ? fall_back(q) : follow_route(q);
    bool leaves_too_soon = q->cost > 2 * place_cost + SLOT_DETOUR &&
                           myr_cost_grid_line(q->grid, q->trip.from, point).rough_share > 0;
    if (leaves_too_soon) return follow_route(q);
    return head_for(q, q->to_goal.blocked ? MYR_ROUTE_VIA : MYR_ROUTE_DIRECT, point);
}

// False if the route does not reach the unit yet.
static bool find_route(query *q) {
    myr_tile from = myr_tile_at(q->trip.from);
    if (q->graph->invalid_count) return false;
    q->key = myr_route_key_for(q->routes, q->trip.layer, from, myr_tile_at(q->trip.destination));
    q->route = myr_route_find(q->routes, q->key);
    if (!q->route) return false;
    q->path = (myr_path_context){q->grid, &q->routes->pool, &q->route->search, myr_slack_for(q->trip.spread)};
    q->cost = myr_cost_from(&q->path, q->trip.from);
    return q->cost != MYR_UNREACHED;
}

// Keeps the route alive, and asks for it if it is missing or may yet improve.
static void use_route(const query *q) {
    myr_tile from = myr_tile_at(q->trip.from);
    if (q->graph->invalid_count) return;
    if (q->route && atomic_load_explicit(&q->route->used_at, memory_order_relaxed) != q->routes->clock)
        atomic_store_explicit(&q->route->used_at, q->routes->clock, memory_order_relaxed);
    if (!q->route || !myr_path_search_is_sure(&q->route->search, from, (myr_sector_exit){.cost = q->cost}))
        myr_request_route(q->routes, q->key, from, &q->trip);
}

static void find_block(query *q) {
    for (int32_t side = WIDEST_BLOCK_TILES; side > 1 && !q->block_side; side /= 2)
        if (shared_corner(q, side, &q->block_corner)) q->block_side = side;
}

// A line to the goal is the longest that a unit tests, so a crowd spares it while its route has corners to
// go.
static bool must_turn_first(const query *q) {
    bool has_seen_goal = same_point(q->trip.waypoint, q->trip.goal);
    return !has_seen_goal && q->block_side && q->block_corner.cost > offset_cost(q) + MEETING_COST &&
           is_far_from_place(q);
}

static myr_route_step find_step(query *q) {
    bool has_route = q->trip.in_crowd && find_route(q);
    if (has_route) find_block(q);
    if (has_route && must_turn_first(q)) {
        use_route(q);
        return keep_to_route(q);
    }
    if (myr_cost_grid_is_free(q->grid, myr_tile_at(q->trip.goal)))
        q->to_goal = myr_cost_grid_line(q->grid, q->trip.from, q->trip.goal);
    bool sees_goal = !q->to_goal.blocked;
    if (sees_goal && (q->to_goal.rough_share == 0 || !is_beyond(q->trip.from, q->trip.goal, SHORT_HOP)))
        return head_for(q, MYR_ROUTE_DIRECT, q->trip.goal);
    has_route = has_route || find_route(q);
    use_route(q);
    if (!has_route) return pending(q);
    if (sees_goal && myr_line_cost(q->trip.from, q->trip.goal, q->to_goal.rough_share) <=
                         q->cost + offset_cost(q) + q->path.slack)
        return head_for(q, MYR_ROUTE_DIRECT, q->trip.goal);
    return is_far_from_place(q) ? keep_to_route(q) : approach(q);
}

static myr_route_query made_safe(const myr_cost_grid *grid, myr_route_query trip) {
    trip.from = myr_cost_grid_line_end(grid, trip.from);
    trip.destination = myr_cost_grid_clamp(grid, trip.destination);
    trip.goal = myr_standing_place(grid, trip.goal);
    trip.waypoint = myr_cost_grid_clamp(grid, trip.waypoint);
    trip.spread = MYR_CLAMP(trip.spread, 0, MYR_MAX_MAP_TILES / 8 * MYR_TILE);
    return trip;
}

myr_route_step myr_routes_query(myr_routes *routes, const myr_route_query *trip) {
    const myr_portal_graph *graph = &routes->layers[trip->layer];
    const myr_cost_grid *grid = &graph->grid;
    if (!grid->obstacle_count)
        return (myr_route_step){.status = MYR_ROUTE_DIRECT,
                                .waypoint = myr_cost_grid_clamp(grid, trip->goal)};
    query q = {.routes = routes,
               .graph = graph,
               .grid = grid,
               .trip = made_safe(grid, *trip),
               .to_goal.blocked = true};
    q.has_waypoint = !same_point(trip->waypoint, trip->from) && !same_point(trip->waypoint, q.trip.goal);
    if (!myr_cost_grid_is_free(grid, myr_tile_at(q.trip.from)))
        return answer(&q, MYR_ROUTE_VIA, myr_nearest_free(graph, trip->from));
    return find_step(&q);
}

void myr_routes_prepare(myr_routes *routes, const myr_route_query *trip) {
    const myr_cost_grid *grid = &routes->layers[trip->layer].grid;
    if (!grid->obstacle_count) return;
    myr_route_query safe = made_safe(grid, *trip);
    myr_route_key key = {myr_tile_at(safe.destination), MYR_ANY_COMPONENT, trip->layer};
    myr_request_route(routes, key, myr_tile_at(safe.from), &safe);
}
