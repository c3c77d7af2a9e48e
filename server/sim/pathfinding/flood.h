// The cost of driving inside one sector, from every tile to each of eight sources at once.
#pragma once

#include "server/sim/pathfinding/ground.h"

enum { MYR_FLOOD_SOURCES = 8, MYR_FLOOD_UNREACHED = 16000 };

typedef struct {
    int16_t to[MYR_FLOOD_SOURCES];
} myr_flood_costs;

typedef struct {
    myr_flood_costs from[MYR_SECTOR_TILES]; // by spot
} myr_flood;

// `sources` are the spots of free tiles in the sector whose top left tile is `corner`.
void myr_flood_fill(myr_flood *flood, const myr_ground *ground, myr_tile corner, const uint8_t *sources,
                    uint32_t source_count);
