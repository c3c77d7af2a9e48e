#include "server/sim/pathfinding/routes.h"

#include <stdlib.h>

#include "server/sim/pathfinding/areas.h"
#include "server/sim/pathfinding/table.h"
#include "shared/base/memory.h"

enum {
    MOST_ROUTES = 16384,
    PAGE_TABLE_ENTRIES = 1 << 26, // of all routes together, which leaves 1,024 routes on the largest map
    UNUSED_TICKS = 256,           // after which a route goes

    // Work is counted in steps of a search, and all else is priced in those.
    TICK_BUDGET = MYR_MAX_SEARCH_STEPS,
    NEW_ROUTE_PRICE = 64,
    LONG_ROUTE_PRICE = 1280, // also pays for its units' first questions, which follow in the next ticks
    PAGES_PER_STEP = 4,
    SECTORS_PER_STEP = 16,
    SHORT_TRIP_TILES = 64,
};

myr_routes *myr_routes_create(const myr_map *map) {
    myr_routes *routes = MYR_NEW(myr_routes);
    myr_chart_init(&routes->chart, map);
    myr_search_init(&routes->search, &routes->chart);
    uint32_t sectors = myr_sector_count(&routes->chart.ground);
    routes->capacity = MYR_MIN((uint32_t)MOST_ROUTES, PAGE_TABLE_ENTRIES / sectors);
    routes->slots = MYR_RESERVE(myr_route, routes->capacity);
    routes->page_tables = MYR_RESERVE(uint32_t, (size_t)routes->capacity * sectors);
    return routes;
}

void myr_routes_destroy(myr_routes *routes) {
    if (!routes) return;
    myr_chart_free(&routes->chart);
    myr_search_free(&routes->search);
    myr_release(routes->slots);
    myr_release(routes->page_tables);
    free(routes);
}

const uint8_t *myr_routes_ground(const myr_routes *routes) {
    return routes->chart.ground.cluttered ? routes->chart.ground.tiles : NULL;
}

uint8_t myr_routes_ground_at(const myr_routes *routes, myr_point point) {
    return myr_ground_bits(&routes->chart.ground, myr_tile_at(point)) & MYR_GROUND_FLAGS;
}

// Routes that were searched through the sector go, and so do those that depend on what can be reached. Their
// units keep their waypoints, and wish for them again.
static void damage_sector(myr_routes *routes, uint32_t sector) {
    myr_chart_damage(&routes->chart, sector);
    for (uint32_t slot = 0; slot < routes->slot_count; slot++) {
        myr_route *route = &routes->slots[slot];
        if (route->live && (route->key.area != MYR_ANY_AREA || route->field.page_of[sector]))
            myr_route_drop(routes, route);
    }
}

void myr_routes_set_building(myr_routes *routes, uint32_t column, uint32_t row, uint32_t side,
                             bool standing) {
    myr_ground *ground = &routes->chart.ground;
    myr_tile last = {ground->columns - 1, ground->rows - 1}, low = {(int32_t)column, (int32_t)row};
    if (side == 0 || side > MYR_MAX_MAP_TILES || !myr_ground_holds(ground, low)) return;
    myr_tile high = {MYR_MIN(low.x + (int32_t)side - 1, last.x), MYR_MIN(low.y + (int32_t)side - 1, last.y)};
    myr_ground_set_building(ground, low, high, standing);
    routes->ground_changed = true;
    // A sector's doors depend on the tiles just outside it too.
    for (int32_t y = MYR_MAX(low.y - 1, 0) & -MYR_SECTOR_SIDE; y <= MYR_MIN(high.y + 1, last.y);
         y += MYR_SECTOR_SIDE)
        for (int32_t x = MYR_MAX(low.x - 1, 0) & -MYR_SECTOR_SIDE; x <= MYR_MIN(high.x + 1, last.x);
             x += MYR_SECTOR_SIDE)
            damage_sector(routes, myr_sector_of(ground, (myr_tile){x, y}));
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
    if (key.area != MYR_ANY_AREA) {
        root = myr_area_nearest(&routes->chart, myr_centre_of(key.destination), key.area);
        int32_t sectors_across =
            2 * myr_octile_cost(root, key.destination) / MYR_STRAIGHT_COST / MYR_SECTOR_SIDE;
        *budget -= sectors_across * sectors_across / SECTORS_PER_STEP + NEW_ROUTE_PRICE;
    }
    bool is_long = myr_octile_cost(from, root) > SHORT_TRIP_TILES * MYR_STRAIGHT_COST;
    *budget -= is_long ? LONG_ROUTE_PRICE : NEW_ROUTE_PRICE;
    return myr_route_add(routes, key, root, from);
}

static void grant(myr_routes *routes, myr_wish wish, int32_t *budget) {
    myr_tile from = myr_wish_from(wish);
    if (!myr_ground_is_free(&routes->chart.ground, from)) return;
    myr_route_key key = myr_route_key_for(&routes->chart, from, myr_wish_destination(wish));
    myr_route *route = myr_route_find(routes, key);
    if (route) {
        route->used_at = routes->clock;
        if (myr_field_is_sure(&route->field, from, myr_field_way(&route->field, &routes->search, from)))
            return;
    }
    if (!make_room(routes)) {
        *budget = 0;
        return;
    }
    uint32_t most_steps = (uint32_t)*budget;
    if (!route) route = start_route(routes, key, from, budget);
    uint32_t steps_before = route->field.steps;
    *budget -= (int32_t)(route->field.page_count / PAGES_PER_STEP);
    if (!myr_field_cover(&route->field, &routes->search, from, most_steps)) routes->unfinished = wish;
    *budget -= (int32_t)(route->field.steps - steps_before);
}

// Short trips come first, on a part of the budget. Then one search is finished before the next begins, which
// serves more units sooner than taking turns would.
static void grant_wishes(myr_routes *routes) {
    myr_wish unfinished = routes->unfinished;
    int32_t budget = TICK_BUDGET / 4;
    for (uint32_t i = 0; i < MYR_WISH_BUCKETS && budget > 0; i++) {
        myr_wish wish = atomic_load_explicit(&routes->wishes[i], memory_order_relaxed);
        if (wish && myr_wish_tiles_apart(wish) <= SHORT_TRIP_TILES) grant(routes, wish, &budget);
    }
    budget += TICK_BUDGET - TICK_BUDGET / 4;
    if (unfinished && budget > 0) {
        routes->unfinished = 0;
        grant(routes, unfinished, &budget);
    }
    for (uint32_t i = 0; i < MYR_WISH_BUCKETS && budget > 0; i++) {
        myr_wish wish = atomic_load_explicit(&routes->wishes[i], memory_order_relaxed);
        if (wish) grant(routes, wish, &budget);
    }
}

void myr_routes_work(myr_routes *routes) {
    routes->clock++;
    routes->ground_changed = false;
    myr_chart_repair(&routes->chart);
    if (routes->clock % (UNUSED_TICKS / 8) == 0) drop_unused_for(routes, UNUSED_TICKS);
    if (!routes->has_wishes && !routes->unfinished) return;
    if (routes->chart.ground.cluttered)
        grant_wishes(routes);
    else
        routes->unfinished = 0;
    for (uint32_t i = 0; i < MYR_WISH_BUCKETS; i++)
        atomic_store_explicit(&routes->wishes[i], 0, memory_order_relaxed);
    routes->has_wishes = false;
}
