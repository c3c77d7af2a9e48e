// The ground of a match: tiles, and the places marked on them. A map never changes once made.
#pragma once

#include "shared/base/bytes.h"
#include "shared/base/error.h"
#include "shared/base/fixed.h"
#include "shared/base/limits.h"

#define MYR_TILE_PX 256
#define MYR_TILE_SHIFT (8 + MYR_FIXED_SHIFT)
#define MYR_TILE (1 << MYR_TILE_SHIFT)
#define MYR_ROUGH_SPEED_PERCENT 50

typedef enum {
    MYR_OPEN,
    MYR_ROUGH,
    MYR_WATER, // stops units
    MYR_WALL,  // stops units and shells
} myr_terrain;

typedef struct {
    char kind[MYR_MAX_NAME_BYTES];
    uint8_t player;
    myr_angle angle;
    myr_point at;
} myr_map_unit;

// A named part of the map, for scripts: a polygon.
typedef struct {
    char name[MYR_MAX_LABEL_BYTES];
    myr_point centre;
    uint32_t corner_count;
    myr_point corners[MYR_MAX_REGION_CORNERS];
} myr_region;

// What a map's file tells its maker and its host. It is not stored or sent with the map.
typedef struct {
    char description[MYR_MAX_DESCRIPTION_BYTES];
    bool is_shipped;                     // or generated
    uint32_t start_ids[MYR_MAX_PLAYERS]; // of Tiled's objects
    myr_writer resource_ids, unit_ids;   // the same, as a uint32_t for each
    myr_writer ignored_objects; // for each that was probably meant as a place, a line that ends in a zero
} myr_map_notes;

typedef struct {
    char name[MYR_MAX_NAME_BYTES];
    myr_point size;         // open ground may end inside its last tile
    uint32_t columns, rows; // of tiles
    uint8_t *tiles;         // myr_terrain, row by row; NULL when all is open
    uint32_t start_count, resource_count, unit_count, region_count;
    myr_point starts[MYR_MAX_PLAYERS];
    myr_point *resources;
    myr_map_unit *units;
    myr_region *regions;
    myr_map_notes notes;
} myr_map;

// Beyond the edge is wall.
static inline myr_terrain myr_map_tile(const myr_map *map, int32_t column, int32_t row) {
    if ((uint32_t)column >= map->columns || (uint32_t)row >= map->rows) return MYR_WALL;
    return map->tiles ? (myr_terrain)map->tiles[(size_t)row * map->columns + (size_t)column] : MYR_OPEN;
}

static inline myr_terrain myr_map_terrain_at(const myr_map *map, myr_point at) {
    return myr_map_tile(map, at.x >> MYR_TILE_SHIFT, at.y >> MYR_TILE_SHIFT);
}

static inline bool myr_terrain_is_passable(myr_terrain terrain) {
    return terrain < MYR_WATER;
}

static inline myr_point myr_tile_centre(int32_t column, int32_t row) {
    return (myr_point){column * MYR_TILE + MYR_TILE / 2, row * MYR_TILE + MYR_TILE / 2};
}

// "open", "rough", "water" and "wall", then NULL.
extern const char *const myr_terrain_names[];

// "on land", "in water" or "in a wall".
const char *myr_terrain_place_text(myr_terrain terrain);

myr_map *myr_map_open_ground(uint32_t width_px, uint32_t height_px);
// Open tiles for the caller to fill in.
myr_map *myr_map_create(uint32_t columns, uint32_t rows);
// A Tiled or Moving AI file, or the name of a shipped map. NULL on failure.
myr_map *myr_map_load(const char *path_or_name, myr_error *error);
void myr_map_destroy(myr_map *map);

// The versioned, compressed form that goes to clients and into match files. Reading checks every value.
void myr_map_write(const myr_map *map, myr_writer *writer);
myr_map *myr_map_read(myr_reader *reader, myr_error *error);
