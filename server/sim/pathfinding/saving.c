// Saved routes. A route is its description, and loading runs its search again for as many steps.
//
//     layout, clock, ground changed, the unfinished request
//     count, then the words of each description
//     count, then bucket and request
#include "server/sim/pathfinding/routes.h"

#include "server/sim/pathfinding/route_table.h"
#include "shared/base/random.h"

// Rises whenever these bytes change, or a description would give another route. Routes saved under another
// number are left out, and their units ask again.
enum { LAYOUT = 1 };
enum { DESTINATION, COMPONENT, ROOT, AIM, STEPS, MADE_AT, USED_AT, SAVED_ROUTE_WORDS };

typedef struct {
    uint32_t words[SAVED_ROUTE_WORDS];
} saved_route;

static saved_route saved_route_of(const myr_route *route) {
    return (saved_route){{[DESTINATION] = myr_tile_pack(route->key.destination),
                          [COMPONENT] = route->key.component,
                          [ROOT] = myr_tile_pack(route->search.root),
                          [AIM] = myr_tile_pack(route->search.aim),
                          [STEPS] = route->search.steps,
                          [MADE_AT] = route->made_at,
                          [USED_AT] = route->used_at}};
}

uint64_t myr_routes_hash(const myr_routes *routes) {
    uint64_t hash =
        myr_mix(myr_mix((uint64_t)routes->clock << 1 | routes->ground_changed) + routes->unfinished);
    for (uint32_t slot = 0; slot < routes->slot_count; slot++) {
        if (!routes->slots[slot].live) continue;
        saved_route r = saved_route_of(&routes->slots[slot]);
        uint64_t of_route = 1;
        for (size_t i = 0; i < SAVED_ROUTE_WORDS; i++) of_route = myr_mix(of_route + r.words[i]);
        hash += of_route;
    }
    for (uint32_t i = 0; routes->has_requests && i < MYR_REQUEST_BUCKETS; i++)
        hash += myr_mix(routes->requests[i]);
    return hash;
}

void myr_routes_save(const myr_routes *routes, myr_writer *writer) {
    myr_write_varint(writer, LAYOUT);
    myr_write_u32(writer, routes->clock);
    myr_write_varint(writer, routes->ground_changed);
    myr_write_u64(writer, routes->unfinished);
    myr_write_varint(writer, routes->live_count);
    for (uint32_t slot = 0; slot < routes->slot_count; slot++) {
        if (!routes->slots[slot].live) continue;
        saved_route r = saved_route_of(&routes->slots[slot]);
        for (size_t i = 0; i < SAVED_ROUTE_WORDS; i++) myr_write_u32(writer, r.words[i]);
    }
    uint32_t request_count = 0;
    for (uint32_t i = 0; i < MYR_REQUEST_BUCKETS; i++) request_count += routes->requests[i] != 0;
    myr_write_varint(writer, request_count);
    for (uint32_t i = 0; i < MYR_REQUEST_BUCKETS; i++) {
        if (!routes->requests[i]) continue;
        myr_write_varint(writer, i);
        myr_write_u64(writer, routes->requests[i]);
    }
}

static myr_route_request read_request(const myr_routes *routes, myr_reader *reader) {
    myr_route_request request = myr_read_u64(reader);
    const myr_cost_grid *grid = &routes->graph.grid;
    if (myr_cost_grid_holds(grid, myr_route_request_from(request)) &&
        myr_cost_grid_holds(grid, myr_route_request_destination(request)))
        return request;
    reader->failed = true;
    return 0;
}

static bool read_route(myr_routes *routes, myr_reader *reader) {
    saved_route r;
    for (size_t i = 0; i < SAVED_ROUTE_WORDS; i++) r.words[i] = myr_read_u32(reader);
    myr_route_key key = {myr_tile_unpack(r.words[DESTINATION]), r.words[COMPONENT]};
    myr_tile root = myr_tile_unpack(r.words[ROOT]);
    if (reader->failed || !myr_cost_grid_is_free(&routes->graph.grid, root) || myr_route_find(routes, key) ||
        myr_search_spare_pages(&routes->pool) == 0)
        return false;
    myr_route *route = myr_route_add(routes, key, root, myr_tile_unpack(r.words[AIM]));
    route->made_at = r.words[MADE_AT];
    route->used_at = r.words[USED_AT];
    return myr_path_search_advance(&route->search, &routes->pool, r.words[STEPS]);
}

bool myr_routes_load(myr_routes *routes, myr_reader *reader, myr_error *error) {
    MYR_ASSERT(routes->live_count == 0);
    myr_graph_repair(&routes->graph);
    if (myr_read_varint(reader) != LAYOUT && !reader->failed) return true;
    routes->clock = myr_read_u32(reader);
    routes->ground_changed = myr_read_below(reader, 2);
    routes->unfinished = read_request(routes, reader);
    uint32_t route_count = myr_read_below(reader, routes->capacity + 1);
    for (uint32_t i = 0; i < route_count; i++)
        if (!read_route(routes, reader)) return MYR_FAIL(error, "route %u does not fit the map", i);
    uint32_t request_count = myr_read_below(reader, MYR_REQUEST_BUCKETS + 1);
    for (uint32_t i = 0; i < request_count; i++) {
        uint32_t bucket = myr_read_below(reader, MYR_REQUEST_BUCKETS);
        routes->requests[bucket] = read_request(routes, reader);
    }
    routes->has_requests = request_count > 0;
    return !reader->failed || MYR_FAIL(error, "the routes are damaged");
}
