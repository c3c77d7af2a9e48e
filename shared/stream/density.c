#include "shared/stream/density.h"

#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MINIMAP_CELLS = 64, FINEST_MINIMAP_LEVEL = 9, TILE_SIDE_SHIFT = 3 };

typedef struct {
    int64_t moved_x, moved_y;
    uint32_t count, selected, guns;
} cell_sums;

struct myr_density_counter {
    myr_tile_place place;
    uint32_t kind_count, players;
    cell_sums sums[MYR_MAX_PLAYERS][MYR_TILE_CELLS];
    uint32_t *of_kind; // by player, cell and kind
};

uint32_t myr_minimap_level(myr_point map_size) {
    uint32_t level = FINEST_MINIMAP_LEVEL;
    while ((MYR_MAX(map_size.x, map_size.y) - 1) >> (level + MYR_FIXED_SHIFT) >= MINIMAP_CELLS) level++;
    return level;
}

static uint32_t tile_shift(uint32_t level) {
    return level + TILE_SIDE_SHIFT + MYR_FIXED_SHIFT;
}

myr_box myr_tile_box(myr_tile_place place) {
    uint32_t shift = tile_shift(place.level);
    myr_point low = {(myr_fixed)(place.column << shift), (myr_fixed)(place.row << shift)};
    myr_fixed last = (1 << shift) - 1;
    return (myr_box){low, {low.x + last, low.y + last}};
}

myr_tile_range myr_tiles_over(myr_box box, uint32_t level, myr_point map_size) {
    uint32_t shift = tile_shift(level);
    return (myr_tile_range){.level = level,
                            .left = (uint32_t)MYR_CLAMP(box.low.x, 0, map_size.x - 1) >> shift,
                            .top = (uint32_t)MYR_CLAMP(box.low.y, 0, map_size.y - 1) >> shift,
                            .right = (uint32_t)MYR_CLAMP(box.high.x, 0, map_size.x - 1) >> shift,
                            .bottom = (uint32_t)MYR_CLAMP(box.high.y, 0, map_size.y - 1) >> shift};
}

uint32_t myr_tile_slot(myr_tile_place place) {
    return place.row % MYR_DENSITY_LAYER_SIDE * MYR_DENSITY_LAYER_SIDE +
           place.column % MYR_DENSITY_LAYER_SIDE;
}

myr_density_counter *myr_density_counter_create(const myr_defs *defs) {
    myr_density_counter *density_counter = MYR_NEW(myr_density_counter);
    density_counter->kind_count = defs->count;
    density_counter->of_kind =
        MYR_NEW_ARRAY(uint32_t, (size_t)MYR_MAX_PLAYERS * MYR_TILE_CELLS * defs->count);
    return density_counter;
}

void myr_density_counter_destroy(myr_density_counter *density_counter) {
    free(density_counter->of_kind);
    free(density_counter);
}

void myr_density_counter_begin(myr_density_counter *density_counter, myr_tile_place place) {
    density_counter->place = place;
    density_counter->players = 0;
}

void myr_density_counter_add(myr_density_counter *density_counter, const myr_units *units, uint32_t row) {
    uint32_t flags = units->flags[row], player = myr_flags_player(flags), kind = myr_flags_kind(flags);
    size_t per_player = (size_t)MYR_TILE_CELLS * density_counter->kind_count;
    uint32_t *of_kind = density_counter->of_kind + player * per_player;
    if (!(density_counter->players >> player & 1)) {
        density_counter->players |= 1U << player;
        memset(density_counter->sums[player], 0, sizeof density_counter->sums[player]);
        memset(of_kind, 0, per_player * sizeof *of_kind);
    }

    uint32_t shift = density_counter->place.level + MYR_FIXED_SHIFT;
    uint32_t cell = ((uint32_t)units->y[row] >> shift) % MYR_TILE_SIDE * MYR_TILE_SIDE +
                    ((uint32_t)units->x[row] >> shift) % MYR_TILE_SIDE;
    cell_sums *sums = &density_counter->sums[player][cell];
    myr_point moved = myr_step_moved(units->step[row]);
    sums->count++;
    sums->selected += (flags & MYR_SELECTED) != 0;
    sums->guns |= units->gun[row];
    sums->moved_x += moved.x;
    sums->moved_y += moved.y;
    of_kind[cell * density_counter->kind_count + kind]++;
}

uint32_t myr_density_counter_players(const myr_density_counter *density_counter) {
    return density_counter->players;
}

static int8_t drift_of(int64_t moved, uint32_t count, uint32_t level) {
    float steps = (float)moved * MYR_TICK_HZ / (MYR_PX * myr_drift_step(level) * (float)count);
    return (int8_t)lrintf(MYR_CLAMP(steps, -INT8_MAX, INT8_MAX));
}

static uint8_t commonest_kind(const myr_density_counter *density_counter, uint32_t player, uint32_t cell) {
    uint32_t kinds = density_counter->kind_count, commonest = 0;
    const uint32_t *counts = density_counter->of_kind + ((size_t)player * MYR_TILE_CELLS + cell) * kinds;
    for (uint32_t kind = 1; kind < kinds; kind++)
        if (counts[kind] > counts[commonest]) commonest = kind;
    return (uint8_t)commonest;
}

void myr_density_counter_read(const myr_density_counter *density_counter, uint32_t player,
                              myr_density_cell cells[MYR_TILE_CELLS]) {
    cell_sums quads[MYR_TILE_QUADS] = {0};
    for (uint32_t cell = 0; cell < MYR_TILE_CELLS; cell++) {
        const cell_sums *sums = &density_counter->sums[player][cell];
        cell_sums *quad = &quads[myr_quad_of(cell)];
        quad->count += sums->count;
        quad->moved_x += sums->moved_x;
        quad->moved_y += sums->moved_y;
    }
    for (uint32_t cell = 0; cell < MYR_TILE_CELLS; cell++) {
        const cell_sums *sums = &density_counter->sums[player][cell], *quad = &quads[myr_quad_of(cell)];
        cells[cell] =
            (myr_density_cell){.count = sums->count, .firing = sums->guns >> MYR_GUN_RELOAD_SHIFT != 0};
        if (!sums->count) continue;
        cells[cell].kind = commonest_kind(density_counter, player, cell);
        // Rounded up, so that one selected unit among many shows.
        cells[cell].selected =
            (uint8_t)((sums->selected * MYR_SELECTED_STEPS + sums->count - 1) / sums->count);
        cells[cell].drift_x = drift_of(quad->moved_x, quad->count, density_counter->place.level);
        cells[cell].drift_y = drift_of(quad->moved_y, quad->count, density_counter->place.level);
    }
}
