// A chamfer distance transform (Borgefors, 1986), repeated until it settles. It beats a priority queue here
// because the eight sources fill one vector register.
#include "server/sim/pathfinding/flood.h"

#include <string.h>

// A border of blocked cells saves bounds checks.
enum { STRIDE = MYR_SECTOR_SIDE + 2, CELLS = STRIDE * STRIDE, LINKS = 4 };

// The neighbours that come earlier in reading order lie this many cells back.
enum { WEST = 1, NORTH = STRIDE };
static const int link_back[LINKS] = {WEST, NORTH, NORTH + 1, NORTH - 1};

typedef struct {
    myr_flood_costs cost[CELLS];
    int16_t link_cost[CELLS][LINKS];
    int16_t free_cells[MYR_SECTOR_TILES];
    int free_count;
} board;

static int cell_of(uint32_t spot) {
    return (int)((spot / MYR_SECTOR_SIDE + 1) * STRIDE + spot % MYR_SECTOR_SIDE + 1);
}

static void link_cell(board *b, const uint8_t *weight, int cell) {
    const bool north = weight[cell - NORTH];
    const bool corners_allow[LINKS] = {true, true, north && weight[cell - 1], north && weight[cell + 1]};
    for (int link = 0; link < LINKS; link++) {
        int other = weight[cell - link_back[link]];
        if (other && corners_allow[link])
            b->link_cost[cell][link] = (int16_t)myr_step_cost(weight[cell], other, link >= 2);
    }
}

static void lay_out(board *b, const myr_ground *ground, myr_tile corner) {
    for (int cell = 0; cell < CELLS; cell++) {
        for (int source = 0; source < MYR_FLOOD_SOURCES; source++)
            b->cost[cell].to[source] = MYR_FLOOD_UNREACHED;
        for (int link = 0; link < LINKS; link++) b->link_cost[cell][link] = MYR_FLOOD_UNREACHED;
    }
    uint8_t weight[CELLS] = {0};
    b->free_count = 0;
    for (uint32_t spot = 0; spot < MYR_SECTOR_TILES; spot++) {
        weight[cell_of(spot)] = (uint8_t)myr_ground_weight(ground, myr_tile_of_spot(corner, spot));
        if (weight[cell_of(spot)]) b->free_cells[b->free_count++] = (int16_t)cell_of(spot);
    }
    for (int i = 0; i < b->free_count; i++) link_cell(b, weight, b->free_cells[i]);
}

static inline myr_flood_costs relax(myr_flood_costs best, myr_flood_costs neighbour, int16_t step) {
    for (int source = 0; source < MYR_FLOOD_SOURCES; source++) {
        int16_t through = (int16_t)(neighbour.to[source] + step);
        if (through < best.to[source]) best.to[source] = through;
    }
    return best;
}

// In reading order or against it. True if a cost fell.
static inline bool sweep(board *b, bool forward) {
    bool changed = false;
    for (int i = 0; i < b->free_count; i++) {
        int cell = b->free_cells[forward ? i : b->free_count - 1 - i];
        myr_flood_costs best = b->cost[cell];
#pragma GCC unroll 4
        for (int link = LINKS - 1; link >= 0; link--) {
            int other = forward ? cell - link_back[link] : cell + link_back[link];
            best = relax(best, b->cost[other], b->link_cost[forward ? cell : other][link]);
        }
        changed |= memcmp(&best, &b->cost[cell], sizeof best) != 0;
        b->cost[cell] = best;
    }
    return changed;
}

void myr_flood_fill(myr_flood *flood, const myr_ground *ground, myr_tile corner, const uint8_t *sources,
                    uint32_t source_count) {
    board b;
    lay_out(&b, ground, corner);
    for (uint32_t source = 0; source < source_count; source++)
        b.cost[cell_of(sources[source])].to[source] = 0;
    sweep(&b, true);
    while (sweep(&b, false) && sweep(&b, true)) continue;
    for (uint32_t spot = 0; spot < MYR_SECTOR_TILES; spot++) flood->from[spot] = b.cost[cell_of(spot)];
}
