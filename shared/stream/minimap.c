// The minimap of a picture that holds every unit.
#include "shared/stream/tile.h"

static void tally_tile(myr_tally *tally, const myr_units *units, myr_tile_place place) {
    myr_box box = myr_tile_box(place);
    myr_tally_begin(tally, place);
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++)
            if (myr_box_holds(box, myr_unit_at(units, row))) myr_tally_add(tally, units, row);
}

void myr_picture_add_to_minimap(myr_picture *picture, const myr_tile *tile) {
    for (uint32_t cell = 0; cell < MYR_TILE_CELLS; cell++)
        if (tile->cells[cell].count && picture->minimap_count < MYR_PICTURE_CROWDS)
            picture->minimap[picture->minimap_count++] = myr_tile_crowd(tile, cell);
}

static void add_players(myr_picture *picture, const myr_tally *tally, myr_tile_place place) {
    for (uint32_t player = 0; player < MYR_MAX_PLAYERS; player++) {
        if (!(myr_tally_players(tally) >> player & 1)) continue;
        myr_tile tile = {.player = player, .place = place};
        myr_tally_read(tally, player, tile.cells);
        myr_picture_add_to_minimap(picture, &tile);
    }
}

void myr_picture_summarize(myr_picture *picture) {
    if (!picture->tally) picture->tally = myr_tally_create(picture->defs);
    myr_point size = picture->map_size;
    myr_tile_range range = myr_tiles_over((myr_box){.high = size}, myr_minimap_level(size), size);
    picture->minimap_count = 0;
    for (uint32_t row = 0; row <= range.bottom; row++) {
        for (uint32_t column = 0; column <= range.right; column++) {
            myr_tile_place place = {range.level, column, row};
            tally_tile(picture->tally, &picture->units, place);
            add_players(picture, picture->tally, place);
        }
    }
}
