// Building and changing cost grids.
#include "server/sim/pathfinding/cost_grid.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/limits.h"
#include "shared/base/memory.h"

enum {
    OBSTACLES = MYR_GROUND_BLOCKED | MYR_GROUND_ROUGH,
    OWN_FLAGS = OBSTACLES | MYR_GROUND_BREACHABLE, // the rest of a byte follows from the tiles around it
    WIDEST_WINDOW = MYR_MAX_FOOTPRINT + MYR_MAX_CLEARANCE + 2 * MYR_NEAREST,
};

// A copy of some tiles, row by row, which is easier to work on than pages.
typedef struct {
    myr_tile_area range;
    int32_t width;
    uint8_t *tiles;
} window;

#define FOR_TILES(tile, range)                                                                               \
    for (myr_tile(tile) = (range).low; (tile).y <= (range).high.y; (tile).y++)                               \
        for ((tile).x = (range).low.x; (tile).x <= (range).high.x; (tile).x++)

static uint8_t *bits_of(const window *copy, myr_tile tile) {
    return &copy->tiles[(ptrdiff_t)(tile.y - copy->range.low.y) * copy->width + tile.x - copy->range.low.x];
}

static myr_tile_area widen(const myr_cost_grid *grid, myr_tile_area range, int32_t before, int32_t after) {
    return (myr_tile_area){
        {MYR_MAX(range.low.x - before, 0), MYR_MAX(range.low.y - before, 0)},
        {MYR_MIN(range.high.x + after, grid->columns - 1), MYR_MIN(range.high.y + after, grid->rows - 1)}};
}

// A unit needs a free square around its tile, so whatever blocks some tiles also blocks these.
static myr_tile_area widen_by_clearance(const myr_cost_grid *grid, myr_tile_area range) {
    int32_t clearance = grid->movement_class.clearance;
    return widen(grid, range, clearance / 2, (clearance - 1) / 2);
}

// One pass of a chamfer distance transform: in reading order for a step of 1, and against it for -1.
static void spread_nearness(const window *copy, int32_t step) {
    int32_t width = copy->width, height = copy->range.high.y - copy->range.low.y + 1;
    for (int32_t y = step > 0 ? 0 : height - 1; y >= 0 && y < height; y += step) {
        uint8_t *row = copy->tiles + (ptrdiff_t)y * width;
        const uint8_t *before = copy->tiles + (ptrdiff_t)MYR_CLAMP(y - step, 0, height - 1) * width;
        for (int32_t x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
            int32_t back = MYR_CLAMP(x - step, 0, width - 1), on = MYR_CLAMP(x + step, 0, width - 1);
            int32_t around = MYR_MAX(row[back], MYR_MAX(before[back], MYR_MAX(before[x], before[on])));
            int32_t nearness = (around >> MYR_NEARNESS_SHIFT) - 1;
            if (nearness > row[x] >> MYR_NEARNESS_SHIFT)
                row[x] = (uint8_t)((row[x] & MYR_GROUND_FLAGS) | nearness << MYR_NEARNESS_SHIFT);
        }
    }
}

// Works out the rest of each byte in `inner` from the tiles' own flags.
static void derive_bits(const window *copy, myr_tile_area inner) {
    FOR_TILES(tile, inner) {
        uint8_t *bits = bits_of(copy, tile);
        *bits = (*bits & OWN_FLAGS) | (*bits & OBSTACLES ? MYR_NEAREST << MYR_NEARNESS_SHIFT : 0);
    }
    FOR_TILES(tile, copy->range) {
        if (!(*bits_of(copy, tile) & MYR_GROUND_BLOCKED)) continue;
        myr_tile_area around = {{MYR_MAX(tile.x - 1, inner.low.x), MYR_MAX(tile.y - 1, inner.low.y)},
                                {MYR_MIN(tile.x + 1, inner.high.x), MYR_MIN(tile.y + 1, inner.high.y)}};
        FOR_TILES(beside, around) {
            *bits_of(copy, beside) |= MYR_GROUND_BY_BLOCKED;
        }
    }
    spread_nearness(copy, 1);
    spread_nearness(copy, -1);
}

// A sector gets a page of its own when it first differs from the one that it shares.
static uint8_t *own_page(myr_cost_grid *grid, uint32_t sector) {
    myr_cost_grid *owner = grid->terrain ? grid->terrain : grid;
    uint32_t shared = grid->terrain ? grid->terrain->page_of[sector] : 0;
    if (grid->page_of[sector] == shared) {
        grid->page_of[sector] = owner->page_count++ * MYR_SECTOR_TILES;
        memcpy(grid->pages + grid->page_of[sector], grid->pages + shared, MYR_SECTOR_TILES);
    }
    return grid->pages + grid->page_of[sector];
}

static void store(myr_cost_grid *grid, const window *copy) {
    FOR_TILES(tile, copy->range) {
        uint8_t old = myr_cost_grid_at(grid, tile), bits = *bits_of(copy, tile);
        if (bits == old) continue;
        own_page(grid, myr_sector_of(grid, tile))[myr_local_index(tile)] = bits;
        grid->obstacle_count += (uint32_t)(!(old & OBSTACLES) - !(bits & OBSTACLES));
        grid->free_count += (uint32_t)(!(bits & MYR_GROUND_BLOCKED) - !(old & MYR_GROUND_BLOCKED));
    }
}

