#include "server/setup/mainland.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

enum { VISITED = 1 << 0, ON_MAINLAND = 1 << 1, CLAIMED = 1 << 2 };
enum { PICKS_PER_REACH = 40 };

static uint32_t tile_at(const myr_mainland *land, myr_point point) {
    return (uint32_t)(point.y >> MYR_TILE_SHIFT) * land->map->columns + (uint32_t)(point.x >> MYR_TILE_SHIFT);
}

// Queues a passable tile that is new. Returns the new length of the queue.
static uint32_t visit(myr_mainland *land, int32_t column, int32_t row, uint32_t length) {
    if (!myr_terrain_is_passable(myr_map_tile(land->map, column, row))) return length;
    uint32_t tile = (uint32_t)row * land->map->columns + (uint32_t)column;
    if (land->marks[tile] & VISITED) return length;
    land->marks[tile] |= VISITED;
    land->queue[length] = tile;
    return length + 1;
}

static uint32_t visit_neighbours(myr_mainland *land, uint32_t tile, uint32_t length) {
    int32_t column = (int32_t)(tile % land->map->columns), row = (int32_t)(tile / land->map->columns);
    length = visit(land, column + 1, row, length);
    length = visit(land, column, row + 1, length);
    length = visit(land, column - 1, row, length);
    return visit(land, column, row - 1, length);
}

bool myr_mainland_find(myr_mainland *land, const myr_map *map, myr_error *error) {
    size_t tile_count = (size_t)map->columns * map->rows;
    *land = (myr_mainland){.map = map,
                           .tiles = MYR_NEW_ARRAY(uint32_t, tile_count),
                           .marks = MYR_NEW_ARRAY(uint8_t, tile_count),
                           .queue = MYR_NEW_ARRAY(uint32_t, tile_count)};
    for (int32_t row = 0; row < (int32_t)map->rows; row++) {
        for (int32_t column = 0; column < (int32_t)map->columns; column++) {
            uint32_t length = visit(land, column, row, 0);
            for (uint32_t next = 0; next < length; next++)
                length = visit_neighbours(land, land->queue[next], length);
            if (length <= land->count) continue;
            land->count = length;
            memcpy(land->tiles, land->queue, length * sizeof *land->tiles);
        }
    }
    memset(land->marks, 0, tile_count);
    for (uint32_t i = 0; i < land->count; i++) land->marks[land->tiles[i]] = ON_MAINLAND;
    return land->count || MYR_FAIL(error, "the map %s has no ground to drive on", map->name);
}

void myr_mainland_free(myr_mainland *land) {
    free(land->tiles);
    free(land->marks);
    free(land->queue);
}

myr_point myr_mainland_centre_of(const myr_mainland *land, uint32_t tile) {
    return myr_tile_centre((int32_t)(tile % land->map->columns), (int32_t)(tile / land->map->columns));
}

bool myr_mainland_holds(const myr_mainland *land, myr_point point) {
    return myr_terrain_is_passable(myr_map_terrain_at(land->map, point)) &&
           land->marks[tile_at(land, point)] & ON_MAINLAND;
}

bool myr_mainland_is_roomy(const myr_mainland *land, myr_point point, int32_t reach) {
    int32_t column = point.x >> MYR_TILE_SHIFT, row = point.y >> MYR_TILE_SHIFT;
    for (int32_t y = row - reach; y <= row + reach; y++)
        for (int32_t x = column - reach; x <= column + reach; x++)
            if (!myr_terrain_is_passable(myr_map_tile(land->map, x, y))) return false;
    return true;
}

myr_point myr_mainland_pick(const myr_mainland *land, myr_dice *dice, int32_t reach) {
    for (int32_t pick = 0;; pick++) {
        myr_point point = myr_mainland_centre_of(land, land->tiles[myr_dice_roll(dice, land->count)]);
        if (myr_mainland_is_roomy(land, point, reach - pick / PICKS_PER_REACH)) return point;
    }
}

uint32_t myr_mainland_claim(myr_mainland *land, myr_point from, uint32_t count, myr_point *places) {
    uint32_t length = visit(land, from.x >> MYR_TILE_SHIFT, from.y >> MYR_TILE_SHIFT, 0), found = 0;
    for (uint32_t next = 0; next < length && found < count; next++) {
        uint32_t tile = land->queue[next];
        if (!(land->marks[tile] & CLAIMED)) places[found++] = myr_mainland_centre_of(land, tile);
        land->marks[tile] |= CLAIMED;
        length = visit_neighbours(land, tile, length);
    }
    for (uint32_t i = 0; i < length; i++) land->marks[land->queue[i]] &= (uint8_t)~VISITED;
    return found;
}
