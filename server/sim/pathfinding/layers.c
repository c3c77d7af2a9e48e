// The graphs of each class and team, and the buildings in them.
#include <stdlib.h>

#include "server/sim/pathfinding/route_table.h"
#include "shared/base/memory.h"

enum {
    MOST_ROUTES = 16384,
    PAGE_TABLE_ENTRIES = 1 << 26, // of all routes together, which leaves 1,024 routes on the largest map
    LAYERS_PER_CLASS = 2 * MYR_MAX_PLAYERS,
};

static uint32_t team_of(uint32_t layer) {
    return layer % LAYERS_PER_CLASS / 2;
}

static void create_layers(myr_routes *routes, const myr_map *map, const myr_routes_config *config) {
    routes->class_count = config->class_count;
    routes->layer_count = config->class_count * LAYERS_PER_CLASS;
    routes->terrains = MYR_NEW_ARRAY(myr_portal_graph, routes->class_count);
    routes->layers = MYR_NEW_ARRAY(myr_portal_graph, routes->layer_count);
    routes->grounds = MYR_NEW_ARRAY(myr_portal_graph, routes->class_count);
    routes->dormant_classes = config->dormant_classes;
    uint32_t overlays = 2 * (uint32_t)__builtin_popcount(config->teams) + 1;
    for (uint32_t i = 0; i < routes->class_count; i++) {
        if (config->absent_classes >> i & 1) continue;
        myr_graph_init(&routes->terrains[i], map, config->classes[i], overlays);
        for (uint32_t layer = i * LAYERS_PER_CLASS; layer < (i + 1) * LAYERS_PER_CLASS; layer++)
            if (config->teams >> team_of(layer) & 1)
                myr_graph_init_overlay(&routes->layers[layer], &routes->terrains[i]);
        if (config->classes[i].clearance == 1)
            myr_graph_init_overlay(&routes->grounds[i], &routes->terrains[i]);
    }
}

myr_routes *myr_routes_create(const myr_map *map, const myr_routes_config *config) {
    static const myr_movement_class over_land = {MYR_OVER_LAND, 1};
    static const myr_routes_config simplest = {&over_land, .class_count = 1, .worker_count = 1, .teams = 1};
    if (!config) config = &simplest;
    myr_routes *routes = MYR_NEW(myr_routes);
    create_layers(routes, map, config);
    routes->sector_count = myr_sector_count(&routes->grounds[0].grid);
    myr_search_pool_init(&routes->pool, routes->sector_count);
    routes->capacity = MYR_MIN((uint32_t)MOST_ROUTES, PAGE_TABLE_ENTRIES / routes->sector_count);
    routes->slots = MYR_RESERVE(myr_route, routes->capacity);
    routes->page_tables = MYR_RESERVE(uint32_t, (size_t)routes->capacity * routes->sector_count);
    routes->worker_count = config->worker_count;
    routes->workers = MYR_RESERVE(myr_route_worker, routes->worker_count);
    return routes;
}

void myr_routes_destroy(myr_routes *routes) {
    if (!routes) return;
    for (uint32_t layer = 0; layer < routes->layer_count; layer++)
        if (myr_has_layer(routes, layer)) myr_graph_free(&routes->layers[layer]);
    for (uint32_t i = 0; i < routes->class_count; i++) {
        if (routes->grounds[i].terrain) myr_graph_free(&routes->grounds[i]);
        if (routes->terrains[i].pool) myr_graph_free(&routes->terrains[i]);
    }
    free(routes->grounds);
    free(routes->layers);
    free(routes->terrains);
    myr_search_pool_free(&routes->pool);
    myr_release(routes->slots);
    myr_release(routes->page_tables);
    myr_release(routes->workers);
    free(routes);
}

const myr_portal_graph *myr_routes_layer(const myr_routes *routes, myr_layer_id layer) {
    return &routes->layers[layer];
}

const myr_portal_graph *myr_routes_ground(const myr_routes *routes) {
    return &routes->grounds[0];
}

