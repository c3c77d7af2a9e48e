// The cost from each portal to one tile, the root, found by an A* search that runs backward from the root and
// can be taken further at any time (Silver, "Cooperative Pathfinding", 2005).
//
// A search follows from its portal graph, its root, its aim and its number of steps, so those are all to
// save.
#pragma once

#include "server/sim/pathfinding/portal_graph.h"

#define MYR_UNREACHED INT32_MAX
enum { MYR_TO_ROOT = MYR_MAX_PORTALS };

// One search's portals in one sector.
typedef struct {
    uint32_t exits; // a bit for each portal through which the way to the root leads out
    uint32_t portals[MYR_MAX_PORTALS];
} myr_page;

// What all searches draw on.
typedef struct {
    myr_page *pages; // page 0 stands for none
    struct myr_page_link {
        uint32_t sector, next;
    } * links;
    uint32_t page_count, spare_page, pages_in_use;
    uint64_t *heap;
    uint32_t heap_size;
} myr_search_pool;

typedef struct {
    const myr_portal_graph *graph;
    myr_tile root, aim;
    int32_t aim_radius; // the search favours no direction within this cost of its aim
    uint32_t steps;
    int32_t frontier; // the least estimate of a portal that is still open, or MYR_UNREACHED
    uint32_t first_page, page_count;
    uint32_t *page_of;                    // by sector; borrowed
    int16_t root_costs[MYR_SECTOR_TILES]; // costs to the root within its own sector
} myr_path_search;

// The best way on from a tile.
typedef struct {
    int32_t cost;    // all the way to the root, or MYR_UNREACHED
    uint32_t portal; // of the tile's sector, or MYR_TO_ROOT
} myr_sector_exit;

enum { MYR_MAX_SEARCH_STEPS = 24576 }; // in one call of myr_path_search_cover

void myr_search_pool_init(myr_search_pool *pool, uint32_t sectors);
void myr_search_pool_free(myr_search_pool *pool);
// Starting a search takes one page, and a step one at most.
uint32_t myr_search_spare_pages(const myr_search_pool *pool);

// The caller has set the graph, the root, the aim with its radius, and `page_of`, which is all zeros and is
// left so by myr_path_search_clear.
void myr_path_search_start(myr_path_search *search, myr_search_pool *pool);
void myr_path_search_clear(myr_path_search *search, myr_search_pool *pool);
// Searches until it has taken that many steps in all. False if the portals or the pages run out first.
bool myr_path_search_advance(myr_path_search *search, myr_search_pool *pool, uint32_t steps);
// Searches until the ways from the tile and its surroundings are known, and returns false if `most_steps` did
// not suffice.
bool myr_path_search_cover(myr_path_search *search, myr_search_pool *pool, myr_tile tile,
                           uint32_t most_steps);

myr_sector_exit myr_path_search_exit(const myr_path_search *search, const myr_search_pool *pool,
                                     myr_tile tile);
// Whether searching on could not improve on that way.
bool myr_path_search_is_sure(const myr_path_search *search, myr_tile tile, myr_sector_exit way);
