#include "server/sim/pathfinding/routes.h"

#include <stdlib.h>

#include "server/sim/pathfinding/components.h"
#include "server/sim/pathfinding/route_table.h"
#include "shared/base/memory.h"

enum {
    MOST_ROUTES = 16384,
    PAGE_TABLE_ENTRIES = 1 << 26, // of all routes together, which leaves 1,024 routes on the largest map
    UNUSED_TICKS = 256,           // after which a route goes

    // Work is counted in steps of a search, and all else is priced in those.
    TICK_BUDGET = MYR_MAX_SEARCH_STEPS,
    NEW_ROUTE_PRICE = 64,
    LONG_ROUTE_PRICE = 1280, // also pays for its units' first queries, which follow in the next ticks
    PAGES_PER_STEP = 4,
    SECTORS_PER_STEP = 16,
    SHORT_TRIP_TILES = 64,
};

myr_routes *myr_routes_create(const myr_map *map) {
    myr_routes *routes = MYR_NEW(myr_routes);
    myr_graph_init(&routes->graph, map);
    myr_search_pool_init(&routes->pool, &routes->graph);
    uint32_t sectors = myr_sector_count(&routes->graph.grid);
    routes->capacity = MYR_MIN((uint32_t)MOST_ROUTES, PAGE_TABLE_ENTRIES / sectors);
    routes->slots = MYR_RESERVE(myr_route, routes->capacity);
    routes->page_tables = MYR_RESERVE(uint32_t, (size_t)routes->capacity * sectors);
    return routes;
}

void myr_routes_destroy(myr_routes *routes) {
    if (!routes) return;
    myr_graph_free(&routes->graph);
    myr_search_pool_free(&routes->pool);
    myr_release(routes->slots);
    myr_release(routes->page_tables);
    free(routes);
}

const uint8_t *myr_routes_ground(const myr_routes *routes) {
    return routes->graph.grid.obstacle_count ? routes->graph.grid.tiles : NULL;
}

uint8_t myr_routes_ground_at(const myr_routes *routes, myr_point point) {
    return myr_cost_grid_bits(&routes->graph.grid, myr_tile_at(point)) & MYR_GROUND_FLAGS;
}

// Routes that were searched through the sector go, and so do those that depend on what can be reached. Their
// units keep their waypoints, and ask for them again.
static void invalidate_sector(myr_routes *routes, uint32_t sector) {
    myr_graph_invalidate(&routes->graph, sector);
    for (uint32_t slot = 0; slot < routes->slot_count; slot++) {
        myr_route *route = &routes->slots[slot];
        if (route->live && (route->key.component != MYR_ANY_COMPONENT || route->search.page_of[sector]))
            myr_route_drop(routes, route);
    }
}

void myr_routes_set_building(myr_routes *routes, uint32_t column, uint32_t row, uint32_t side,
                             bool standing) {
    myr_cost_grid *grid = &routes->graph.grid;
    myr_tile last = {grid->columns - 1, grid->rows - 1}, low = {(int32_t)column, (int32_t)row};
    if (side == 0 || side > MYR_MAX_MAP_TILES || !myr_cost_grid_holds(grid, low)) return;
    myr_tile high = {MYR_MIN(low.x + (int32_t)side - 1, last.x), MYR_MIN(low.y + (int32_t)side - 1, last.y)};
    myr_cost_grid_set_building(grid, low, high, standing);
    routes->ground_changed = true;
    // A sector's portals depend on the tiles just outside it too.
    for (int32_t y = MYR_MAX(low.y - 1, 0) & -MYR_SECTOR_SIDE; y <= MYR_MIN(high.y + 1, last.y);
         y += MYR_SECTOR_SIDE)
        for (int32_t x = MYR_MAX(low.x - 1, 0) & -MYR_SECTOR_SIDE; x <= MYR_MIN(high.x + 1, last.x);
             x += MYR_SECTOR_SIDE)
            invalidate_sector(routes, myr_sector_of(grid, (myr_tile){x, y}));
}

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

static myr_route *start_route(myr_routes *routes, myr_route_key key, myr_tile from, int32_t *budget) {
    myr_tile root = key.destination;
    if (key.component != MYR_ANY_COMPONENT) {
        root = myr_component_nearest(&routes->graph, myr_centre_of(key.destination), key.component);
        int32_t sectors_across =
            2 * myr_octile_cost(root, key.destination) / MYR_STRAIGHT_COST / MYR_SECTOR_SIDE;
        *budget -= sectors_across * sectors_across / SECTORS_PER_STEP + NEW_ROUTE_PRICE;
    }
    bool is_long = myr_octile_cost(from, root) > SHORT_TRIP_TILES * MYR_STRAIGHT_COST;
    *budget -= is_long ? LONG_ROUTE_PRICE : NEW_ROUTE_PRICE;
    return myr_route_add(routes, key, root, from);
}

static void serve_request(myr_routes *routes, myr_route_request request, int32_t *budget) {
    myr_tile from = myr_route_request_from(request);
    if (!myr_cost_grid_is_free(&routes->graph.grid, from)) return;
    myr_route_key key = myr_route_key_for(&routes->graph, from, myr_route_request_destination(request));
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
    if (!route) route = start_route(routes, key, from, budget);
    uint32_t steps_before = route->search.steps;
    *budget -= (int32_t)(route->search.page_count / PAGES_PER_STEP);
    if (!myr_path_search_cover(&route->search, &routes->pool, from, most_steps)) routes->unfinished = request;
    *budget -= (int32_t)(route->search.steps - steps_before);
}

// Short trips come first, on a part of the budget. Then one search is finished before the next begins, which
// serves more units sooner than taking turns would.
static void serve_requests(myr_routes *routes) {
    myr_route_request unfinished = routes->unfinished;
    int32_t budget = TICK_BUDGET / 4;
    for (uint32_t i = 0; i < MYR_REQUEST_BUCKETS && budget > 0; i++) {
        myr_route_request request = atomic_load_explicit(&routes->requests[i], memory_order_relaxed);
        if (request && myr_route_request_tiles_apart(request) <= SHORT_TRIP_TILES)
            serve_request(routes, request, &budget);
    }
    budget += TICK_BUDGET - TICK_BUDGET / 4;
    if (unfinished && budget > 0) {
        routes->unfinished = 0;
        serve_request(routes, unfinished, &budget);
    }
    for (uint32_t i = 0; i < MYR_REQUEST_BUCKETS && budget > 0; i++) {
        myr_route_request request = atomic_load_explicit(&routes->requests[i], memory_order_relaxed);
        if (request) serve_request(routes, request, &budget);
    }
}

void myr_routes_work(myr_routes *routes) {
    routes->clock++;
    routes->ground_changed = false;
    myr_graph_repair(&routes->graph);
    if (routes->clock % (UNUSED_TICKS / 8) == 0) drop_unused_for(routes, UNUSED_TICKS);
    if (!routes->has_requests && !routes->unfinished) return;
    if (routes->graph.grid.obstacle_count)
        serve_requests(routes);
    else
        routes->unfinished = 0;
    for (uint32_t i = 0; i < MYR_REQUEST_BUCKETS; i++)
        atomic_store_explicit(&routes->requests[i], 0, memory_order_relaxed);
    routes->has_requests = false;
}
