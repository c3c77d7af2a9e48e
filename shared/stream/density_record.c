// A tile stands alone: each cell is coded against its neighbours, never against an earlier packet.
#include "shared/stream/records.h"

#include <stdlib.h>

enum { COUNT_CONTEXTS = MYR_CODE_CELL_KIND - MYR_CODE_COUNT };

static void code_heading(myr_packet *packet, myr_density_tile *tile) {
    myr_coder *coder = &packet->coder;
    myr_packet_memory *last = &packet->last;
    myr_tile_place *place = &tile->place;
    if (!myr_code_flag(coder, MYR_CODE_LAYER_ID, last->place.level && tile->layer_id == last->layer_id)) {
        last->layer_id = myr_code_number(coder, MYR_CODE_LAYER_ID, tile->layer_id);
        last->place.level = MYR_FINEST_LEVEL + myr_code_bits(coder, place->level - MYR_FINEST_LEVEL, 4);
    }
    tile->layer_id = last->layer_id;
    place->level = last->place.level;
    place->column =
        (uint32_t)myr_code_steps(coder, MYR_CODE_TILE_PLACE, place->column, last->place.column, 1);
    place->row = (uint32_t)myr_code_steps(coder, MYR_CODE_TILE_PLACE, place->row, last->place.row, 1);
    tile->player = myr_code_below(coder, MYR_CODE_TILE_PLAYER, tile->player, MYR_MAX_PLAYERS);
    last->place = *place;

    if (place->level < MYR_FINEST_LEVEL || place->level > MYR_COARSEST_LEVEL) {
        coder->failed = true;
        return;
    }
    myr_point size = packet->baseline->physics->map_size;
    myr_tile_range map = myr_tiles_over((myr_box){.high = size}, place->level, size);
    if (place->column > map.right || place->row > map.bottom) coder->failed = true;
}

static uint32_t count_context(const myr_density_cell *cells, uint32_t cell) {
    if (cell == 0) return COUNT_CONTEXTS - 1;
    uint32_t left = cell % MYR_TILE_SIDE ? cell - 1 : cell - MYR_TILE_SIDE;
    uint32_t above = cell >= MYR_TILE_SIDE ? cell - MYR_TILE_SIDE : left;
    uint32_t around = cells[left].count + cells[above].count;
    return around ? MYR_MIN(32U - (uint32_t)__builtin_clz(around), COUNT_CONTEXTS - 2) : 0;
}

// The drift of many is steadier than that of few, and mostly like their neighbours' if those march.
static int8_t code_drift(myr_coder *coder, int8_t drift, int8_t before, uint32_t count) {
    uint32_t context = MYR_CODE_DRIFT + (abs(before) > 1 ? 2 : count > 4);
    int32_t way = before < 0 ? -1 : 1, steps = way * myr_code_signed(coder, context, way * drift);
    return (int8_t)MYR_CLAMP(steps, -INT8_MAX, INT8_MAX);
}

static void code_cell(myr_packet *packet, myr_density_cell *cell, myr_density_cell before) {
    myr_coder *coder = &packet->coder;
    if (myr_code_flag(coder, MYR_CODE_CELL_KIND,
                      cell->kind == before.kind && cell->selected == before.selected)) {
        cell->kind = before.kind;
        cell->selected = before.selected;
    } else {
        cell->kind = (uint8_t)myr_code_below(coder, MYR_CODE_CELL_KIND, cell->kind,
                                             packet->baseline->physics->defs->count);
        cell->selected =
            (uint8_t)myr_code_below(coder, MYR_CODE_SELECTED, cell->selected, MYR_SELECTED_STEPS + 1);
    }
}

// `first` is the first cell with units in the same quad, which may be this one.
static void code_activity(myr_coder *coder, myr_density_cell *cell, const myr_density_cell *first,
                          myr_density_cell before) {
    cell->firing =
        myr_code_flag(coder, MYR_CODE_FIRING + before.firing * 2 + (cell->count > 2), cell->firing);
    if (cell == first) {
        cell->drift_x = code_drift(coder, cell->drift_x, before.drift_x, cell->count);
        cell->drift_y = code_drift(coder, cell->drift_y, before.drift_y, cell->count);
    } else {
        cell->drift_x = first->drift_x;
        cell->drift_y = first->drift_y;
    }
}

static bool is_empty(const myr_density_tile *tile) {
    for (uint32_t cell = 0; cell < MYR_TILE_CELLS; cell++)
        if (tile->cells[cell].count) return false;
    return true;
}

void myr_code_tile(myr_packet *packet, myr_density_tile *tile) {
    myr_coder *coder = &packet->coder;
    code_heading(packet, tile);
    if (!myr_code_flag(coder, MYR_CODE_TILE_EMPTY, is_empty(tile))) {
        myr_density_cell before = {0};
        const myr_density_cell *firsts[MYR_TILE_QUADS] = {0};
        for (uint32_t i = 0; i < MYR_TILE_CELLS; i++) {
            myr_density_cell *cell = &tile->cells[i];
            cell->count = myr_code_below(coder, MYR_CODE_COUNT + count_context(tile->cells, i), cell->count,
                                         MYR_MAX_UNITS + 1);
            if (!cell->count) continue;
            const myr_density_cell **first = &firsts[myr_quad_of(i)];
            if (!*first) *first = cell;
            code_cell(packet, cell, before);
            if (tile->layer_id != MYR_MINIMAP_LAYER_ID) code_activity(coder, cell, *first, before);
            before = *cell;
        }
    }
    myr_packet_count(packet, MYR_TRAFFIC_CROWDS);
}
