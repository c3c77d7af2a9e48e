// The routes in use, and the requests for more. Private to this folder.
//
// Nothing may depend on which slot a route has: that differs between a match and its resumed copy.
#pragma once

#include <stdatomic.h>

#include "server/sim/pathfinding/corner_cache.h"

enum { MYR_REQUEST_BUCKETS = 4096, MYR_ROUTE_BUCKETS = 16384 };

typedef struct {
    myr_tile destination;
    // MYR_ANY_COMPONENT for those who can reach the destination. Each other component has a route of its own,
    // whose root is its nearest tile.
    uint32_t component;
    myr_layer_id layer;
} myr_route_key;

typedef struct {
    bool live;
    uint32_t next; // in its bucket or among the spare slots, as a slot + 1
    myr_route_key key;
    uint32_t made_at;
    _Atomic uint32_t used_at;
    uint64_t revision; // for the caches; new whenever the search or its grid changes
    myr_path_search search;
} myr_route;

// A tile that wants its way to a destination. Of two, the one with the greater words is served first.
typedef struct {
    uint64_t trip;  // how many tiles apart they are plus one, the destination, and the tile; zero for none
    uint32_t group; // the layer, and below it the group's spread in tiles
} myr_route_request;

// Each bucket keeps its greatest request, whoever comes first. The others are made again in a later tick.
typedef struct {
    myr_route_request buckets[MYR_REQUEST_BUCKETS];
    uint16_t filled[MYR_REQUEST_BUCKETS];
    uint32_t count;
} myr_request_table;

typedef struct {
    _Alignas(64) myr_corner_cache corners;
    myr_request_table requests;
} myr_route_worker;

struct myr_routes {
    myr_portal_graph *terrains, *grounds, *layers; // one that nobody uses has no grid
    uint32_t class_count, layer_count, dormant_classes;
    uint32_t sector_count;

    myr_search_pool pool;
    uint32_t clock;
    uint64_t revisions;
    bool needs_repair;

    myr_route *slots;
    uint32_t *page_tables; // one for each slot
    uint32_t capacity, slot_count, live_count, spare_slot;
    uint32_t buckets[MYR_ROUTE_BUCKETS];

    myr_route_worker *workers;
    uint32_t worker_count;
    myr_route_request unfinished;
};

myr_route_key myr_route_key_for(const myr_routes *routes, myr_layer_id layer, myr_tile from,
                                myr_tile destination);
myr_route *myr_route_find(const myr_routes *routes, myr_route_key key);
bool myr_route_has_room(const myr_routes *routes);
// `search` gives the root, and the aim with its radius.
myr_route *myr_route_add(myr_routes *routes, myr_route_key key, const myr_path_search *search);
void myr_route_drop(myr_routes *routes, myr_route *route);

void myr_request_route(myr_routes *routes, myr_route_key key, myr_tile from, const myr_route_query *trip);
void myr_request_table_add(myr_request_table *table, uint32_t bucket, myr_route_request request);
// The greatest of all the workers' requests in a bucket.
myr_route_request myr_request_in(const myr_routes *routes, uint32_t bucket);
bool myr_has_requests(const myr_routes *routes);
void myr_forget_requests(myr_routes *routes);

enum { MYR_TILE_AXIS_BITS = 12, MYR_TILE_BITS = 2 * MYR_TILE_AXIS_BITS };
_Static_assert(MYR_MAX_MAP_TILES <= 1 << MYR_TILE_AXIS_BITS, "a tile must fit its bits");

static inline uint32_t myr_tile_pack(myr_tile tile) {
    return (uint32_t)(tile.y << MYR_TILE_AXIS_BITS | tile.x);
}

// Ignores the bits above the tile's.
static inline myr_tile myr_tile_unpack(uint64_t bits) {
    const uint32_t mask = (1 << MYR_TILE_AXIS_BITS) - 1;
    return (myr_tile){(int32_t)(bits & mask), (int32_t)(bits >> MYR_TILE_AXIS_BITS & mask)};
}

static inline myr_tile myr_request_from(myr_route_request request) {
    return myr_tile_unpack(request.trip);
}

static inline myr_tile myr_request_destination(myr_route_request request) {
    return myr_tile_unpack(request.trip >> MYR_TILE_BITS);
}

static inline uint32_t myr_request_tiles_apart(myr_route_request request) {
    return (uint32_t)(request.trip >> 2 * MYR_TILE_BITS);
}

static inline myr_layer_id myr_request_layer(myr_route_request request) {
    return (myr_layer_id)(request.group >> 16);
}

static inline int32_t myr_request_spread_tiles(myr_route_request request) {
    return (uint16_t)request.group;
}

static inline bool myr_has_layer(const myr_routes *routes, uint32_t layer) {
    return layer < routes->layer_count && routes->layers[layer].terrain;
}
