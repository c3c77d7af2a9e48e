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
    uint8_t *tiles;     // MYR_GROUND_ bits
    uint16_t *clutter;  // for each sector, its tiles that are rough or blocked
    uint32_t cluttered; // the same for the whole map
} myr_ground;

// How a unit would fare on a straight line.
typedef struct {
    bool blocked;
    double clear_share; // of the line, up to the tile that blocks it
    double rough_share; // of a line that is not blocked
} myr_line;

void myr_ground_init(myr_ground *ground, const myr_map *map);
void myr_ground_free(myr_ground *ground);
void myr_ground_set_building(myr_ground *ground, myr_tile low, myr_tile high, bool standing);

// Moves a point within its tile until it is `margin` clear of the blocked tiles round it.
myr_point myr_ground_keep_clear(const myr_ground *ground, myr_point point, myr_fixed margin);
// The same for the ends of a line, which would be blocked at once if they touched a wall.
myr_point myr_ground_line_end(const myr_ground *ground, myr_point point);
myr_line myr_ground_line(const myr_ground *ground, myr_point from, myr_point to);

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

static inline myr_point myr_ground_clamp(const myr_ground *ground, myr_point point) {
    return (myr_point){MYR_CLAMP(point.x, 0, ground->size.x - 1), MYR_CLAMP(point.y, 0, ground->size.y - 1)};
}

static inline bool myr_ground_holds(const myr_ground *ground, myr_tile tile) {
    return (uint32_t)tile.x < (uint32_t)ground->columns && (uint32_t)tile.y < (uint32_t)ground->rows;
}

static inline uint8_t myr_ground_bits(const myr_ground *ground, myr_tile tile) {
    return myr_ground_holds(ground, tile) ? ground->tiles[tile.y * ground->columns + tile.x]
                                          : MYR_GROUND_BLOCKED;
}

static inline bool myr_ground_is_free(const myr_ground *ground, myr_tile tile) {
    return !(myr_ground_bits(ground, tile) & MYR_GROUND_BLOCKED);
}

// 1 for open ground, 2 for rough, 0 where no unit can go.
static inline int32_t myr_ground_weight(const myr_ground *ground, myr_tile tile) {
    uint8_t bits = myr_ground_bits(ground, tile);
    return bits & MYR_GROUND_BLOCKED ? 0 : 1 + (bits & MYR_ROUGH);
}

static inline int32_t myr_step_cost(int32_t weight_from, int32_t weight_to, bool diagonal) {
    return (weight_from + weight_to) * (diagonal ? MYR_DIAGONAL_COST / 2 : MYR_STRAIGHT_COST / 2);
}

static inline uint32_t myr_sector_count(const myr_ground *ground) {
    return (uint32_t)(ground->sector_columns * ground->sector_rows);
}

static inline uint32_t myr_sector_of(const myr_ground *ground, myr_tile tile) {
    return (uint32_t)((tile.y >> MYR_SECTOR_SHIFT) * ground->sector_columns + (tile.x >> MYR_SECTOR_SHIFT));
}

static inline myr_tile myr_sector_corner(const myr_ground *ground, uint32_t sector) {
    return (myr_tile){(int32_t)sector % ground->sector_columns * MYR_SECTOR_SIDE,
                      (int32_t)sector / ground->sector_columns * MYR_SECTOR_SIDE};
}

// A tile's spot is its index within its sector.
static inline uint32_t myr_spot_of(myr_tile tile) {
    return (uint32_t)((tile.y & (MYR_SECTOR_SIDE - 1)) * MYR_SECTOR_SIDE + (tile.x & (MYR_SECTOR_SIDE - 1)));
}

static inline myr_tile myr_tile_of_spot(myr_tile corner, uint32_t spot) {
    return (myr_tile){corner.x + (int32_t)(spot % MYR_SECTOR_SIDE),
                      corner.y + (int32_t)(spot / MYR_SECTOR_SIDE)};
}
