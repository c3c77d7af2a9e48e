// Start places, resource points, units, regions and terrain, from the objects of a Tiled map.
#pragma once

#include "shared/map/tiled/library.h"
#include "shared/map/tiled/shape.h"

typedef struct {
    myr_map *map;
    myr_tiled_library *library;
    myr_writer resources, units;
    myr_point unnumbered[MYR_MAX_PLAYERS]; // starts that name no player
    uint32_t unnumbered_ids[MYR_MAX_PLAYERS], unnumbered_count;
    int64_t painting_work;
    bool has_start[MYR_MAX_PLAYERS];
} myr_tiled_places;

// Gives the ground under the object its terrain, if it has one and marks no place.
bool myr_tiled_places_paint(myr_tiled_places *places, const json_t *object, const myr_tiled_view *view,
                            myr_error *error);
// Needs the terrain complete. Objects of other classes are passed over.
bool myr_tiled_places_add(myr_tiled_places *places, const json_t *object, const myr_tiled_view *view,
                          myr_error *error);
// Hands the resource points and units to the map, which frees them. Call it after a failure too.
void myr_tiled_places_hand_over(myr_tiled_places *places);
// Starts without a player take the lowest free numbers.
bool myr_tiled_places_number_starts(myr_tiled_places *places, myr_error *error);
