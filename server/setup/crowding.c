#include "server/setup/crowding.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/random.h"

enum { SPREAD_UNITS = 2 }; // on a tile that takes those of a heap

// A flood fill from a heap. It goes on for the next unit that stands on a tile which it has reached.
typedef struct {
    const myr_map *map;
    const myr_kind *kind; // of the unit that it began with
    uint8_t *units_on;    // by tile
    uint32_t *flood_of, flood;
    uint32_t *queue, next, count;
} spreading;

static uint32_t tile_of(const myr_map *map, myr_point at) {
    return (uint32_t)(at.y >> MYR_TILE_SHIFT) * map->columns + (uint32_t)(at.x >> MYR_TILE_SHIFT);
}

static void reach(spreading *work, int32_t column, int32_t row) {
    const myr_map *map = work->map;
    if ((uint32_t)column >= map->columns || (uint32_t)row >= map->rows ||
        !myr_kind_crosses(work->kind, myr_map_tile(map, column, row)))
        return;
    uint32_t tile = (uint32_t)row * map->columns + (uint32_t)column;
    if (work->flood_of[tile] == work->flood) return;
    work->flood_of[tile] = work->flood;
    work->queue[work->count++] = tile;
}

static bool find_room(spreading *work, const myr_kind *kind, myr_point *at, myr_rng *rng) {
    if (!work->flood || kind->moves != work->kind->moves ||
        work->flood_of[tile_of(work->map, *at)] != work->flood) {
        work->kind = kind;
        work->flood++;
        work->next = work->count = 0;
        reach(work, at->x >> MYR_TILE_SHIFT, at->y >> MYR_TILE_SHIFT);
    }
    for (; work->next < work->count; work->next++) {
        uint32_t tile = work->queue[work->next];
        int32_t column = (int32_t)(tile % work->map->columns), row = (int32_t)(tile / work->map->columns);
        if (work->units_on[tile] < SPREAD_UNITS) {
            work->units_on[tile]++;
            at->x = column * MYR_TILE + (myr_fixed)myr_rng_below(rng, MYR_TILE);
            at->y = row * MYR_TILE + (myr_fixed)myr_rng_below(rng, MYR_TILE);
            *at = myr_point_within(*at, work->map->size);
            return true;
        }
        reach(work, column + 1, row);
        reach(work, column, row + 1);
        reach(work, column - 1, row);
        reach(work, column, row - 1);
    }
    return false;
}

static bool spread(myr_scenario *scenario, spreading *work, uint32_t *surplus, myr_error *error) {
    uint32_t surplus_count = 0;
    for (uint32_t i = 0; i < scenario->placement_count; i++) {
        uint8_t *units = &work->units_on[tile_of(work->map, scenario->placements[i].at)];
        if (*units < MYR_MAX_UNITS_ON_TILE)
            ++*units;
        else if (scenario->defs->kinds[scenario->placements[i].kind].components & MYR_MOBILE)
            surplus[surplus_count++] = i;
    }
    myr_rng rng = {0};
    for (uint32_t i = 0, stranded = 0; i < surplus_count; i++) {
        myr_point *at = &scenario->placements[surplus[i]].at;
        if (!find_room(work, &scenario->defs->kinds[scenario->placements[surplus[i]].kind], at, &rng) &&
            ++stranded > MYR_MAX_HEAPED_UNITS)
            return MYR_FAIL(error,
                            "there is no room for the units at %.0f, %.0f: more than %d stand on a tile, and "
                            "the ground that they can reach is full",
                            myr_to_px(at->x), myr_to_px(at->y), MYR_MAX_UNITS_ON_TILE);
    }
    return true;
}

bool myr_spread_heaps(myr_scenario *scenario, myr_error *error) {
    size_t tiles = (size_t)scenario->map->columns * scenario->map->rows;
    spreading work = {scenario->map, .units_on = MYR_RESERVE(uint8_t, tiles),
                      .flood_of = MYR_RESERVE(uint32_t, tiles), .queue = MYR_RESERVE(uint32_t, tiles)};
    uint32_t *surplus = MYR_RESERVE(uint32_t, scenario->placement_count);
    bool is_spread = spread(scenario, &work, surplus, error);
    myr_release(surplus);
    myr_release(work.queue);
    myr_release(work.flood_of);
    myr_release(work.units_on);
    return is_spread;
}
