// The tilesets and templates of one map.
#pragma once

#include "shared/map/tiled/properties.h"

#define MYR_GID_MASK 0x0fffffffU // the bits above flip and turn the tile

// What a global tile id stands for.
typedef struct {
    uint32_t gid;
    int terrain;
    const json_t *tileset; // NULL if the id is in none
    const json_t *tile;    // NULL for a tile of which its tileset says nothing
} myr_tiled_tile;

typedef struct {
    const char *path;
    json_t *files; // by path, each read once
    json_t *types; // of the project
    size_t bytes_left;
    // Both in order of id. An entry of `tilesets` serves the ids that `tiles` lacks.
    myr_tiled_tile *tiles, *tilesets;
    size_t tile_count, tileset_count;
} myr_tiled_library;

// Needs freeing even after a failure.
bool myr_tiled_library_open(myr_tiled_library *library, const json_t *map, const char *path, size_t map_bytes,
                            myr_error *error);
void myr_tiled_library_free(myr_tiled_library *library);

myr_tiled_tile myr_tiled_library_tile(const myr_tiled_library *library, uint32_t gid);

// How Tiled draws a tile, in its pixels.
typedef struct {
    double width, height, offset_x, offset_y;
} myr_tiled_picture;

// Leaves alone what the tileset does not say.
bool myr_tiled_tile_picture(const json_t *tileset, const json_t *tile, myr_tiled_picture *picture,
                            myr_error *error);

// Gives the template's object, and its tile if it has one.
bool myr_tiled_library_template(myr_tiled_library *library, const char *source, const json_t **object,
                                myr_tiled_tile *tile, myr_error *error);
