#include "server/sim/pathfinding/portal_graph.h"

#include <stdlib.h>
#include <string.h>

#include "server/sim/pathfinding/components.h"
#include "shared/base/memory.h"

enum { NARROW_OPENING_TILES = 4, LAST = MYR_SECTOR_SIDE - 1 };

myr_tile myr_step_through(myr_tile tile, uint32_t side) {
    static const myr_tile outward[MYR_SIDES] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    return (myr_tile){tile.x + outward[side].x, tile.y + outward[side].y};
}

static uint32_t index_on_side(uint32_t side, uint32_t along) {
    static const uint8_t first[MYR_SIDES] = {0, LAST, LAST * MYR_SECTOR_SIDE, 0};
    return first[side] + along * (side % 2 ? MYR_SECTOR_SIDE : 1);
}

// What it costs to leave the sector at that place; 0 if there is no way out.
static int32_t crossing_cost(const myr_cost_grid *grid, myr_tile corner, uint32_t side, uint32_t along) {
    myr_tile inside = myr_tile_in_sector(corner, index_on_side(side, along));
    int32_t here = myr_cost_grid_weight(grid, inside);
    int32_t there = myr_cost_grid_weight(grid, myr_step_through(inside, side));
    return here && there ? myr_step_cost(here, there, false) : 0;
}

static void add_portal(myr_sector *sector, uint32_t side, const int32_t *crossing, uint32_t along,
                       uint32_t first, uint32_t end) {
    // The portal slides to the nearest of the cheapest crossings, so that a road through rough ground has
    // one.
    uint32_t best = along;
    for (uint32_t i = first; i < end; i++) {
        bool nearer = abs((int)i - (int)along) < abs((int)best - (int)along);
        if (crossing[i] < crossing[best] || (crossing[i] == crossing[best] && nearer)) best = i;
    }
    sector->portals[sector->portal_count].index = (uint8_t)index_on_side(side, best);
    sector->portals[sector->portal_count++].side = (uint8_t)side;
}

// A narrow opening gets one portal, and a wide one a portal in each half. Both sectors come to the same
// portals.
static void place_portals(myr_sector *sector, const myr_cost_grid *grid, myr_tile corner, uint32_t side) {
    int32_t crossing[MYR_SECTOR_SIDE + 1] = {0};
    for (uint32_t along = 0; along < MYR_SECTOR_SIDE; along++)
        crossing[along] = crossing_cost(grid, corner, side, along);
    for (uint32_t first = 0, end = 0; end <= MYR_SECTOR_SIDE; end++) {
        if (crossing[end]) continue;
        uint32_t width = end - first, middle = first + width / 2, inset = (width - 1) / 4;
        if (width > NARROW_OPENING_TILES) {
            add_portal(sector, side, crossing, first + inset, first, middle);
            add_portal(sector, side, crossing, end - 1 - inset, middle, end);
        } else if (width > 0) {
            add_portal(sector, side, crossing, middle, first, end);
        }
        first = end + 1;
    }
    sector->first_portal[side + 1] = sector->portal_count;
}

static void paint_region(myr_sector *sector, bool *unpainted, uint32_t seed) {
    uint8_t queue[MYR_SECTOR_TILES] = {(uint8_t)seed};
    unpainted[seed] = false;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        uint32_t index = queue[next], x = index % MYR_SECTOR_SIDE, y = index / MYR_SECTOR_SIDE;
        sector->region[index] = sector->region_count;
        const uint32_t beside[] = {index - (x > 0), index + (x < LAST),
                                   y > 0 ? index - MYR_SECTOR_SIDE : index,
                                   y < LAST ? index + MYR_SECTOR_SIDE : index};
        for (size_t i = 0; i < MYR_COUNT_OF(beside); i++) {
            if (unpainted[beside[i]]) queue[count++] = (uint8_t)beside[i];
            unpainted[beside[i]] = false;
        }
    }
    sector->region_count++;
}

static void find_regions(myr_sector *sector, const myr_cost_grid *grid, myr_tile corner) {
    bool unpainted[MYR_SECTOR_TILES];
    for (uint32_t index = 0; index < MYR_SECTOR_TILES; index++)
        unpainted[index] = myr_cost_grid_weight(grid, myr_tile_in_sector(corner, index));
    memset(sector->region, MYR_NO_REGION, sizeof sector->region);
    for (uint32_t index = 0; index < MYR_SECTOR_TILES; index++)
        if (unpainted[index]) paint_region(sector, unpainted, index);
}

static void lay_out(myr_sector_pool *pool, myr_sector *sector, const myr_cost_grid *grid, myr_tile corner) {
    for (uint32_t i = 0; i < MYR_SECTOR_FIELDS && sector->fields[i]; i++)
        pool->spare_fields[pool->spare_count++] = sector->fields[i];
    *sector = (myr_sector){0};
    for (uint32_t side = 0; side < MYR_SIDES; side++) place_portals(sector, grid, corner, side);
    find_regions(sector, grid, corner);
    for (uint32_t first = 0; first < sector->portal_count; first += MYR_FIELD_SOURCES) {
        uint8_t indexes[MYR_FIELD_SOURCES];
        uint32_t count = MYR_MIN(sector->portal_count - first, (uint32_t)MYR_FIELD_SOURCES);
        for (uint32_t i = 0; i < count; i++) indexes[i] = sector->portals[first + i].index;
        myr_integration_field *field =
            pool->spare_count ? pool->spare_fields[--pool->spare_count] : &pool->fields[pool->field_count++];
        myr_integrate(field, grid, corner, indexes, count);
        sector->fields[first / MYR_FIELD_SOURCES] = field;
    }
}

