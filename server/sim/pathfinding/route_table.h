// The routes in use, and the requests for more. Private to this folder.
//
// Nothing may depend on which slot a route has: that differs between a match and its resumed copy.
#pragma once

#include <stdatomic.h>

#include "server/sim/pathfinding/search.h"

enum { MYR_REQUEST_BUCKETS = 4096, MYR_ROUTE_BUCKETS = 16384 };

typedef struct {
    myr_tile destination;
    // MYR_ANY_COMPONENT for those who can reach the destination. Each other component has a route of its own,
    // whose root is its nearest tile.
    uint32_t component;
} myr_route_key;

typedef struct {
    bool live;
    uint32_t next; // in its bucket or among the spare slots, as a slot + 1
    myr_route_key key;
    uint32_t made_at;
    _Atomic uint32_t used_at;
    myr_path_search search;
} myr_route;

// A tile that wants its way to a destination, packed so that the farthest is the greatest. Zero is none.
typedef uint64_t myr_route_request;

struct myr_routes {
    myr_portal_graph graph;
    myr_search_pool pool;
    uint32_t clock;
    bool ground_changed; // since the last work

    myr_route *slots;
    uint32_t *page_tables; // one for each slot
    uint32_t capacity, slot_count, live_count, spare_slot;
    uint32_t buckets[MYR_ROUTE_BUCKETS];

    // Each bucket keeps its greatest request, whoever comes first. The others are made again in the next
    // tick.
    _Atomic myr_route_request requests[MYR_REQUEST_BUCKETS];
    atomic_bool has_requests;
    myr_route_request unfinished;
};

myr_route_key myr_route_key_for(const myr_portal_graph *graph, myr_tile from, myr_tile destination);
myr_route *myr_route_find(const myr_routes *routes, myr_route_key key);
bool myr_route_has_room(const myr_routes *routes);
myr_route *myr_route_add(myr_routes *routes, myr_route_key key, myr_tile root, myr_tile aim);
void myr_route_drop(myr_routes *routes, myr_route *route);

void myr_route_request_make(myr_routes *routes, myr_route_key key, myr_tile from);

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

static inline myr_tile myr_route_request_from(myr_route_request request) {
    return myr_tile_unpack(request);
}

static inline myr_tile myr_route_request_destination(myr_route_request request) {
    return myr_tile_unpack(request >> MYR_TILE_BITS);
}

static inline uint32_t myr_route_request_tiles_apart(myr_route_request request) {
    return (uint32_t)(request >> 2 * MYR_TILE_BITS);
}
