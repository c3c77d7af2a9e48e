#include "shared/map/map.h"

#include <stdlib.h>

#include "shared/base/memory.h"

const char *const myr_terrain_names[] = {"open", "rough", "water", "wall", NULL};

const char *myr_terrain_place_text(myr_terrain terrain) {
    return terrain == MYR_WALL ? "in a wall" : terrain == MYR_WATER ? "in water" : "on land";
}

myr_map *myr_map_open_ground(uint32_t width_px, uint32_t height_px) {
    MYR_ASSERT(width_px > 0 && width_px <= MYR_MAX_MAP_TILES * MYR_TILE_PX);
    MYR_ASSERT(height_px > 0 && height_px <= MYR_MAX_MAP_TILES * MYR_TILE_PX);
    myr_map *map = MYR_NEW(myr_map);
    *map = (myr_map){.name = "open ground",
                     .size = {(myr_fixed)width_px * MYR_PX, (myr_fixed)height_px * MYR_PX},
                     .columns = (width_px + MYR_TILE_PX - 1) / MYR_TILE_PX,
                     .rows = (height_px + MYR_TILE_PX - 1) / MYR_TILE_PX};
    return map;
}

myr_map *myr_map_create(uint32_t columns, uint32_t rows) {
    myr_map *map = myr_map_open_ground(columns * MYR_TILE_PX, rows * MYR_TILE_PX);
    map->tiles = MYR_NEW_ARRAY(uint8_t, (size_t)columns * rows);
    return map;
}

void myr_map_destroy(myr_map *map) {
    if (!map) return;
    free(map->tiles);
    free(map->resources);
    free(map->units);
    free(map->regions);
    myr_writer_free(&map->notes.resource_ids);
    myr_writer_free(&map->notes.unit_ids);
    myr_writer_free(&map->notes.ignored_objects);
    free(map);
}
