#include "server/sim/pathfinding/search.h"

#include "shared/base/memory.h"

enum {
    PAGE_CAPACITY = 1 << 19,
    // How far it runs past the tile that was asked for, so that units can stray without asking again.
    OVERRUN = 12 * MYR_STRAIGHT_COST,
};

// An entry of a page is 0 until the search reaches the portal, then its cost above these flags.
enum {
    OPEN = 1, // the sector beyond has yet to hear of this cost
    REACHED = 2,
    COST_SHIFT = 2,
    MOST_COST = 1 << 28,
};

static int32_t cost_of(uint32_t entry) {
    return entry ? (int32_t)(entry >> COST_SHIFT) : MOST_COST;
}

void myr_search_pool_init(myr_search_pool *pool, uint32_t sectors) {
    size_t most_open = (size_t)sectors + MYR_MAX_SEARCH_STEPS;
    *pool = (myr_search_pool){.pages = MYR_RESERVE(myr_page, PAGE_CAPACITY),
                              .links = MYR_RESERVE(struct myr_page_link, PAGE_CAPACITY),
                              .page_count = 1,
                              .heap = MYR_RESERVE(uint64_t, most_open * MYR_MAX_PORTALS)};
}

void myr_search_pool_free(myr_search_pool *pool) {
    myr_release(pool->pages);
    myr_release(pool->links);
    myr_release(pool->heap);
}

uint32_t myr_search_spare_pages(const myr_search_pool *pool) {
    return PAGE_CAPACITY - 1 - pool->pages_in_use;
}

static myr_page *page_of(myr_path_search *search, myr_search_pool *pool, uint32_t sector) {
    if (!search->page_of[sector]) {
        uint32_t page = pool->spare_page ? pool->spare_page : pool->page_count++;
        MYR_ASSERT(page < PAGE_CAPACITY);
        pool->spare_page = pool->links[page].next;
        pool->pages_in_use++;
        pool->pages[page] = (myr_page){0};
        pool->links[page] = (struct myr_page_link){sector, search->first_page};
        search->page_of[sector] = search->first_page = page;
        search->page_count++;
    }
    return &pool->pages[search->page_of[sector]];
}

void myr_path_search_clear(myr_path_search *search, myr_search_pool *pool) {
    while (search->first_page) {
        uint32_t page = search->first_page;
        struct myr_page_link *link = &pool->links[page];
        search->page_of[link->sector] = 0;
        search->first_page = link->next;
        link->next = pool->spare_page;
        pool->spare_page = page;
    }
    pool->pages_in_use -= search->page_count;
}

static int32_t estimate(const myr_path_search *search, myr_tile tile, int32_t cost) {
    int32_t remaining = myr_octile_cost(tile, search->aim) - search->aim_radius;
    return cost + MYR_MAX(remaining, 0);
}

