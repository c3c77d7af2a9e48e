#include "server/stream/census.h"

#include "shared/base/memory.h"
#include "shared/base/random.h"

#include <stdlib.h>

enum { CACHED_TILES = 2048 };

typedef struct {
    uint64_t key;
    uint32_t tick, capacity;
    myr_head_count count;
} cached_tile;

struct myr_census {
    myr_tally *tally;
    cached_tile tiles[CACHED_TILES];
};

myr_census *myr_census_create(const myr_defs *defs) {
    myr_census *census = MYR_NEW(myr_census);
    census->tally = myr_tally_create(defs);
    return census;
}

void myr_census_destroy(myr_census *census) {
    for (uint32_t i = 0; i < CACHED_TILES; i++) free(census->tiles[i].count.cells);
    myr_tally_destroy(census->tally);
    free(census);
}

static void tally_visible(myr_tally *tally, const myr_round *round, int team, myr_box box) {
    const myr_units *units = &round->frame->units;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++)
            if (myr_box_holds(box, myr_unit_at(units, row)) && myr_round_sees_unit(round, team, row))
                myr_tally_add(tally, units, row);
}

static void store(cached_tile *tile, const myr_tally *tally) {
    myr_head_count *count = &tile->count;
    count->players = myr_tally_players(tally);
    uint32_t needed = (uint32_t)__builtin_popcount(count->players), next = 0;
    if (needed > tile->capacity) {
        tile->capacity = needed;
        count->cells = myr_resize(count->cells, needed, sizeof *count->cells);
    }
    for (uint32_t player = 0; player < MYR_MAX_PLAYERS; player++)
        if (count->players >> player & 1) myr_tally_read(tally, player, count->cells[next++]);
}

myr_head_count myr_census_count(myr_census *census, const myr_round *round, int team, myr_tile_place place) {
    myr_box box = myr_round_within_horizon(round, team, myr_tile_box(place));
    if (myr_box_is_empty(box)) return (myr_head_count){0};

    uint64_t key =
        (uint64_t)(team + 1) << 48 | (uint64_t)place.level << 40 | (uint64_t)place.row << 20 | place.column;
    cached_tile *tile = &census->tiles[myr_mix(key) % CACHED_TILES];
    if (tile->key == key && round->frame->tick - tile->tick <= round->span) return tile->count;
    tile->key = key;
    tile->tick = round->frame->tick;
    myr_tally_begin(census->tally, place);
    tally_visible(census->tally, round, team, box);
    store(tile, census->tally);
    return tile->count;
}
