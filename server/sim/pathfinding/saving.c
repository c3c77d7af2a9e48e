// Saved routes. A route is its description, and loading runs its search again for as many steps.
//
//     layout, clock, the unfinished request
//     count, then the words of each description
//     count, then bucket and request
#include "server/sim/pathfinding/routes.h"

#include "server/sim/pathfinding/route_table.h"
#include "shared/base/random.h"

// Rises whenever these bytes change, or a description would give another route. Routes saved under another
// number are left out, and their units ask again.
enum { LAYOUT = 2 };
enum { DESTINATION, COMPONENT, LAYER, ROOT, AIM, AIM_RADIUS, STEPS, MADE_AT, USED_AT, SAVED_ROUTE_WORDS };

typedef struct {
    uint32_t words[SAVED_ROUTE_WORDS];
} saved_route;

static saved_route saved_route_of(const myr_route *route) {
    return (saved_route){{[DESTINATION] = myr_tile_pack(route->key.destination),
                          [COMPONENT] = route->key.component,
                          [LAYER] = route->key.layer,
                          [AIM_RADIUS] = (uint32_t)route->search.aim_radius,
                          [ROOT] = myr_tile_pack(route->search.root),
                          [AIM] = myr_tile_pack(route->search.aim),
                          [STEPS] = route->search.steps,
                          [MADE_AT] = route->made_at,
                          [USED_AT] = route->used_at}};
}

static uint64_t hash_request(myr_route_request request) {
    return myr_mix(myr_mix(request.trip) + request.group);
}

uint64_t myr_routes_hash(const myr_routes *routes) {
    uint64_t hash = myr_mix(myr_mix(routes->clock) + hash_request(routes->unfinished));
    for (uint32_t slot = 0; slot < routes->slot_count; slot++) {
        if (!routes->slots[slot].live) continue;
        saved_route r = saved_route_of(&routes->slots[slot]);
        uint64_t of_route = 1;
        for (size_t i = 0; i < SAVED_ROUTE_WORDS; i++) of_route = myr_mix(of_route + r.words[i]);
        hash += of_route;
    }
    uint32_t buckets = myr_has_requests(routes) ? MYR_REQUEST_BUCKETS : 0;
    for (uint32_t i = 0; i < buckets; i++) hash += hash_request(myr_request_in(routes, i));
    return hash;
}

static void write_request(myr_route_request request, myr_writer *writer) {
    myr_write_u64(writer, request.trip);
    myr_write_u32(writer, request.group);
}

void myr_routes_save(const myr_routes *routes, myr_writer *writer) {
    myr_write_varint(writer, LAYOUT);
    myr_write_u32(writer, routes->clock);
    write_request(routes->unfinished, writer);
    myr_write_varint(writer, routes->live_count);
    for (uint32_t slot = 0; slot < routes->slot_count; slot++) {
        if (!routes->slots[slot].live) continue;
        saved_route r = saved_route_of(&routes->slots[slot]);
        for (size_t i = 0; i < SAVED_ROUTE_WORDS; i++) myr_write_u32(writer, r.words[i]);
    }
    uint32_t request_count = 0;
    for (uint32_t i = 0; i < MYR_REQUEST_BUCKETS; i++) request_count += myr_request_in(routes, i).trip != 0;
    myr_write_varint(writer, request_count);
    for (uint32_t i = 0; i < MYR_REQUEST_BUCKETS; i++) {
        if (!myr_request_in(routes, i).trip) continue;
        myr_write_varint(writer, i);
        write_request(myr_request_in(routes, i), writer);
    }
}

static myr_route_request read_request(const myr_routes *routes, myr_reader *reader) {
    myr_route_request request = {.trip = myr_read_u64(reader)};
    request.group = myr_read_u32(reader);
    const myr_cost_grid *grid = &routes->grounds[0].grid;
    if (!request.trip || (myr_cost_grid_holds(grid, myr_request_from(request)) &&
                          myr_cost_grid_holds(grid, myr_request_destination(request)) &&
                          myr_has_layer(routes, myr_request_layer(request))))
        return request;
    reader->failed = true;
    return (myr_route_request){0};
}

static bool read_route(myr_routes *routes, myr_reader *reader) {
    saved_route r;
    for (size_t i = 0; i < SAVED_ROUTE_WORDS; i++) r.words[i] = myr_read_u32(reader);
    if (reader->failed || !myr_has_layer(routes, r.words[LAYER]) || r.words[COMPONENT] >> MYR_TILE_BITS ||
        r.words[AIM_RADIUS] >> MYR_TILE_BITS)
        return false;
    myr_route_key key = {myr_tile_unpack(r.words[DESTINATION]), r.words[COMPONENT],
                         (myr_layer_id)r.words[LAYER]};
    myr_path_search search = {.root = myr_tile_unpack(r.words[ROOT]),
                              .aim = myr_tile_unpack(r.words[AIM]),
                              .aim_radius = (int32_t)r.words[AIM_RADIUS]};
    const myr_cost_grid *grid = &routes->layers[key.layer].grid;
    if (grid->movement_class.surface == MYR_OVER_ANYTHING || !myr_cost_grid_weight(grid, search.root) ||
        myr_route_find(routes, key) || myr_search_spare_pages(&routes->pool) == 0)
        return false;
    myr_route *route = myr_route_add(routes, key, &search);
    route->made_at = r.words[MADE_AT];
    route->used_at = r.words[USED_AT];
    return myr_path_search_advance(&route->search, &routes->pool, r.words[STEPS]);
}

bool myr_routes_load(myr_routes *routes, myr_reader *reader, myr_error *error) {
    MYR_ASSERT(routes->live_count == 0);
    myr_routes_repair(routes);
    if (myr_read_varint(reader) != LAYOUT && !reader->failed) return true;
    routes->clock = myr_read_u32(reader);
    routes->unfinished = read_request(routes, reader);
    uint32_t route_count = myr_read_below(reader, routes->capacity + 1);
    for (uint32_t i = 0; i < route_count; i++)
        if (!read_route(routes, reader)) return MYR_FAIL(error, "route %u does not fit the map", i);
    uint32_t request_count = myr_read_below(reader, MYR_REQUEST_BUCKETS + 1);
    for (uint32_t i = 0; i < request_count; i++) {
        uint32_t bucket = myr_read_below(reader, MYR_REQUEST_BUCKETS);
        myr_route_request request = read_request(routes, reader);
        if (request.trip) myr_request_table_add(&routes->workers[0].requests, bucket, request);
    }
    return !reader->failed || MYR_FAIL(error, "the routes are damaged");
}
