#include "server/sim/pathfinding/field.h"

#include "shared/base/memory.h"

enum {
    PAGE_CAPACITY = 1 << 19,
    // The search favours no direction within this cost of its aim, which is about the width of a group.
    AIM_RADIUS = 12 * MYR_STRAIGHT_COST,
    // How far it runs past the tile that was asked for, so that units can stray without asking again.
    OVERRUN = 12 * MYR_STRAIGHT_COST,
};

// An entry of a page is 0 until the search reaches the door, then its cost above these flags.
enum {
    OPEN = 1, // the sector beyond has yet to hear of this cost
    EXIT = 2, // the way to the root leads out through this door
    REACHED = 4,
    COST_SHIFT = 3,
    MOST_COST = 1 << 28,
};

static int32_t cost_of(uint32_t entry) {
    return entry ? (int32_t)(entry >> COST_SHIFT) : MOST_COST;
}

void myr_search_init(myr_search *search, const myr_chart *chart) {
    size_t most_open = (size_t)myr_sector_count(&chart->ground) + MYR_MAX_SEARCH_STEPS;
    *search = (myr_search){.chart = chart,
                           .pages = MYR_RESERVE(myr_page, PAGE_CAPACITY),
                           .links = MYR_RESERVE(struct myr_page_link, PAGE_CAPACITY),
                           .page_count = 1,
                           .heap = MYR_RESERVE(uint64_t, most_open * MYR_MAX_DOORS)};
}

void myr_search_free(myr_search *search) {
    myr_release(search->pages);
    myr_release(search->links);
    myr_release(search->heap);
}

uint32_t myr_search_spare_pages(const myr_search *search) {
    return PAGE_CAPACITY - 1 - search->pages_in_use;
}

static uint32_t *doors_of(myr_field *field, myr_search *search, uint32_t sector) {
    if (!field->page_of[sector]) {
        uint32_t page = search->spare_page ? search->spare_page : search->page_count++;
        MYR_ASSERT(page < PAGE_CAPACITY);
        search->spare_page = search->links[page].next;
        search->pages_in_use++;
        search->pages[page] = (myr_page){0};
        search->links[page] = (struct myr_page_link){sector, field->first_page};
        field->page_of[sector] = field->first_page = page;
        field->page_count++;
    }
    return search->pages[field->page_of[sector]].doors;
}

void myr_field_clear(myr_field *field, myr_search *search) {
    while (field->first_page) {
        uint32_t page = field->first_page;
        struct myr_page_link *link = &search->links[page];
        field->page_of[link->sector] = 0;
        field->first_page = link->next;
        link->next = search->spare_page;
        search->spare_page = page;
    }
    search->pages_in_use -= field->page_count;
}

static int32_t estimate(const myr_field *field, myr_tile tile, int32_t cost) {
    int32_t remaining = myr_octile_cost(tile, field->aim) - AIM_RADIUS;
    return cost + MYR_MAX(remaining, 0);
}

