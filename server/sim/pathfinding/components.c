#include "server/sim/pathfinding/components.h"

// The first regions of all sectors lie together, and most sectors have no other.
static uint32_t region_id(const myr_portal_graph *graph, uint32_t sector, uint32_t region) {
    return region * myr_sector_count(&graph->grid) + sector;
}

static uint32_t find_root(uint32_t *parent, uint32_t id) {
    while (parent[id] != id) id = parent[id] = parent[parent[id]];
    return id;
}

// The lowest id of a component becomes its root.
static void join(uint32_t *parent, uint32_t a, uint32_t b) {
    a = find_root(parent, a);
    b = find_root(parent, b);
    parent[MYR_MAX(a, b)] = MYR_MIN(a, b);
}

static void join_through_side(myr_portal_graph *graph, uint32_t sector, uint32_t side, uint32_t next_sector) {
    const myr_sector *here = myr_graph_sector(graph, sector);
    for (uint32_t portal = here->first_portal[side]; portal < here->first_portal[side + 1]; portal++) {
        const myr_sector *next = myr_graph_sector(graph, next_sector);
        uint32_t facing = myr_facing_portal(here, portal, next);
        join(graph->component_parent, region_id(graph, sector, here->region[here->portals[portal].index]),
             region_id(graph, next_sector, next->region[next->portals[facing].index]));
        if (here->region_count == 1 && next->region_count == 1) return;
    }
}

void myr_components_label(myr_portal_graph *graph) {
    enum { NORTH = 0, WEST = 3 };
    uint32_t *parent = graph->component_parent, sectors = myr_sector_count(&graph->grid);
    for (uint32_t sector = 0; sector < sectors; sector++) {
        for (uint32_t region = 0; region < myr_graph_sector(graph, sector)->region_count; region++)
            parent[region_id(graph, sector, region)] = region_id(graph, sector, region);
        join_through_side(graph, sector, NORTH, sector - (uint32_t)graph->grid.sector_columns);
        join_through_side(graph, sector, WEST, sector - 1);
    }
    for (uint32_t sector = 0; sector < sectors; sector++)
        for (uint32_t region = 0; region < myr_graph_sector(graph, sector)->region_count; region++)
            parent[region_id(graph, sector, region)] = find_root(parent, region_id(graph, sector, region));
}

static uint32_t component_of_region(const myr_portal_graph *graph, uint32_t sector, uint32_t region) {
    return graph->component_parent[region_id(graph, sector, region)] + 1;
}

uint32_t myr_component_of(const myr_portal_graph *graph, myr_tile tile) {
    uint32_t sector = myr_sector_of(&graph->grid, tile);
    uint32_t region = myr_graph_sector(graph, sector)->region[myr_local_index(tile)];
    return region == MYR_NO_REGION ? MYR_ANY_COMPONENT : component_of_region(graph, sector, region);
}

typedef struct {
    const myr_portal_graph *graph;
    myr_point point;
    uint32_t component;
    myr_tile best;
    int64_t best_squared;
} nearest_search;

static bool may_hold_component(const nearest_search *h, uint32_t sector) {
    uint32_t regions = myr_graph_sector(h->graph, sector)->region_count;
    if (h->component == MYR_ANY_COMPONENT) return regions > 0 || h->graph->is_invalid[sector];
    for (uint32_t region = 0; region < regions; region++)
        if (component_of_region(h->graph, sector, region) == h->component) return true;
    return false;
}

static void search_sector(nearest_search *h, myr_tile corner) {
    const myr_cost_grid *grid = &h->graph->grid;
    if (!myr_cost_grid_holds(grid, corner) || !may_hold_component(h, myr_sector_of(grid, corner))) return;
    myr_point low = myr_centre_of(corner),
              high = myr_centre_of(myr_tile_in_sector(corner, MYR_SECTOR_TILES - 1));
    myr_point closest = {MYR_CLAMP(h->point.x, low.x, high.x), MYR_CLAMP(h->point.y, low.y, high.y)};
    if (myr_distance_squared(closest, h->point) >= h->best_squared) return;
    for (uint32_t index = 0; index < MYR_SECTOR_TILES; index++) {
        myr_tile tile = myr_tile_in_sector(corner, index);
        int64_t squared = myr_distance_squared(myr_centre_of(tile), h->point);
        if (squared >= h->best_squared || !myr_cost_grid_is_free(grid, tile)) continue;
        if (h->component != MYR_ANY_COMPONENT && myr_component_of(h->graph, tile) != h->component) continue;
        h->best = tile;
        h->best_squared = squared;
    }
}

myr_tile myr_component_nearest(const myr_portal_graph *graph, myr_point point, uint32_t component) {
    const myr_cost_grid *grid = &graph->grid;
    nearest_search h = {graph, point, component, myr_tile_at(point), INT64_MAX};
    myr_tile centre = myr_sector_corner(grid, myr_sector_of(grid, h.best));
    search_sector(&h, centre);
    for (int32_t ring = MYR_SECTOR_SIDE; ring < MYR_MAX(grid->columns, grid->rows); ring += MYR_SECTOR_SIDE) {
        int64_t least = (int64_t)(ring - MYR_SECTOR_SIDE) * MYR_TILE;
        if (least * least >= h.best_squared) break;
        for (int32_t along = -ring; along < ring; along += MYR_SECTOR_SIDE) {
            search_sector(&h, (myr_tile){centre.x + along, centre.y - ring});
            search_sector(&h, (myr_tile){centre.x + ring, centre.y + along});
            search_sector(&h, (myr_tile){centre.x - along, centre.y + ring});
            search_sector(&h, (myr_tile){centre.x - ring, centre.y - along});
        }
    }
    return h.best;
}

myr_point myr_standing_place_in(const myr_cost_grid *grid, myr_tile tile, myr_point near) {
    myr_point low = {tile.x * MYR_TILE, tile.y * MYR_TILE};
    return myr_standing_place(grid, (myr_point){MYR_CLAMP(near.x, low.x, low.x + MYR_TILE - 1),
                                                MYR_CLAMP(near.y, low.y, low.y + MYR_TILE - 1)});
}

myr_point myr_nearest_free(const myr_portal_graph *graph, myr_point point) {
    point = myr_cost_grid_clamp(&graph->grid, point);
    if (myr_cost_grid_is_free(&graph->grid, myr_tile_at(point))) return point;
    return myr_standing_place_in(&graph->grid, myr_component_nearest(graph, point, MYR_ANY_COMPONENT), point);
}
