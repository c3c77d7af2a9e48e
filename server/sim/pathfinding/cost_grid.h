// The tiles as one class of units meets them, buildings included, and straight lines over them.
#pragma once

#include "shared/defs/defs.h"
#include "shared/map/map.h"

enum {
    MYR_SECTOR_SHIFT = 4,
    MYR_SECTOR_SIDE = 1 << MYR_SECTOR_SHIFT,
    MYR_SECTOR_TILES = MYR_SECTOR_SIDE * MYR_SECTOR_SIDE,
    // What it costs to cross an open tile. Rough ground costs double.
    MYR_STRAIGHT_COST = 10,
    MYR_DIAGONAL_COST = 14,
    MYR_BREACH_WEIGHT =
        8, // an attacker goes round an enemy building unless that takes so many times its width
};

// One byte for each tile.
enum {
    MYR_GROUND_ROUGH = 1 << 0,
    MYR_GROUND_BREACHABLE = 1 << 1, // blocked, but only by a building that an attacker can destroy
    MYR_GROUND_BLOCKED = 1 << 2,    // by terrain or by a building
    MYR_GROUND_BY_BLOCKED = 1 << 3, // it or one of its eight neighbours on the map is blocked
    MYR_GROUND_FLAGS = (1 << 4) - 1,
    // The bits above tell how near the nearest rough or blocked tile is, in king's moves: MYR_NEAREST on such
    // a tile, one less for each move, and zero from there on. So open ground is all zeros.
    MYR_NEARNESS_SHIFT = 4,
    MYR_NEAREST = 15,
};

// Kinds of one class can go to the same places.
typedef struct {
    uint8_t surface;   // myr_surface
    uint8_t clearance; // the narrowest gap that they fit, in tiles
} myr_movement_class;

typedef struct {
    int32_t x, y;
} myr_tile;

// Both corners belong to it.
typedef struct {
    myr_tile low, high;
} myr_tile_area;

// A sector's tiles lie together in a page. The grid of a class's terrain owns the pages, and the grids that
// add buildings to it share them, but for the few sectors that those buildings change.
typedef struct myr_cost_grid {
    myr_point size;
    int32_t columns, rows, sector_columns, sector_rows;
    uint8_t *pages;                      // the first is open ground
    uint32_t *page_of;                   // for each sector, where its page begins
    uint32_t obstacle_count, free_count; // tiles that are rough or blocked, and that are not blocked
    myr_movement_class movement_class;
    struct myr_cost_grid *terrain; // NULL if this is that grid
    uint32_t page_count;           // the terrain's counts those of all
} myr_cost_grid;

// How a unit would fare on a straight line.
typedef struct {
    bool blocked;
    double clear_share; // of the line, up to the tile that blocks it
    double rough_share; // of a line that is not blocked
} myr_line;

// With room for so many overlays.
void myr_cost_grid_init(myr_cost_grid *grid, const myr_map *map, myr_movement_class movement_class,
                        uint32_t overlays);
void myr_cost_grid_init_overlay(myr_cost_grid *grid, myr_cost_grid *terrain);
void myr_cost_grid_free(myr_cost_grid *grid);

typedef enum { MYR_PLACE_WALL, MYR_PLACE_BREACHABLE, MYR_CLEAR_SITE } myr_site_change;
// Changes an overlay under a building, and around it as far as the class needs room. Returns those tiles.
myr_tile_area myr_cost_grid_change_site(myr_cost_grid *grid, myr_tile_area site, myr_site_change change);

// Moves a point within its tile until it is `margin` clear of the blocked tiles round it.
myr_point myr_step_clear_of_walls(const myr_cost_grid *grid, myr_point point, myr_fixed margin);

myr_line myr_cost_grid_line(const myr_cost_grid *grid, myr_point from, myr_point to);
// Whether a unit can drive straight from one point to the other.
bool myr_line_is_clear(const myr_cost_grid *grid, myr_point from, myr_point to);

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

// For a tile on the map.
static inline uint8_t myr_cost_grid_at(const myr_cost_grid *grid, myr_tile tile) {
    return grid->pages[grid->page_of[myr_sector_of(grid, tile)] + myr_local_index(tile)];
}

static inline uint8_t myr_cost_grid_bits(const myr_cost_grid *grid, myr_tile tile) {
    return myr_cost_grid_holds(grid, tile) ? myr_cost_grid_at(grid, tile) : MYR_GROUND_BLOCKED;
}

static inline bool myr_cost_grid_is_free(const myr_cost_grid *grid, myr_tile tile) {
    return !(myr_cost_grid_bits(grid, tile) & MYR_GROUND_BLOCKED);
}

// A line is swept by a square of this half side: the largest that fits inside the smallest unit's circle.
#define MYR_LINE_MARGIN (56 * MYR_PX)
#define MYR_STANDING_MARGIN (112 * MYR_PX) // the widest unit fits this far from a wall

static inline myr_point myr_keep_clear(const myr_cost_grid *grid, myr_point point, myr_fixed margin) {
    point = myr_cost_grid_clamp(grid, point);
    return myr_cost_grid_at(grid, myr_tile_at(point)) & MYR_GROUND_BY_BLOCKED
               ? myr_step_clear_of_walls(grid, point, margin)
               : point;
}

// For the ends of a line, which would be blocked at once if they touched a wall.
static inline myr_point myr_cost_grid_line_end(const myr_cost_grid *grid, myr_point point) {
    return myr_keep_clear(grid, point, MYR_LINE_MARGIN + MYR_PX);
}

static inline myr_point myr_standing_place(const myr_cost_grid *grid, myr_point point) {
    return myr_keep_clear(grid, point, MYR_STANDING_MARGIN);
}

// Whether the widest unit can stand at the point, clear of every wall.
static inline bool myr_cost_grid_has_room(const myr_cost_grid *grid, myr_point point) {
    uint8_t bits = myr_cost_grid_bits(grid, myr_tile_at(point));
    if (!(bits & MYR_GROUND_BY_BLOCKED)) return !(bits & MYR_GROUND_BLOCKED);
    return !(bits & MYR_GROUND_BLOCKED) && !myr_distance_squared(myr_standing_place(grid, point), point);
}

// How many times an open tile's cost a route pays for this one; 0 where no route can go.
static inline int32_t myr_cost_grid_weight(const myr_cost_grid *grid, myr_tile tile) {
    uint8_t bits = myr_cost_grid_bits(grid, tile);
    if (bits & MYR_GROUND_BLOCKED) return bits & MYR_GROUND_BREACHABLE ? MYR_BREACH_WEIGHT : 0;
    return 1 + (bits & MYR_GROUND_ROUGH);
}
