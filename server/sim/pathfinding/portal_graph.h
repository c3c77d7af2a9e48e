// The map cut into square sectors that meet at portals, after Botea, Mueller and Schaeffer, "Near Optimal
// Hierarchical Path-Finding" (2004). Each sector also holds a flow field to each of its portals, which all
// routes share. The portal graph follows from the ground alone, so it is never saved.
#pragma once

#include "server/sim/pathfinding/integration_field.h"

enum { MYR_MAX_PORTALS = 32, MYR_SECTOR_FIELDS = MYR_MAX_PORTALS / MYR_FIELD_SOURCES, MYR_SIDES = 4 };

// A region is a connected part of one sector, and a component a connected part of the map.
enum { MYR_NO_REGION = UINT8_MAX, MYR_ANY_COMPONENT = 0 };

typedef struct {
    uint8_t portal_count, region_count;
    uint8_t first_portal[MYR_SIDES + 1]; // north, east, south, west
    myr_integration_field *fields[MYR_SECTOR_FIELDS];
    struct {
        uint8_t index, side;
    } portals[MYR_MAX_PORTALS];
    uint8_t region[MYR_SECTOR_TILES]; // by local index
} myr_sector;

// What a class's graphs draw on.
typedef struct {
    myr_sector *layouts; // the first serves every sector that is open up to its neighbours
    myr_integration_field *fields, **spare_fields;
    uint32_t layout_count, field_count, spare_count;
} myr_sector_pool;

// That of a class's terrain, or an overlay on it, which shares the sectors that no building has changed.
typedef struct myr_portal_graph {
    myr_cost_grid grid;
    const struct myr_portal_graph *terrain; // NULL if this is that graph
    myr_sector_pool *pool;
    const myr_sector *layouts;  // the pool's
    uint32_t *layout_of;        // by sector
    uint32_t *component_parent; // a union-find forest over regions, flat between repairs
    uint32_t *invalid, invalid_count;
    bool *is_invalid;
} myr_portal_graph;

// With room for so many overlays.
void myr_graph_init(myr_portal_graph *graph, const myr_map *map, myr_movement_class movement_class,
                    uint32_t overlays);
void myr_graph_init_overlay(myr_portal_graph *graph, myr_portal_graph *terrain);
void myr_graph_free(myr_portal_graph *graph);

// Notes that a sector's tiles, or those that touch it, have changed. Nothing but the grid may be read
// until the repair.
void myr_graph_invalidate(myr_portal_graph *graph, uint32_t sector);
void myr_graph_repair(myr_portal_graph *graph);

// The tile beyond a portal on that side.
myr_tile myr_step_through(myr_tile tile, uint32_t side);

static inline const myr_sector *myr_graph_sector(const myr_portal_graph *graph, uint32_t sector) {
    return &graph->layouts[graph->layout_of[sector]];
}

static inline int32_t myr_sector_cost(const myr_sector *sector, uint32_t index, uint32_t portal) {
    return sector->fields[portal / MYR_FIELD_SOURCES]->from[index].to[portal % MYR_FIELD_SOURCES];
}

// The portal of the next sector that faces this one.
static inline uint32_t myr_facing_portal(const myr_sector *sector, uint32_t portal, const myr_sector *next) {
    uint32_t side = sector->portals[portal].side;
    return next->first_portal[side ^ 2] + portal - sector->first_portal[side];
}
