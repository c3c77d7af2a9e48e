// The cost of driving inside one sector, from every tile to each of eight sources at once.
#pragma once

#include "server/sim/pathfinding/cost_grid.h"

enum { MYR_FIELD_SOURCES = 8, MYR_FIELD_UNREACHED = 16000 };

typedef struct {
    int16_t to[MYR_FIELD_SOURCES];
} myr_source_costs;

typedef struct {
    myr_source_costs from[MYR_SECTOR_TILES]; // by local index
} myr_integration_field;

// `sources` are the local indexes of free tiles in the sector whose top left tile is `corner`.
void myr_integrate(myr_integration_field *field, const myr_cost_grid *grid, myr_tile corner,
                   const uint8_t *sources, uint32_t source_count);
