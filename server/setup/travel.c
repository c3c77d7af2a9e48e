#include "server/setup/travel.h"

#include <math.h>
#include <string.h>

#include "shared/base/memory.h"

enum { STRAIGHT = 5, DIAGONAL = 7, ROUGH_FACTOR = 100 / MYR_ROUGH_SPEED_PERCENT };
// Dial's algorithm: a list of tiles for each cost, in a ring longer than the dearest step.
enum { BUCKETS = DIAGONAL * ROUGH_FACTOR + 1 };

typedef struct {
    const myr_map *map;
    uint32_t *costs;
    myr_writer buckets[BUCKETS];
    size_t waiting;
} flood;

static uint32_t tile_under(const myr_map *map, myr_point point) {
    return (uint32_t)(point.y >> MYR_TILE_SHIFT) * map->columns + (uint32_t)(point.x >> MYR_TILE_SHIFT);
}

static void reach(flood *f, uint32_t tile, uint32_t cost) {
    if (cost >= f->costs[tile]) return;
    f->costs[tile] = cost;
    myr_write_bytes(&f->buckets[cost % BUCKETS], &tile, sizeof tile);
    f->waiting++;
}

static bool is_passable(const flood *f, int32_t column, int32_t row) {
    return myr_terrain_is_passable(myr_map_tile(f->map, column, row));
}

static void step_from(flood *f, uint32_t tile) {
    int32_t column = (int32_t)(tile % f->map->columns), row = (int32_t)(tile / f->map->columns);
    for (int32_t y = row - 1; y <= row + 1; y++) {
        for (int32_t x = column - 1; x <= column + 1; x++) {
            if (!is_passable(f, x, y) || !is_passable(f, x, row) || !is_passable(f, column, y)) continue;
            uint32_t step = x != column && y != row ? DIAGONAL : STRAIGHT;
            if (myr_map_tile(f->map, x, y) == MYR_ROUGH) step *= ROUGH_FACTOR;
            reach(f, (uint32_t)y * f->map->columns + (uint32_t)x, f->costs[tile] + step);
        }
    }
}

uint32_t *myr_travel_measure(const myr_map *map, myr_point from) {
    size_t count = (size_t)map->columns * map->rows;
    flood f = {.map = map, .costs = MYR_NEW_ARRAY(uint32_t, count)};
    memset(f.costs, 0xff, count * sizeof *f.costs);
    reach(&f, tile_under(map, from), 0);
    for (uint32_t cost = 0; f.waiting; cost++) {
        myr_writer *bucket = &f.buckets[cost % BUCKETS];
        const uint32_t *tiles = (const void *)bucket->data;
        for (size_t i = 0; i < bucket->size / sizeof *tiles; i++, f.waiting--)
            if (f.costs[tiles[i]] == cost) step_from(&f, tiles[i]);
        bucket->size = 0;
    }
    for (size_t i = 0; i < BUCKETS; i++) myr_writer_free(&f.buckets[i]);
    return f.costs;
}

double myr_travel_tiles(const myr_map *map, const uint32_t *costs, myr_point to) {
    uint32_t cost = costs[tile_under(map, to)];
    return cost == UINT32_MAX ? INFINITY : (double)cost / STRAIGHT;
}
