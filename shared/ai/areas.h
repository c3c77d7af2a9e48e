// The map as bots see it: a coarse graph that says where an army can drive. It is cut into square cells, and
// an area is the ground of one cell that hangs together. It never changes, so all the bots of a match share
// one.
#pragma once

#include "shared/map/map.h"

#define MYR_NO_AREA UINT32_MAX

enum { MYR_AREA_SIDES = 4 }; // east, south, west and north

typedef struct {
    myr_point centre; // on its own ground
    uint32_t cell;
    uint32_t region;                // the same for all areas that are joined by land
    uint16_t links[MYR_AREA_SIDES]; // a bit for each area of the next cell that it touches
} myr_area;

typedef struct myr_area_graph {
    const myr_map *map;
    bool is_sea;
    struct myr_area_graph *sea;         // the same for boats; NULL if the map has no water
    uint32_t cell_shift, columns, rows; // a cell is 2^cell_shift tiles a side
    uint32_t count;
    myr_area *areas;
    uint32_t *first_of_cell; // one more than there are cells
    uint8_t *index_of_tile;  // among the areas of its cell
} myr_area_graph;

// The map must outlive it.
myr_area_graph *myr_area_graph_create(const myr_map *map);
void myr_area_graph_destroy(myr_area_graph *graph);

// MYR_NO_AREA in water or a wall.
uint32_t myr_area_at(const myr_area_graph *graph, myr_point point);
// The area that bit 0 of an area's links on that side stands for. It must have links there.
uint32_t myr_first_area_beside(const myr_area_graph *graph, uint32_t area, uint32_t side);
// The middle of a crowd may lie in a wall, so only points on ground are ever found to be cut off.
bool myr_are_cut_off(const myr_area_graph *graph, myr_point a, myr_point b);
