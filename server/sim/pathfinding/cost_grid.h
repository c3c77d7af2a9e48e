// The tiles as units meet them, buildings included, and straight lines over them.
#pragma once

#include "server/sim/pathfinding/routes.h"

enum {
    MYR_SECTOR_SHIFT = 4,
    MYR_SECTOR_SIDE = 1 << MYR_SECTOR_SHIFT,
    MYR_SECTOR_TILES = MYR_SECTOR_SIDE * MYR_SECTOR_SIDE,
    // What it costs to cross an open tile. Rough ground costs double.
    MYR_STRAIGHT_COST = 10,
    MYR_DIAGONAL_COST = 14,
};

typedef struct {
    int32_t x, y;
} myr_tile;

typedef struct {
    myr_point size;
    int32_t columns, rows, sector_columns, sector_rows;
    uint8_t *tiles;          // MYR_GROUND_ bits
    uint16_t *obstacles;     // for each sector, its tiles that are rough or blocked
    uint32_t obstacle_count; // the same for the whole map
} myr_cost_grid;

// How a unit would fare on a straight line.
typedef struct {
    bool blocked;
    double clear_share; // of the line, up to the tile that blocks it
    double rough_share; // of a line that is not blocked
} myr_line;

void myr_cost_grid_init(myr_cost_grid *grid, const myr_map *map);
void myr_cost_grid_free(myr_cost_grid *grid);
void myr_cost_grid_set_building(myr_cost_grid *grid, myr_tile low, myr_tile high, bool standing);

// Moves a point within its tile until it is `margin` clear of the blocked tiles round it.
myr_point myr_cost_grid_keep_clear(const myr_cost_grid *grid, myr_point point, myr_fixed margin);
// The same for the ends of a line, which would be blocked at once if they touched a wall.
myr_point myr_cost_grid_line_end(const myr_cost_grid *grid, myr_point point);
myr_line myr_cost_grid_line(const myr_cost_grid *grid, myr_point from, myr_point to);

static inline myr_tile myr_tile_at(myr_point point) {
    return (myr_tile){point.x >> MYR_TILE_SHIFT, point.y >> MYR_TILE_SHIFT};
}

static inline myr_point myr_centre_of(myr_tile tile) {
    return myr_tile_centre(tile.x, tile.y);
}

static inline bool myr_same_tile(myr_tile a, myr_tile b) {
    return a.x == b.x && a.y == b.y;
}

// The least that the way between two tiles can cost.
static inline int32_t myr_octile_cost(myr_tile a, myr_tile b) {
    int32_t dx = a.x > b.x ? a.x - b.x : b.x - a.x, dy = a.y > b.y ? a.y - b.y : b.y - a.y;
    return MYR_STRAIGHT_COST * MYR_MAX(dx, dy) + (MYR_DIAGONAL_COST - MYR_STRAIGHT_COST) * MYR_MIN(dx, dy);
}

static inline myr_point myr_cost_grid_clamp(const myr_cost_grid *grid, myr_point point) {
    return (myr_point){MYR_CLAMP(point.x, 0, grid->size.x - 1), MYR_CLAMP(point.y, 0, grid->size.y - 1)};
}

static inline bool myr_cost_grid_holds(const myr_cost_grid *grid, myr_tile tile) {
    return (uint32_t)tile.x < (uint32_t)grid->columns && (uint32_t)tile.y < (uint32_t)grid->rows;
}

static inline uint8_t myr_cost_grid_bits(const myr_cost_grid *grid, myr_tile tile) {
    return myr_cost_grid_holds(grid, tile) ? grid->tiles[tile.y * grid->columns + tile.x]
                                           : MYR_GROUND_BLOCKED;
}

static inline bool myr_cost_grid_is_free(const myr_cost_grid *grid, myr_tile tile) {
    return !(myr_cost_grid_bits(grid, tile) & MYR_GROUND_BLOCKED);
}

// 1 for open ground, 2 for rough, 0 where no unit can go.
static inline int32_t myr_cost_grid_weight(const myr_cost_grid *grid, myr_tile tile) {
    uint8_t bits = myr_cost_grid_bits(grid, tile);
    return bits & MYR_GROUND_BLOCKED ? 0 : 1 + (bits & MYR_ROUGH);
}

static inline int32_t myr_step_cost(int32_t weight_from, int32_t weight_to, bool diagonal) {
    return (weight_from + weight_to) * (diagonal ? MYR_DIAGONAL_COST / 2 : MYR_STRAIGHT_COST / 2);
}

static inline uint32_t myr_sector_count(const myr_cost_grid *grid) {
    return (uint32_t)(grid->sector_columns * grid->sector_rows);
}

static inline uint32_t myr_sector_of(const myr_cost_grid *grid, myr_tile tile) {
    return (uint32_t)((tile.y >> MYR_SECTOR_SHIFT) * grid->sector_columns + (tile.x >> MYR_SECTOR_SHIFT));
}

static inline myr_tile myr_sector_corner(const myr_cost_grid *grid, uint32_t sector) {
    return (myr_tile){(int32_t)sector % grid->sector_columns * MYR_SECTOR_SIDE,
                      (int32_t)sector / grid->sector_columns * MYR_SECTOR_SIDE};
}

// A tile's local index is its index within its sector.
static inline uint32_t myr_local_index(myr_tile tile) {
    return (uint32_t)((tile.y & (MYR_SECTOR_SIDE - 1)) * MYR_SECTOR_SIDE + (tile.x & (MYR_SECTOR_SIDE - 1)));
}

static inline myr_tile myr_tile_in_sector(myr_tile corner, uint32_t index) {
    return (myr_tile){corner.x + (int32_t)(index % MYR_SECTOR_SIDE),
                      corner.y + (int32_t)(index / MYR_SECTOR_SIDE)};
}
