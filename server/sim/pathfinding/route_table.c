#include "server/sim/pathfinding/route_table.h"

#include "shared/base/random.h"

static uint64_t key_bits(myr_route_key key) {
    // A component is below 2^24: half the tiles of the largest map.
    return ((uint64_t)key.layer << MYR_TILE_BITS | key.component) << MYR_TILE_BITS |
           myr_tile_pack(key.destination);
}

static uint32_t bucket_of(myr_route_key key) {
    return myr_mix(key_bits(key)) % MYR_ROUTE_BUCKETS;
}

myr_route_key myr_route_key_for(const myr_routes *routes, myr_layer_id layer, myr_tile from,
                                myr_tile destination) {
    const myr_portal_graph *graph = &routes->layers[layer];
    uint32_t component = myr_component_of(graph, from);
    return (myr_route_key){destination,
                           component == myr_component_of(graph, destination) ? MYR_ANY_COMPONENT : component,
                           layer};
}

myr_route *myr_route_find(const myr_routes *routes, myr_route_key key) {
    for (uint32_t link = routes->buckets[bucket_of(key)]; link; link = routes->slots[link - 1].next)
        if (key_bits(routes->slots[link - 1].key) == key_bits(key)) return &routes->slots[link - 1];
    return NULL;
}

bool myr_route_has_room(const myr_routes *routes) {
    return routes->live_count < routes->capacity &&
           myr_search_spare_pages(&routes->pool) > MYR_MAX_SEARCH_STEPS + 1;
}

myr_route *myr_route_add(myr_routes *routes, myr_route_key key, const myr_path_search *search) {
    MYR_ASSERT(routes->live_count < routes->capacity);
    uint32_t slot = routes->spare_slot ? routes->spare_slot - 1 : routes->slot_count++;
    myr_route *route = &routes->slots[slot];
    routes->spare_slot = route->next;
    routes->live_count++;
    route->live = true;
    route->key = key;
    route->used_at = route->made_at = routes->clock;
    route->next = routes->buckets[bucket_of(key)];
    routes->buckets[bucket_of(key)] = slot + 1;
    route->revision = ++routes->revisions;
    route->search = (myr_path_search){.graph = &routes->layers[key.layer],
                                      .root = search->root,
                                      .aim = search->aim,
                                      .aim_radius = search->aim_radius,
                                      .page_of = &routes->page_tables[(size_t)slot * routes->sector_count]};
    myr_path_search_start(&route->search, &routes->pool);
    return route;
}

void myr_route_drop(myr_routes *routes, myr_route *route) {
    myr_path_search_clear(&route->search, &routes->pool);
    uint32_t *link = &routes->buckets[bucket_of(route->key)];
    while (&routes->slots[*link - 1] != route) link = &routes->slots[*link - 1].next;
    *link = route->next;
    route->live = false;
    route->next = routes->spare_slot;
    routes->spare_slot = (uint32_t)(route - routes->slots) + 1;
    routes->live_count--;
}

static myr_route_request greater(myr_route_request a, myr_route_request b) {
    return a.trip > b.trip || (a.trip == b.trip && a.group > b.group) ? a : b;
}

void myr_request_table_add(myr_request_table *table, uint32_t bucket, myr_route_request request) {
    if (!table->buckets[bucket].trip) table->filled[table->count++] = (uint16_t)bucket;
    table->buckets[bucket] = greater(table->buckets[bucket], request);
}

void myr_request_route(myr_routes *routes, myr_route_key key, myr_tile from, const myr_route_query *trip) {
    uint64_t tiles_apart = (uint64_t)myr_octile_cost(from, key.destination) / MYR_STRAIGHT_COST + 1;
    myr_route_request request = {(tiles_apart << MYR_TILE_BITS | myr_tile_pack(key.destination))
                                         << MYR_TILE_BITS |
                                     myr_tile_pack(from),
                                 (uint32_t)key.layer << 16 | (uint32_t)(trip->spread / MYR_TILE)};
    // The clock stirs the buckets, so that two keys do not meet twice.
    uint32_t bucket = myr_mix(key_bits(key) + myr_mix(routes->clock)) % MYR_REQUEST_BUCKETS;
    myr_request_table_add(&routes->workers[trip->worker].requests, bucket, request);
}

myr_route_request myr_request_in(const myr_routes *routes, uint32_t bucket) {
    myr_route_request request = {0};
    for (uint32_t worker = 0; worker < routes->worker_count; worker++)
        if (routes->workers[worker].requests.count)
            request = greater(request, routes->workers[worker].requests.buckets[bucket]);
    return request;
}

bool myr_has_requests(const myr_routes *routes) {
    for (uint32_t worker = 0; worker < routes->worker_count; worker++)
        if (routes->workers[worker].requests.count) return true;
    return false;
}

void myr_forget_requests(myr_routes *routes) {
    for (uint32_t worker = 0; worker < routes->worker_count; worker++) {
        myr_request_table *table = &routes->workers[worker].requests;
        while (table->count) table->buckets[table->filled[--table->count]] = (myr_route_request){0};
    }
}