static uint8_t flags_on(myr_surface surface, myr_terrain terrain) {
    enum { ROUGH = MYR_GROUND_ROUGH, BLOCKED = MYR_GROUND_BLOCKED };
    static const uint8_t flags[][MYR_WALL + 1] = {
        [MYR_OVER_LAND] = {[MYR_ROUGH] = ROUGH, [MYR_WATER] = BLOCKED, [MYR_WALL] = BLOCKED},
        [MYR_OVER_LAND_AND_WATER] = {[MYR_ROUGH] = ROUGH, [MYR_WALL] = BLOCKED},
        [MYR_OVER_WATER] = {[MYR_OPEN] = BLOCKED, [MYR_ROUGH] = BLOCKED, [MYR_WALL] = BLOCKED},
        [MYR_OVER_ANYTHING] = {0},
    };
    return flags[surface][terrain];
}

static void read_terrain(myr_cost_grid *grid, const myr_map *map) {
    window copy = {{{0, 0}, {grid->columns - 1, grid->rows - 1}},
                   grid->columns,
                   MYR_NEW_ARRAY(uint8_t, grid->free_count)};
    FOR_TILES(tile, copy.range) {
        uint8_t flags = flags_on(grid->movement_class.surface, myr_map_tile(map, tile.x, tile.y));
        *bits_of(&copy, tile) |= flags;
        if (!(flags & MYR_GROUND_BLOCKED)) continue;
        myr_tile_area too_near = widen_by_clearance(grid, (myr_tile_area){tile, tile});
        FOR_TILES(beside, too_near) {
            *bits_of(&copy, beside) |= MYR_GROUND_BLOCKED;
        }
    }
    derive_bits(&copy, copy.range);
    store(grid, &copy);
    free(copy.tiles);
}

void myr_cost_grid_init(myr_cost_grid *grid, const myr_map *map, myr_movement_class movement_class,
                        uint32_t overlays) {
    *grid = (myr_cost_grid){.size = map->size,
                            .columns = (int32_t)map->columns,
                            .rows = (int32_t)map->rows,
                            .free_count = map->columns * map->rows,
                            .movement_class = movement_class,
                            .page_count = 1};
    grid->sector_columns = (grid->columns + MYR_SECTOR_SIDE - 1) / MYR_SECTOR_SIDE;
    grid->sector_rows = (grid->rows + MYR_SECTOR_SIDE - 1) / MYR_SECTOR_SIDE;
    grid->pages =
        MYR_RESERVE(uint8_t, ((size_t)myr_sector_count(grid) * (overlays + 1) + 2) * MYR_SECTOR_TILES);
    grid->page_of = MYR_NEW_ARRAY(uint32_t, myr_sector_count(grid));
    if (map->tiles || flags_on(movement_class.surface, MYR_OPEN)) read_terrain(grid, map);
}

void myr_cost_grid_init_overlay(myr_cost_grid *grid, myr_cost_grid *terrain) {
    *grid = *terrain;
    grid->terrain = terrain;
    grid->page_of = MYR_NEW_ARRAY(uint32_t, myr_sector_count(grid));
    memcpy(grid->page_of, terrain->page_of, myr_sector_count(grid) * sizeof *grid->page_of);
}

void myr_cost_grid_free(myr_cost_grid *grid) {
    if (!grid->terrain) myr_release(grid->pages);
    free(grid->page_of);
}

// Where buildings are too near each other for the class, a wall outweighs one that can be breached.
static uint8_t flags_after(uint8_t flags, uint8_t of_terrain, myr_site_change change) {
    if (change == MYR_CLEAR_SITE) return of_terrain;
    if (change == MYR_PLACE_WALL) return (flags & ~MYR_GROUND_BREACHABLE) | MYR_GROUND_BLOCKED;
    return flags & MYR_GROUND_BLOCKED ? flags : flags | MYR_GROUND_BLOCKED | MYR_GROUND_BREACHABLE;
}

myr_tile_area myr_cost_grid_change_site(myr_cost_grid *grid, myr_tile_area site, myr_site_change change) {
    myr_tile_area changed = widen_by_clearance(grid, site);
    uint8_t tiles[WIDEST_WINDOW * WIDEST_WINDOW] = {0};
    // The outermost ring is too far away to change, and tells the rest how near the obstacles beyond it are.
    window copy = {.range = widen(grid, changed, MYR_NEAREST, MYR_NEAREST), .tiles = tiles};
    copy.width = copy.range.high.x - copy.range.low.x + 1;
    MYR_ASSERT(copy.width <= WIDEST_WINDOW && copy.range.high.y - copy.range.low.y < WIDEST_WINDOW);
    FOR_TILES(tile, copy.range) {
        *bits_of(&copy, tile) = myr_cost_grid_at(grid, tile);
    }
    FOR_TILES(tile, changed) {
        uint8_t *bits = bits_of(&copy, tile);
        *bits = flags_after(*bits, myr_cost_grid_at(grid->terrain, tile), change);
    }
    derive_bits(&copy, widen(grid, changed, MYR_NEAREST - 1, MYR_NEAREST - 1));
    store(grid, &copy);
    return changed;
}
