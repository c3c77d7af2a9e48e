#include "server/stream/density_cache.h"

#include "shared/base/memory.h"
#include "shared/base/random.h"
#include "shared/world/prefetch.h"

#include <stdlib.h>

enum { CACHED_TILES = 2048 };
// A tile with so many units is so large that they hardly change cell in so many ticks.
enum { CROWDED_UNITS = 2048, CROWDED_LEVEL = 11, CROWDED_TICKS = 15 };

typedef struct {
    uint64_t key;
    uint32_t tick, capacity;
    bool is_crowded;
    myr_tile_counts count;
} cached_tile;

struct myr_density_cache {
    myr_density_counter *density_counter;
    cached_tile tiles[CACHED_TILES];
};

myr_density_cache *myr_density_cache_create(const myr_defs *defs) {
    myr_density_cache *density_cache = MYR_NEW(myr_density_cache);
    density_cache->density_counter = myr_density_counter_create(defs);
    return density_cache;
}

void myr_density_cache_destroy(myr_density_cache *density_cache) {
    for (uint32_t i = 0; i < CACHED_TILES; i++) free(density_cache->tiles[i].count.cells);
    myr_density_counter_destroy(density_cache->density_counter);
    free(density_cache);
}

// A tile's rows lie in short spans far apart, which the processor does not foresee.
static void prefetch_next_span(const myr_units *units, myr_grid_walk walk) {
    if (!myr_grid_next(&walk)) return;
    const void *columns[] = {units->x, units->y, units->flags, units->step, units->gun};
    for (uint32_t row = walk.span.begin; row < walk.span.end + MYR_LINE_ROWS - 1; row += MYR_LINE_ROWS)
        for (size_t i = 0; i < MYR_COUNT_OF(columns); i++) myr_prefetch_far(columns[i], row);
}

static uint32_t count_visible(myr_density_counter *density_counter, const myr_snapshot *snapshot, int team,
                              myr_box box) {
    const myr_units *units = &snapshot->frame->units;
    uint32_t count = 0;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);) {
        prefetch_next_span(units, walk);
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++)
            if (myr_box_holds(box, myr_unit_at(units, row)) && myr_snapshot_sees_unit(snapshot, team, row)) {
                myr_density_counter_add(density_counter, units, row);
                count++;
            }
    }
    return count;
}

static void store(cached_tile *tile, const myr_density_counter *density_counter) {
    myr_tile_counts *count = &tile->count;
    count->players = myr_density_counter_players(density_counter);
    uint32_t needed = (uint32_t)__builtin_popcount(count->players), next = 0;
    if (needed > tile->capacity) {
        tile->capacity = needed;
        count->cells = myr_resize(count->cells, needed, sizeof *count->cells);
    }
    for (uint32_t player = 0; player < MYR_MAX_PLAYERS; player++)
        if (count->players >> player & 1)
            myr_density_counter_read(density_counter, player, count->cells[next++]);
}

myr_tile_counts myr_density_cache_count(myr_density_cache *density_cache, const myr_snapshot *snapshot,
                                        int team, myr_tile_place place) {
    myr_box box = myr_snapshot_within_sight_bounds(snapshot, team, myr_tile_box(place));
    if (myr_box_is_empty(box)) return (myr_tile_counts){0};

    uint64_t key =
        (uint64_t)(team + 1) << 48 | (uint64_t)place.level << 40 | (uint64_t)place.row << 20 | place.column;
    cached_tile *tile = &density_cache->tiles[myr_mix(key) % CACHED_TILES];
    uint32_t good_for = tile->is_crowded && snapshot->span ? MYR_MAX(snapshot->span, (uint32_t)CROWDED_TICKS)
                                                           : snapshot->span;
    if (tile->key == key && snapshot->frame->tick - tile->tick <= good_for) return tile->count;
    tile->key = key;
    tile->tick = snapshot->frame->tick;
    myr_density_counter_begin(density_cache->density_counter, place);
    tile->is_crowded = count_visible(density_cache->density_counter, snapshot, team, box) >= CROWDED_UNITS &&
                       place.level >= CROWDED_LEVEL;
    store(tile, density_cache->density_counter);
    return tile->count;
}
