// Serving requests for routes, on a budget.
#include "server/sim/pathfinding/route_table.h"

enum {
    UNUSED_TICKS = 256, // after which a route goes

    // Work is counted in steps of a search, and all else is priced in those.
    TICK_BUDGET = MYR_MAX_SEARCH_STEPS,
    NEW_ROUTE_PRICE = 64,
    LONG_ROUTE_PRICE = 1280, // also pays for its units' first queries, which follow in the next ticks
    PAGES_PER_STEP = 4,
    SECTORS_PER_STEP = 16,
    SHORT_TRIP_TILES = 64,
    LEAST_AIM_RADIUS_TILES = 12, // about the width of a small group
};

static void drop_unused_for(myr_routes *routes, uint32_t ticks) {
    for (uint32_t slot = 0; slot < routes->slot_count; slot++) {
        myr_route *route = &routes->slots[slot];
        if (route->live && routes->clock - route->used_at >= ticks) myr_route_drop(routes, route);
    }
}

// The longest unused go first. Those worked on in this tick stay, for their units have yet to ask.
static bool make_room(myr_routes *routes) {
    for (uint32_t ticks = UNUSED_TICKS; ticks > 0 && !myr_route_has_room(routes); ticks /= 2)
        drop_unused_for(routes, ticks);
    return myr_route_has_room(routes);
}

static myr_route *start_route(myr_routes *routes, myr_route_key key, myr_route_request request,
                              int32_t *budget) {
    // A group is about as wide where it sets out as where it ends, and the search should cover it all at
    // once.
    int32_t radius = MYR_MAX(2 * myr_request_spread_tiles(request), LEAST_AIM_RADIUS_TILES);
    myr_path_search search = {
        .root = key.destination, .aim = myr_request_from(request), .aim_radius = radius * MYR_STRAIGHT_COST};
    if (key.component != MYR_ANY_COMPONENT) {
        search.root =
            myr_component_nearest(&routes->layers[key.layer], myr_centre_of(key.destination), key.component);
        int32_t sectors_across =
            2 * myr_octile_cost(search.root, key.destination) / MYR_STRAIGHT_COST / MYR_SECTOR_SIDE;
        *budget -= sectors_across * sectors_across / SECTORS_PER_STEP + NEW_ROUTE_PRICE;
    }
    bool is_long = myr_octile_cost(search.aim, search.root) > SHORT_TRIP_TILES * MYR_STRAIGHT_COST;
    *budget -= is_long ? LONG_ROUTE_PRICE : NEW_ROUTE_PRICE;
    return myr_route_add(routes, key, &search);
}

static void serve_request(myr_routes *routes, myr_route_request request, int32_t *budget) {
    myr_tile from = myr_request_from(request);
    const myr_cost_grid *grid = &routes->layers[myr_request_layer(request)].grid;
    if (!grid->obstacle_count || !myr_cost_grid_weight(grid, from)) return;
    myr_route_key key =
        myr_route_key_for(routes, myr_request_layer(request), from, myr_request_destination(request));
    myr_route *route = myr_route_find(routes, key);
    if (route) {
        route->used_at = routes->clock;
        if (myr_path_search_is_sure(&route->search, from,
                                    myr_path_search_exit(&route->search, &routes->pool, from)))
            return;
    }
    if (!make_room(routes)) {
        *budget = 0;
        return;
    }
    uint32_t most_steps = (uint32_t)*budget;
    if (!route) route = start_route(routes, key, request, budget);
    uint32_t steps_before = route->search.steps;
    *budget -= (int32_t)(route->search.page_count / PAGES_PER_STEP);
    if (!myr_path_search_cover(&route->search, &routes->pool, from, most_steps)) routes->unfinished = request;
    *budget -= (int32_t)(route->search.steps - steps_before);
    route->revision = ++routes->revisions;
}

static void serve_buckets(myr_routes *routes, uint32_t most_tiles_apart, int32_t *budget) {
    for (uint32_t bucket = 0; bucket<MYR_REQUEST_BUCKETS && * budget> 0; bucket++) {
        myr_route_request request = myr_request_in(routes, bucket);
        if (request.trip && myr_request_tiles_apart(request) <= most_tiles_apart)
            serve_request(routes, request, budget);
    }
}

// Short trips come first, on a part of the budget. Then one search is finished before the next begins, which
// serves more units sooner than taking turns would.
static void serve_requests(myr_routes *routes) {
    myr_route_request unfinished = routes->unfinished;
    int32_t budget = TICK_BUDGET / 4;
    serve_buckets(routes, SHORT_TRIP_TILES, &budget);
    budget += TICK_BUDGET - TICK_BUDGET / 4;
    if (unfinished.trip && budget > 0) {
        routes->unfinished = (myr_route_request){0};
        serve_request(routes, unfinished, &budget);
    }
    serve_buckets(routes, UINT32_MAX, &budget);
}

void myr_routes_work(myr_routes *routes) {
    routes->clock++;
    myr_routes_repair(routes);
    if (routes->clock % (UNUSED_TICKS / 8) == 0) drop_unused_for(routes, UNUSED_TICKS);
    if (myr_has_requests(routes) || routes->unfinished.trip) serve_requests(routes);
    myr_forget_requests(routes);
}
