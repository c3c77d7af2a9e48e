#include "server/sim/pathfinding/route_table.h"

#include "server/sim/pathfinding/components.h"
#include "shared/base/random.h"

static uint64_t key_bits(myr_route_key key) {
    return (uint64_t)key.component << MYR_TILE_BITS | myr_tile_pack(key.destination);
}

static uint32_t bucket_of(myr_route_key key) {
    return myr_mix(key_bits(key)) % MYR_ROUTE_BUCKETS;
}

myr_route_key myr_route_key_for(const myr_portal_graph *graph, myr_tile from, myr_tile destination) {
    uint32_t component = myr_component_of(graph, from);
    return (myr_route_key){destination,
                           component == myr_component_of(graph, destination) ? MYR_ANY_COMPONENT : component};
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

myr_route *myr_route_add(myr_routes *routes, myr_route_key key, myr_tile root, myr_tile aim) {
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
    uint32_t *page_table = &routes->page_tables[(size_t)slot * myr_sector_count(&routes->graph.grid)];
    myr_path_search_start(&route->search, &routes->pool, root, aim, page_table);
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

void myr_route_request_make(myr_routes *routes, myr_route_key key, myr_tile from) {
    uint64_t tiles_apart = (uint64_t)myr_octile_cost(from, key.destination) / MYR_STRAIGHT_COST + 1;
    myr_route_request request = (tiles_apart << MYR_TILE_BITS | myr_tile_pack(key.destination))
                                    << MYR_TILE_BITS |
                                myr_tile_pack(from);
    // The clock stirs the buckets, so that two keys do not meet twice.
    _Atomic myr_route_request *bucket =
        &routes->requests[myr_mix(key_bits(key) + myr_mix(routes->clock)) % MYR_REQUEST_BUCKETS];
    myr_route_request held = atomic_load_explicit(bucket, memory_order_relaxed);
    if (held == 0) atomic_store_explicit(&routes->has_requests, true, memory_order_relaxed);
    while (held < request && !atomic_compare_exchange_weak(bucket, &held, request)) continue;
}
