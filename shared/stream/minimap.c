// The minimap of a picture that holds every unit.
#include "shared/stream/density.h"

static void density_counter_tile(myr_density_counter *density_counter, const myr_units *units,
                                 myr_tile_place place) {
    myr_box box = myr_tile_box(place);
    myr_density_counter_begin(density_counter, place);
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++)
            if (myr_box_holds(box, myr_unit_at(units, row)))
                myr_density_counter_add(density_counter, units, row);
}

void myr_picture_add_to_minimap(myr_picture *picture, const myr_density_tile *tile) {
    for (uint32_t cell = 0; cell < MYR_TILE_CELLS; cell++)
        if (tile->cells[cell].count && picture->minimap_count < MYR_PICTURE_CROWDS)
            picture->minimap[picture->minimap_count++] = myr_tile_crowd(tile, cell);
}

static void add_players(myr_picture *picture, const myr_density_counter *density_counter,
                        myr_tile_place place) {
    for (uint32_t player = 0; player < MYR_MAX_PLAYERS; player++) {
        if (!(myr_density_counter_players(density_counter) >> player & 1)) continue;
        myr_density_tile tile = {.player = player, .place = place};
        myr_density_counter_read(density_counter, player, tile.cells);
        myr_picture_add_to_minimap(picture, &tile);
    }
}

void myr_picture_summarize(myr_picture *picture) {
    if (!picture->density_counter) picture->density_counter = myr_density_counter_create(picture->defs);
    myr_point size = picture->map_size;
    myr_tile_range range = myr_tiles_over((myr_box){.high = size}, myr_minimap_level(size), size);
    picture->minimap_count = 0;
    for (uint32_t row = 0; row <= range.bottom; row++) {
        for (uint32_t column = 0; column <= range.right; column++) {
            myr_tile_place place = {range.level, column, row};
            density_counter_tile(picture->density_counter, &picture->units, place);
            add_players(picture, picture->density_counter, place);
        }
    }
}
