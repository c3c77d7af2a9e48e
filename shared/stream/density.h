// Crowd summaries. The map is cut into square cells at every power of two, and 8 x 8 of them make a tile.
#pragma once

#include "shared/base/random.h"
#include "shared/stream/picture.h"

enum {
    MYR_TILE_SIDE = 8, // cells
    MYR_TILE_CELLS = MYR_TILE_SIDE * MYR_TILE_SIDE,
    MYR_TILE_QUADS = MYR_TILE_CELLS / 4,
    MYR_FINEST_LEVEL = 7, // a cell of level L is 2^L px wide
    MYR_COARSEST_LEVEL = 17,
    MYR_DENSITY_LAYER_SIDE = 32, // tiles that a client holds each way; further ones wrap around
    MYR_DENSITY_LAYER_TILES = MYR_DENSITY_LAYER_SIDE * MYR_DENSITY_LAYER_SIDE,
    MYR_SELECTED_STEPS = 8,
    MYR_MINIMAP_LAYER_ID = 0,
};

typedef struct {
    uint32_t count : 31;
    uint32_t firing : 1;     // some of them are reloading
    uint8_t kind;            // the commonest
    uint8_t selected;        // the share that is, in MYR_SELECTED_STEPS
    int8_t drift_x, drift_y; // of its quad, in steps that depend on the level
} myr_density_cell;

typedef struct {
    uint32_t level, column, row;
} myr_tile_place;

// One player's units in one tile.
typedef struct {
    uint32_t layer_id; // names a layer: all of a client's tiles of one level, since it last asked for that
    uint32_t player;
    myr_tile_place place;
    myr_density_cell cells[MYR_TILE_CELLS];
} myr_density_tile;

// Tiles of one level. Both corners are inside.
typedef struct {
    uint32_t level, left, top, right, bottom;
} myr_tile_range;

// Cells share their drift in quads of 2 x 2, since it costs more to send than their counts.
static inline uint32_t myr_quad_of(uint32_t cell) {
    return cell / (2 * MYR_TILE_SIDE) * (MYR_TILE_SIDE / 2) + cell % MYR_TILE_SIDE / 2;
}

uint32_t myr_minimap_level(myr_point map_size);
myr_box myr_tile_box(myr_tile_place place);
// Those that touch the part of the box that is on the map.
myr_tile_range myr_tiles_over(myr_box box, uint32_t level, myr_point map_size);
uint32_t myr_tile_slot(myr_tile_place place); // in a layer

// In px/s. Large cells are seen from afar, where a slow drift does not show.
static inline float myr_drift_step(uint32_t level) {
    return (float)MYR_CLAMP(1 << (level - 4), 48, 128);
}

static inline myr_crowd myr_tile_crowd(const myr_density_tile *tile, uint32_t cell) {
    const myr_density_cell *summary = &tile->cells[cell];
    uint32_t level = tile->place.level, shift = level + MYR_FIXED_SHIFT;
    uint32_t column = tile->place.column * MYR_TILE_SIDE + cell % MYR_TILE_SIDE;
    uint32_t row = tile->place.row * MYR_TILE_SIDE + cell / MYR_TILE_SIDE;
    return (myr_crowd){.corner = {(myr_fixed)(column << shift), (myr_fixed)(row << shift)},
                       .side = 1 << shift,
                       .count = summary->count,
                       .seed = myr_random(level, row, column, tile->player),
                       .player = (uint8_t)tile->player,
                       .kind = summary->kind,
                       .firing = summary->firing,
                       .drift_x = (float)summary->drift_x * myr_drift_step(level),
                       .drift_y = (float)summary->drift_y * myr_drift_step(level),
                       .selected = (float)summary->selected / MYR_SELECTED_STEPS,
                       .opacity = 1};
}

void myr_picture_add_to_minimap(myr_picture *picture, const myr_density_tile *tile);

// Sums units up into the cells of one tile. The order in which they are added does not matter.
typedef struct myr_density_counter myr_density_counter;

myr_density_counter *myr_density_counter_create(const myr_defs *defs);
void myr_density_counter_destroy(myr_density_counter *density_counter);
void myr_density_counter_begin(myr_density_counter *density_counter, myr_tile_place place);
void myr_density_counter_add(myr_density_counter *density_counter, const myr_units *units,
                             uint32_t row);                                       // which lies in the tile
uint32_t myr_density_counter_players(const myr_density_counter *density_counter); // as a mask
void myr_density_counter_read(const myr_density_counter *density_counter, uint32_t player,
                              myr_density_cell cells[MYR_TILE_CELLS]);