// Keys never tie, so the order of the search does not depend on how the heap was built.
static void push(myr_search_pool *pool, int32_t priority, uint32_t sector, uint32_t portal) {
    uint64_t key = (uint64_t)priority << 32 | (sector * MYR_MAX_PORTALS + portal), *heap = pool->heap;
    uint32_t at = pool->heap_size++;
    for (; at > 0 && key < heap[(at - 1) / 2]; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = key;
}

static void pop(myr_search_pool *pool) {
    uint64_t *heap = pool->heap, last = heap[--pool->heap_size];
    uint32_t at = 0;
    for (uint32_t child = 1; child < pool->heap_size; child = 2 * at + 1) {
        child += heap[child + 1] < heap[child];
        if (heap[child] >= last) break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
}

static uint32_t *top_entry(const myr_path_search *search, const myr_search_pool *pool) {
    uint32_t node = (uint32_t)pool->heap[0];
    return &pool->pages[search->page_of[node / MYR_MAX_PORTALS]].portals[node % MYR_MAX_PORTALS];
}

// Drops the keys that a better cost has overtaken.
static void find_frontier(myr_path_search *search, myr_search_pool *pool) {
    while (pool->heap_size > 0 && !(*top_entry(search, pool) & OPEN)) pop(pool);
    search->frontier = pool->heap_size > 0 ? (int32_t)(pool->heap[0] >> 32) : MYR_UNREACHED;
}

static void gather_open_portals(myr_path_search *search, myr_search_pool *pool) {
    pool->heap_size = 0;
    for (uint32_t page = search->first_page; page; page = pool->links[page].next) {
        uint32_t sector = pool->links[page].sector;
        const myr_sector *layout = myr_graph_sector(search->graph, sector);
        for (uint32_t portal = 0; portal < layout->portal_count; portal++) {
            uint32_t entry = pool->pages[page].portals[portal];
            if (!(entry & OPEN)) continue;
            myr_tile corner = myr_sector_corner(&search->graph->grid, sector);
            myr_tile tile = myr_tile_in_sector(corner, layout->portals[portal].index);
            push(pool, estimate(search, tile, cost_of(entry)), sector, portal);
        }
    }
    find_frontier(search, pool);
}

void myr_path_search_start(myr_path_search *search, myr_search_pool *pool) {
    myr_tile root = search->root;
    const myr_cost_grid *grid = &search->graph->grid;
    uint32_t sector = myr_sector_of(grid, root);
    myr_integration_field field;
    myr_integrate(&field, grid, myr_sector_corner(grid, sector), &(uint8_t){myr_local_index(root)}, 1);
    for (uint32_t index = 0; index < MYR_SECTOR_TILES; index++)
        search->root_costs[index] = field.from[index].to[0];

    const myr_sector *layout = myr_graph_sector(search->graph, sector);
    uint32_t *portals = page_of(search, pool, sector)->portals;
    for (uint32_t portal = 0; portal < layout->portal_count; portal++) {
        int32_t cost = search->root_costs[layout->portals[portal].index];
        if (cost < MYR_FIELD_UNREACHED) portals[portal] = (uint32_t)cost << COST_SHIFT | REACHED | OPEN;
    }
    gather_open_portals(search, pool);
}

// Carries the best open portal's cost into the sector beyond it, and returns that sector.
static uint32_t step(myr_path_search *search, myr_search_pool *pool) {
    const myr_cost_grid *grid = &search->graph->grid;
    uint32_t node = (uint32_t)pool->heap[0], portal = node % MYR_MAX_PORTALS,
             *entry = top_entry(search, pool);
    pop(pool);
    *entry &= ~(uint32_t)OPEN;
    search->steps++;

    const myr_sector *near = myr_graph_sector(search->graph, node / MYR_MAX_PORTALS);
    myr_tile inside =
        myr_tile_in_sector(myr_sector_corner(grid, node / MYR_MAX_PORTALS), near->portals[portal].index);
    myr_tile beyond = myr_step_through(inside, near->portals[portal].side);
    uint32_t sector = myr_sector_of(grid, beyond);
    myr_page *page = page_of(search, pool, sector);
    uint32_t *portals = page->portals;
    const myr_sector *far = myr_graph_sector(search->graph, sector);
    uint32_t facing = myr_facing_portal(near, portal, far);
    int32_t cost = cost_of(*entry) + myr_step_cost(myr_cost_grid_weight(grid, inside),
                                                   myr_cost_grid_weight(grid, beyond), false);
    if (cost < cost_of(portals[facing])) {
        portals[facing] = (uint32_t)cost << COST_SHIFT | REACHED;
        page->exits |= 1U << facing;
        myr_tile corner = {beyond.x & -MYR_SECTOR_SIDE, beyond.y & -MYR_SECTOR_SIDE};
        for (uint32_t other = 0; other < far->portal_count; other++) {
            int32_t across = myr_sector_cost(far, myr_local_index(beyond), other);
            if (across == MYR_FIELD_UNREACHED || cost + across >= cost_of(portals[other])) continue;
            portals[other] = (uint32_t)(cost + across) << COST_SHIFT | REACHED | OPEN;
            page->exits &= ~(1U << other);
            myr_tile tile = myr_tile_in_sector(corner, far->portals[other].index);
            push(pool, estimate(search, tile, cost + across), sector, other);
        }
    }
    find_frontier(search, pool);
    return sector;
}

bool myr_path_search_advance(myr_path_search *search, myr_search_pool *pool, uint32_t steps) {
    for (uint32_t taken = 0; search->steps < steps; taken++) {
        if (taken % MYR_MAX_SEARCH_STEPS == 0) gather_open_portals(search, pool);
        if (search->frontier == MYR_UNREACHED || myr_search_spare_pages(pool) == 0) return false;
        step(search, pool);
    }
    return true;
}

static int32_t frontier_to_cover(const myr_path_search *search, const myr_search_pool *pool, myr_tile tile) {
    int32_t cost = myr_path_search_exit(search, pool, tile).cost;
    return cost == MYR_UNREACHED ? MYR_UNREACHED : estimate(search, tile, cost) + OVERRUN;
}

bool myr_path_search_cover(myr_path_search *search, myr_search_pool *pool, myr_tile tile,
                           uint32_t most_steps) {
    // A search that is asked to grow grows by a share at least, or stragglers would wait one after another.
    uint32_t least = search->steps + search->steps / 4, most = search->steps + most_steps;
    uint32_t sector = myr_sector_of(&search->graph->grid, tile);
    int32_t enough = frontier_to_cover(search, pool, tile);
    gather_open_portals(search, pool);
    while (search->frontier != MYR_UNREACHED && (search->frontier < enough || search->steps < least)) {
        if (search->steps == most) return search->frontier >= enough;
        if (step(search, pool) == sector) enough = frontier_to_cover(search, pool, tile);
    }
    return true;
}

myr_sector_exit myr_path_search_exit(const myr_path_search *search, const myr_search_pool *pool,
                                     myr_tile tile) {
    const myr_cost_grid *grid = &search->graph->grid;
    uint32_t sector = myr_sector_of(grid, tile), index = myr_local_index(tile);
    myr_sector_exit best = {MYR_UNREACHED, MYR_TO_ROOT};
    if (!search->page_of[sector]) return best;
    if (sector == myr_sector_of(grid, search->root) && search->root_costs[index] < MYR_FIELD_UNREACHED)
        best.cost = search->root_costs[index];
    const myr_sector *layout = myr_graph_sector(search->graph, sector);
    const myr_page *page = &pool->pages[search->page_of[sector]];
    for (uint32_t exits = page->exits; exits; exits &= exits - 1) {
        uint32_t portal = (uint32_t)__builtin_ctz(exits);
        int32_t across = myr_sector_cost(layout, index, portal),
                cost = across + (int32_t)(page->portals[portal] >> COST_SHIFT);
        bool is_better = across < MYR_FIELD_UNREACHED && cost < best.cost;
        best.portal = is_better ? portal : best.portal;
        best.cost = is_better ? cost : best.cost;
    }
    return best;
}

bool myr_path_search_is_sure(const myr_path_search *search, myr_tile tile, myr_sector_exit way) {
    return way.cost != MYR_UNREACHED && estimate(search, tile, way.cost) <= search->frontier;
}