const myr_portal_graph *myr_routes_ground_of(const myr_routes *routes, uint32_t movement_class) {
    return &routes->grounds[movement_class];
}

void myr_routes_wake(myr_routes *routes, uint32_t movement_class) {
    routes->needs_repair |= routes->dormant_classes >> movement_class & 1;
    routes->dormant_classes &= ~(1U << movement_class);
}

// Buildings stand on land, and aircraft pass over them.
static bool meets_buildings(const myr_cost_grid *grid) {
    return grid->movement_class.surface == MYR_OVER_LAND ||
           grid->movement_class.surface == MYR_OVER_LAND_AND_WATER;
}

// Routes that were searched through the sector go, and so do those that depend on what can be reached. Their
// units keep their waypoints, and ask for them again. The rest may have lines that cross it.
static void invalidate_sector(myr_routes *routes, myr_layer_id layer, uint32_t sector) {
    myr_graph_invalidate(&routes->layers[layer], sector);
    for (myr_route *route = routes->slots; route < routes->slots + routes->slot_count; route++) {
        if (!route->live || route->key.layer != layer) continue;
        route->revision = ++routes->revisions;
        if (route->key.component != MYR_ANY_COMPONENT || route->search.page_of[sector])
            myr_route_drop(routes, route);
    }
}

static void change_layer(myr_routes *routes, myr_layer_id layer, myr_tile_area site, myr_site_change change) {
    myr_cost_grid *grid = &routes->layers[layer].grid;
    if (!meets_buildings(grid)) return;
    myr_tile_area changed = myr_cost_grid_change_site(grid, site, change);
    routes->needs_repair = true;
    // A sector's portals depend on the tiles just outside it too.
    myr_tile last = {MYR_MIN(changed.high.x + 1, grid->columns - 1),
                     MYR_MIN(changed.high.y + 1, grid->rows - 1)};
    for (int32_t y = MYR_MAX(changed.low.y - 1, 0) & -MYR_SECTOR_SIDE; y <= last.y; y += MYR_SECTOR_SIDE)
        for (int32_t x = MYR_MAX(changed.low.x - 1, 0) & -MYR_SECTOR_SIDE; x <= last.x; x += MYR_SECTOR_SIDE)
            invalidate_sector(routes, layer, myr_sector_of(grid, (myr_tile){x, y}));
}

static void change_layers(myr_routes *routes, myr_route_obstacle obstacle, myr_site_change change) {
    const myr_cost_grid *grid = &routes->grounds[0].grid;
    myr_tile_area site = obstacle.site;
    if (site.high.x < 0 || site.high.y < 0 || site.low.x >= grid->columns || site.low.y >= grid->rows) return;
    for (myr_portal_graph *it = routes->grounds;
         obstacle.on_ground && it < routes->grounds + routes->class_count; it++)
        if (it->terrain && meets_buildings(&it->grid)) myr_cost_grid_change_site(&it->grid, site, change);
    for (uint32_t layer = 0; layer < routes->layer_count; layer++) {
        if (!(obstacle.teams >> team_of(layer) & 1) || !myr_has_layer(routes, layer)) continue;
        bool breaches =
            change == MYR_PLACE_WALL && layer % 2 && team_of(layer) != obstacle.team && !obstacle.is_neutral;
        change_layer(routes, (myr_layer_id)layer, site, breaches ? MYR_PLACE_BREACHABLE : change);
    }
}

void myr_routes_add_obstacle(myr_routes *routes, myr_route_obstacle obstacle) {
    change_layers(routes, obstacle, MYR_PLACE_WALL);
}

void myr_routes_remove_obstacle(myr_routes *routes, myr_route_obstacle obstacle) {
    change_layers(routes, obstacle, MYR_CLEAR_SITE);
}

void myr_routes_repair(myr_routes *routes) {
    for (uint32_t layer = 0; routes->needs_repair && layer < routes->layer_count; layer++)
        if (!(routes->dormant_classes >> layer / LAYERS_PER_CLASS & 1))
            myr_graph_repair(&routes->layers[layer]);
    routes->needs_repair = false;
}
