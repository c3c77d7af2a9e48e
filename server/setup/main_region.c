#include "server/setup/main_region.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

enum { VISITED = 1 << 0, ON_MAIN_REGION = 1 << 1, CLAIMED = 1 << 2 };
enum { PICKS_PER_REACH = 40 };

static uint32_t tile_at(const myr_main_region *region, myr_point point) {
    return (uint32_t)(point.y >> MYR_TILE_SHIFT) * region->map->columns +
           (uint32_t)(point.x >> MYR_TILE_SHIFT);
}

// Queues a passable tile that is new. Returns the new length of the queue.
static uint32_t visit(myr_main_region *region, int32_t column, int32_t row, uint32_t length) {
    if (!myr_terrain_is_passable(myr_map_tile(region->map, column, row))) return length;
    uint32_t tile = (uint32_t)row * region->map->columns + (uint32_t)column;
    if (region->marks[tile] & VISITED) return length;
    region->marks[tile] |= VISITED;
    region->queue[length] = tile;
    return length + 1;
}

static uint32_t visit_neighbours(myr_main_region *region, uint32_t tile, uint32_t length) {
    int32_t column = (int32_t)(tile % region->map->columns), row = (int32_t)(tile / region->map->columns);
    length = visit(region, column + 1, row, length);
    length = visit(region, column, row + 1, length);
    length = visit(region, column - 1, row, length);
    return visit(region, column, row - 1, length);
}

bool myr_main_region_find(myr_main_region *region, const myr_map *map, myr_error *error) {
    size_t tile_count = (size_t)map->columns * map->rows;
    *region = (myr_main_region){.map = map,
                                .tiles = MYR_NEW_ARRAY(uint32_t, tile_count),
                                .marks = MYR_NEW_ARRAY(uint8_t, tile_count),
                                .queue = MYR_NEW_ARRAY(uint32_t, tile_count)};
    for (int32_t row = 0; row < (int32_t)map->rows; row++) {
        for (int32_t column = 0; column < (int32_t)map->columns; column++) {
            uint32_t length = visit(region, column, row, 0);
            for (uint32_t next = 0; next < length; next++)
                length = visit_neighbours(region, region->queue[next], length);
            if (length <= region->count) continue;
            region->count = length;
            memcpy(region->tiles, region->queue, length * sizeof *region->tiles);
        }
    }
    memset(region->marks, 0, tile_count);
    for (uint32_t i = 0; i < region->count; i++) region->marks[region->tiles[i]] = ON_MAIN_REGION;
    return region->count || MYR_FAIL(error, "the map %s has no ground to drive on", map->name);
}

void myr_main_region_free(myr_main_region *region) {
    free(region->tiles);
    free(region->marks);
    free(region->queue);
}

myr_point myr_main_region_centre_of(const myr_main_region *region, uint32_t tile) {
    return myr_tile_centre((int32_t)(tile % region->map->columns), (int32_t)(tile / region->map->columns));
}

bool myr_main_region_holds(const myr_main_region *region, myr_point point) {
    return myr_terrain_is_passable(myr_map_terrain_at(region->map, point)) &&
           region->marks[tile_at(region, point)] & ON_MAIN_REGION;
}

bool myr_main_region_has_room(const myr_main_region *region, myr_point point, int32_t reach) {
    int32_t column = point.x >> MYR_TILE_SHIFT, row = point.y >> MYR_TILE_SHIFT;
    for (int32_t y = row - reach; y <= row + reach; y++)
        for (int32_t x = column - reach; x <= column + reach; x++)
            if (!myr_terrain_is_passable(myr_map_tile(region->map, x, y))) return false;
    return true;
}

myr_point myr_main_region_pick(const myr_main_region *region, myr_rng *rng, int32_t reach) {
    for (int32_t pick = 0;; pick++) {
        myr_point point = myr_main_region_centre_of(region, region->tiles[myr_rng_below(rng, region->count)]);
        if (myr_main_region_has_room(region, point, reach - pick / PICKS_PER_REACH)) return point;
    }
}

uint32_t myr_main_region_claim(myr_main_region *region, myr_point from, uint32_t count, myr_point *places) {
    uint32_t length = visit(region, from.x >> MYR_TILE_SHIFT, from.y >> MYR_TILE_SHIFT, 0), found = 0;
    for (uint32_t next = 0; next < length && found < count; next++) {
        uint32_t tile = region->queue[next];
        if (!(region->marks[tile] & CLAIMED)) places[found++] = myr_main_region_centre_of(region, tile);
        region->marks[tile] |= CLAIMED;
        length = visit_neighbours(region, tile, length);
    }
    for (uint32_t i = 0; i < length; i++) region->marks[region->queue[i]] &= (uint8_t)~VISITED;
    return found;
}
