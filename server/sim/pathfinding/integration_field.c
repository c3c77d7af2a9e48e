// A chamfer distance transform (Borgefors, 1986), repeated until it settles. It beats a priority queue here
// because the eight sources fill one vector register.
#include "server/sim/pathfinding/integration_field.h"

#include <string.h>

// A border of blocked cells saves bounds checks.
enum { STRIDE = MYR_SECTOR_SIDE + 2, CELLS = STRIDE * STRIDE, LINKS = 4 };

// The neighbours that come earlier in reading order lie this many cells back.
enum { WEST = 1, NORTH = STRIDE };
static const int link_back[LINKS] = {WEST, NORTH, NORTH + 1, NORTH - 1};

typedef struct {
    myr_source_costs cost[CELLS];
    int16_t link_cost[CELLS][LINKS];
    int16_t free_cells[MYR_SECTOR_TILES];
    int free_count;
} padded_sector;

static int cell_of(uint32_t index) {
    return (int)((index / MYR_SECTOR_SIDE + 1) * STRIDE + index % MYR_SECTOR_SIDE + 1);
}

static void link_cell(padded_sector *b, const uint8_t *weight, int cell) {
    const bool north = weight[cell - NORTH];
    const bool corners_allow[LINKS] = {true, true, north && weight[cell - 1], north && weight[cell + 1]};
    for (int link = 0; link < LINKS; link++) {
        int other = weight[cell - link_back[link]];
        if (other && corners_allow[link])
            b->link_cost[cell][link] = (int16_t)myr_step_cost(weight[cell], other, link >= 2);
    }
}

static void lay_out(padded_sector *b, const myr_cost_grid *grid, myr_tile corner) {
    for (int cell = 0; cell < CELLS; cell++) {
        for (int source = 0; source < MYR_FIELD_SOURCES; source++)
            b->cost[cell].to[source] = MYR_FIELD_UNREACHED;
        for (int link = 0; link < LINKS; link++) b->link_cost[cell][link] = MYR_FIELD_UNREACHED;
    }
    uint8_t weight[CELLS] = {0};
    b->free_count = 0;
    for (uint32_t index = 0; index < MYR_SECTOR_TILES; index++) {
        weight[cell_of(index)] = (uint8_t)myr_cost_grid_weight(grid, myr_tile_in_sector(corner, index));
        if (weight[cell_of(index)]) b->free_cells[b->free_count++] = (int16_t)cell_of(index);
    }
    for (int i = 0; i < b->free_count; i++) link_cell(b, weight, b->free_cells[i]);
}

static inline myr_source_costs relax(myr_source_costs best, myr_source_costs neighbour, int16_t step) {
    for (int source = 0; source < MYR_FIELD_SOURCES; source++) {
        int16_t through = (int16_t)(neighbour.to[source] + step);
        if (through < best.to[source]) best.to[source] = through;
    }
    return best;
}

// In reading order or against it. True if a cost fell.
static inline bool sweep(padded_sector *b, bool forward) {
    bool changed = false;
    for (int i = 0; i < b->free_count; i++) {
        int cell = b->free_cells[forward ? i : b->free_count - 1 - i];
        myr_source_costs best = b->cost[cell];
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

void myr_integrate(myr_integration_field *field, const myr_cost_grid *grid, myr_tile corner,
                   const uint8_t *sources, uint32_t source_count) {
    padded_sector b;
    lay_out(&b, grid, corner);
    for (uint32_t source = 0; source < source_count; source++)
        b.cost[cell_of(sources[source])].to[source] = 0;
    sweep(&b, true);
    while (sweep(&b, false) && sweep(&b, true)) continue;
    for (uint32_t index = 0; index < MYR_SECTOR_TILES; index++) field->from[index] = b.cost[cell_of(index)];
}