static void lay_out_open_sector(myr_sector_pool *pool) {
    enum { SECTORS = 3, SIDE = SECTORS * MYR_SECTOR_SIDE };
    uint8_t page[MYR_SECTOR_TILES] = {0};
    uint32_t page_of[SECTORS * SECTORS] = {0};
    const myr_cost_grid open = {
        .columns = SIDE, .rows = SIDE, .sector_columns = SECTORS, .pages = page, .page_of = page_of};
    lay_out(pool, &pool->layouts[pool->layout_count++], &open, (myr_tile){MYR_SECTOR_SIDE, MYR_SECTOR_SIDE});
}

static bool is_open_all_round(const myr_cost_grid *grid, uint32_t sector) {
    myr_tile corner = myr_sector_corner(grid, sector);
    myr_tile low = {corner.x - 1, corner.y - 1},
             high = {corner.x + MYR_SECTOR_SIDE, corner.y + MYR_SECTOR_SIDE};
    if (!myr_cost_grid_holds(grid, low) || !myr_cost_grid_holds(grid, high)) return false;
    for (uint32_t index = 0; grid->page_of[sector] && index < MYR_SECTOR_TILES; index++)
        if (grid->pages[grid->page_of[sector] + index] & MYR_GROUND_FLAGS) return false;
    for (uint32_t side = 0; side < MYR_SIDES && grid->page_of[sector]; side++)
        for (uint32_t along = 0; along < MYR_SECTOR_SIDE; along++)
            if (crossing_cost(grid, corner, side, along) != MYR_STRAIGHT_COST) return false;
    return true;
}

static void build_sector(myr_portal_graph *graph, uint32_t sector) {
    uint32_t *layout = &graph->layout_of[sector],
             shared = graph->terrain ? graph->terrain->layout_of[sector] : 0;
    if (*layout == shared) {
        if (!shared && is_open_all_round(&graph->grid, sector)) return;
        *layout = graph->pool->layout_count++;
    }
    lay_out(graph->pool, &graph->pool->layouts[*layout], &graph->grid,
            myr_sector_corner(&graph->grid, sector));
}

static void allocate_tables(myr_portal_graph *graph) {
    size_t sectors = myr_sector_count(&graph->grid);
    graph->layouts = graph->pool->layouts;
    graph->layout_of = MYR_NEW_ARRAY(uint32_t, sectors);
    graph->component_parent = MYR_RESERVE(uint32_t, sectors * MYR_SECTOR_TILES / 2);
    graph->invalid = MYR_NEW_ARRAY(uint32_t, sectors);
    graph->is_invalid = MYR_NEW_ARRAY(bool, sectors);
}

void myr_graph_init(myr_portal_graph *graph, const myr_map *map, myr_movement_class movement_class,
                    uint32_t overlays) {
    *graph = (myr_portal_graph){.pool = MYR_NEW(myr_sector_pool)};
    myr_cost_grid_init(&graph->grid, map, movement_class, overlays);
    size_t layouts = (size_t)myr_sector_count(&graph->grid) * (overlays + 1) + 1;
    graph->pool->layouts = MYR_RESERVE(myr_sector, layouts);
    graph->pool->fields = MYR_RESERVE(myr_integration_field, layouts * MYR_SECTOR_FIELDS);
    graph->pool->spare_fields = MYR_RESERVE(myr_integration_field *, layouts * MYR_SECTOR_FIELDS);
    allocate_tables(graph);
    if (movement_class.surface == MYR_OVER_ANYTHING) return; // nothing is ever in the way
    lay_out_open_sector(graph->pool);
    for (uint32_t sector = 0; sector < myr_sector_count(&graph->grid); sector++) build_sector(graph, sector);
}

void myr_graph_init_overlay(myr_portal_graph *graph, myr_portal_graph *terrain) {
    *graph = (myr_portal_graph){.terrain = terrain, .pool = terrain->pool};
    myr_cost_grid_init_overlay(&graph->grid, &terrain->grid);
    allocate_tables(graph);
    memcpy(graph->layout_of, terrain->layout_of, myr_sector_count(&graph->grid) * sizeof *graph->layout_of);
    if (graph->grid.obstacle_count) myr_components_label(graph);
}

void myr_graph_free(myr_portal_graph *graph) {
    myr_cost_grid_free(&graph->grid);
    free(graph->layout_of);
    myr_release(graph->component_parent);
    free(graph->invalid);
    free(graph->is_invalid);
    if (graph->terrain) return;
    myr_release(graph->pool->layouts);
    myr_release(graph->pool->fields);
    myr_release((void *)graph->pool->spare_fields);
    free(graph->pool);
}

void myr_graph_invalidate(myr_portal_graph *graph, uint32_t sector) {
    if (!graph->is_invalid[sector]) graph->invalid[graph->invalid_count++] = sector;
    graph->is_invalid[sector] = true;
}

void myr_graph_repair(myr_portal_graph *graph) {
    if (graph->invalid_count == 0) return;
    while (graph->invalid_count > 0) {
        uint32_t sector = graph->invalid[--graph->invalid_count];
        graph->is_invalid[sector] = false;
        build_sector(graph, sector);
    }
    myr_components_label(graph);
}
