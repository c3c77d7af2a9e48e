// Start places, resource points and units, from the objects of a Tiled map.
#pragma once

#include "shared/map/tiled/library.h"

// From the pixels of an object layer to tiles of the map.
typedef struct {
    double offset_x, offset_y, tile_width, tile_height;
} myr_tiled_view;

typedef struct {
    myr_map *map; // with its terrain complete
    myr_tiled_library *library;
    myr_writer resources, units;
    myr_point unnumbered[MYR_MAX_PLAYERS]; // starts that name no player
    uint32_t unnumbered_count;
    bool has_start[MYR_MAX_PLAYERS];
} myr_tiled_places;

// Objects of other classes are passed over.
bool myr_tiled_places_add(myr_tiled_places *places, const json_t *object, const myr_tiled_view *view,
                          myr_error *error);
// Hands the resource points and units to the map, which frees them. Call it after a failure too.
void myr_tiled_places_hand_over(myr_tiled_places *places);
// Starts without a player take the lowest free numbers.
bool myr_tiled_places_number_starts(myr_tiled_places *places, myr_error *error);