// Keys never tie, so the order of the search does not depend on how the heap was built.
static void push(myr_search *search, int32_t priority, uint32_t sector, uint32_t door) {
    uint64_t key = (uint64_t)priority << 32 | (sector * MYR_MAX_DOORS + door), *heap = search->heap;
    uint32_t at = search->heap_size++;
    for (; at > 0 && key < heap[(at - 1) / 2]; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = key;
}

static void pop(myr_search *search) {
    uint64_t *heap = search->heap, last = heap[--search->heap_size];
    uint32_t at = 0;
    for (uint32_t child = 1; child < search->heap_size; child = 2 * at + 1) {
        child += heap[child + 1] < heap[child];
        if (heap[child] >= last) break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
}

static uint32_t *top_entry(const myr_field *field, const myr_search *search) {
    uint32_t node = (uint32_t)search->heap[0];
    return &search->pages[field->page_of[node / MYR_MAX_DOORS]].doors[node % MYR_MAX_DOORS];
}

// Drops the keys that a better cost has overtaken.
static void find_frontier(myr_field *field, myr_search *search) {
    while (search->heap_size > 0 && !(*top_entry(field, search) & OPEN)) pop(search);
    field->frontier = search->heap_size > 0 ? (int32_t)(search->heap[0] >> 32) : MYR_UNREACHED;
}

static void gather_open_doors(myr_field *field, myr_search *search) {
    search->heap_size = 0;
    for (uint32_t page = field->first_page; page; page = search->links[page].next) {
        uint32_t sector = search->links[page].sector;
        const myr_sector *layout = myr_chart_sector(search->chart, sector);
        for (uint32_t door = 0; door < layout->door_count; door++) {
            uint32_t entry = search->pages[page].doors[door];
            if (!(entry & OPEN)) continue;
            myr_tile corner = myr_sector_corner(&search->chart->ground, sector);
            myr_tile tile = myr_tile_of_spot(corner, layout->doors[door].spot);
            push(search, estimate(field, tile, cost_of(entry)), sector, door);
        }
    }
    find_frontier(field, search);
}

void myr_field_start(myr_field *field, myr_search *search, myr_tile root, myr_tile aim, uint32_t *page_of) {
    *field = (myr_field){.root = root, .aim = aim};
    field->page_of = page_of;
    const myr_ground *ground = &search->chart->ground;
    uint32_t sector = myr_sector_of(ground, root);
    myr_flood flood;
    myr_flood_fill(&flood, ground, myr_sector_corner(ground, sector), &(uint8_t){myr_spot_of(root)}, 1);
    for (uint32_t spot = 0; spot < MYR_SECTOR_TILES; spot++) field->home[spot] = flood.from[spot].to[0];

    const myr_sector *layout = myr_chart_sector(search->chart, sector);
    uint32_t *doors = doors_of(field, search, sector);
    for (uint32_t door = 0; door < layout->door_count; door++) {
        int32_t cost = field->home[layout->doors[door].spot];
        if (cost < MYR_FLOOD_UNREACHED) doors[door] = (uint32_t)cost << COST_SHIFT | REACHED | OPEN;
    }
    gather_open_doors(field, search);
}

// Carries the best open door's cost into the sector beyond it, and returns that sector.
static uint32_t step(myr_field *field, myr_search *search) {
    const myr_ground *ground = &search->chart->ground;
    uint32_t node = (uint32_t)search->heap[0], door = node % MYR_MAX_DOORS, *entry = top_entry(field, search);
    pop(search);
    *entry &= ~(uint32_t)OPEN;
    field->steps++;

    const myr_sector *near = myr_chart_sector(search->chart, node / MYR_MAX_DOORS);
    myr_tile inside =
        myr_tile_of_spot(myr_sector_corner(ground, node / MYR_MAX_DOORS), near->doors[door].spot);
    myr_tile beyond = myr_step_through(inside, near->doors[door].side);
    uint32_t sector = myr_sector_of(ground, beyond), *doors = doors_of(field, search, sector);
    const myr_sector *far = myr_chart_sector(search->chart, sector);
    uint32_t facing = myr_facing_door(near, door, far);
    int32_t cost = cost_of(*entry) +
                   myr_step_cost(myr_ground_weight(ground, inside), myr_ground_weight(ground, beyond), false);
    if (cost < cost_of(doors[facing])) {
        doors[facing] = (uint32_t)cost << COST_SHIFT | REACHED | EXIT;
        myr_tile corner = {beyond.x & -MYR_SECTOR_SIDE, beyond.y & -MYR_SECTOR_SIDE};
        for (uint32_t other = 0; other < far->door_count; other++) {
            int32_t across = myr_sector_cost(far, myr_spot_of(beyond), other);
            if (across == MYR_FLOOD_UNREACHED || cost + across >= cost_of(doors[other])) continue;
            doors[other] = (uint32_t)(cost + across) << COST_SHIFT | REACHED | OPEN;
            myr_tile tile = myr_tile_of_spot(corner, far->doors[other].spot);
            push(search, estimate(field, tile, cost + across), sector, other);
        }
    }
    find_frontier(field, search);
    return sector;
}

bool myr_field_advance(myr_field *field, myr_search *search, uint32_t steps) {
    for (uint32_t taken = 0; field->steps < steps; taken++) {
        if (taken % MYR_MAX_SEARCH_STEPS == 0) gather_open_doors(field, search);
        if (field->frontier == MYR_UNREACHED || myr_search_spare_pages(search) == 0) return false;
        step(field, search);
    }
    return true;
}

static int32_t frontier_to_cover(const myr_field *field, const myr_search *search, myr_tile tile) {
    int32_t cost = myr_field_way(field, search, tile).cost;
    return cost == MYR_UNREACHED ? MYR_UNREACHED : estimate(field, tile, cost) + OVERRUN;
}

bool myr_field_cover(myr_field *field, myr_search *search, myr_tile tile, uint32_t most_steps) {
    // A field that is asked to grow grows by a share at least, or stragglers would wait one after another.
    uint32_t least = field->steps + field->steps / 4, most = field->steps + most_steps;
    uint32_t sector = myr_sector_of(&search->chart->ground, tile);
    int32_t enough = frontier_to_cover(field, search, tile);
    gather_open_doors(field, search);
    while (field->frontier != MYR_UNREACHED && (field->frontier < enough || field->steps < least)) {
        if (field->steps == most) return field->frontier >= enough;
        if (step(field, search) == sector) enough = frontier_to_cover(field, search, tile);
    }
    return true;
}

myr_way myr_field_way(const myr_field *field, const myr_search *search, myr_tile tile) {
    const myr_ground *ground = &search->chart->ground;
    uint32_t sector = myr_sector_of(ground, tile), spot = myr_spot_of(tile);
    myr_way best = {MYR_UNREACHED, MYR_TO_ROOT};
    if (!field->page_of[sector]) return best;
    if (sector == myr_sector_of(ground, field->root) && field->home[spot] < MYR_FLOOD_UNREACHED)
        best.cost = field->home[spot];
    const myr_sector *layout = myr_chart_sector(search->chart, sector);
    const uint32_t *doors = search->pages[field->page_of[sector]].doors;
    for (uint32_t door = 0; door < layout->door_count; door++) {
        if (!(doors[door] & EXIT)) continue;
        int32_t across = myr_sector_cost(layout, spot, door), cost = across + cost_of(doors[door]);
        if (across < MYR_FLOOD_UNREACHED && cost < best.cost) best = (myr_way){cost, door};
    }
    return best;
}

bool myr_field_is_sure(const myr_field *field, myr_tile tile, myr_way way) {
    return way.cost != MYR_UNREACHED && estimate(field, tile, way.cost) <= field->frontier;
}
