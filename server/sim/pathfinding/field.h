// The cost from each door to one tile, the root, found by an A* search that runs backward from the root and
// can be taken further at any time (Silver, "Cooperative Pathfinding", 2005).
//
// A field follows from the chart, its root, its aim and its number of steps, so those three are all to save.
#pragma once

#include "server/sim/pathfinding/chart.h"

#define MYR_UNREACHED INT32_MAX
enum { MYR_TO_ROOT = MYR_MAX_DOORS };

// One field's doors in one sector.
typedef struct {
    uint32_t doors[MYR_MAX_DOORS];
} myr_page;

// What all fields draw on.
typedef struct {
    const myr_chart *chart;
    myr_page *pages; // page 0 stands for none
    struct myr_page_link {
        uint32_t sector, next;
    } * links;
    uint32_t page_count, spare_page, pages_in_use;
    uint64_t *heap;
    uint32_t heap_size;
} myr_search;

typedef struct {
    myr_tile root, aim;
    uint32_t steps;
    int32_t frontier; // the least estimate of a door that is still open, or MYR_UNREACHED
    uint32_t first_page, page_count;
    uint32_t *page_of;              // by sector; borrowed
    int16_t home[MYR_SECTOR_TILES]; // costs to the root within its own sector
} myr_field;

// The best way on from a tile.
typedef struct {
    int32_t cost;  // all the way to the root, or MYR_UNREACHED
    uint32_t door; // of the tile's sector, or MYR_TO_ROOT
} myr_way;

enum { MYR_MAX_SEARCH_STEPS = 24576 }; // in one call of myr_field_cover

void myr_search_init(myr_search *search, const myr_chart *chart);
void myr_search_free(myr_search *search);
// Starting a field takes one page, and a step one at most.
uint32_t myr_search_spare_pages(const myr_search *search);

// `page_of` is all zeros, and is left so by myr_field_clear.
void myr_field_start(myr_field *field, myr_search *search, myr_tile root, myr_tile aim, uint32_t *page_of);
void myr_field_clear(myr_field *field, myr_search *search);
// Searches until the field has taken that many steps in all. False if the doors or the pages run out first.
bool myr_field_advance(myr_field *field, myr_search *search, uint32_t steps);
// Searches until the ways from the tile and its surroundings are known, and returns false if `most_steps` did
// not suffice.
bool myr_field_cover(myr_field *field, myr_search *search, myr_tile tile, uint32_t most_steps);

myr_way myr_field_way(const myr_field *field, const myr_search *search, myr_tile tile);
// Whether searching on could not improve on that way.
bool myr_field_is_sure(const myr_field *field, myr_tile tile, myr_way way);
