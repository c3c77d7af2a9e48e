#include "client/battle/terrain.h"

#include "shared/base/memory.h"
#include "shared/base/random.h"

#include <stdlib.h>

// Distances in the field's units, of which four tiles make half a byte's range.
enum { STRAIGHT = 32, DIAGONAL = 45, FURTHEST = 127, EDGE_LEVEL = 128 };
enum { SCENERY_TRIES = 600000, GROVE_TILES = 7 };

static bool is(const myr_map *map, myr_terrain terrain, int column, int row) {
    column = MYR_CLAMP(column, 0, (int)map->columns - 1);
    row = MYR_CLAMP(row, 0, (int)map->rows - 1);
    return map->tiles[(size_t)row * map->columns + (size_t)column] == terrain;
}

static bool is_at_edge(const myr_map *map, myr_terrain terrain, int column, int row) {
    int alike = is(map, terrain, column - 1, row) + is(map, terrain, column + 1, row) +
                is(map, terrain, column, row - 1) + is(map, terrain, column, row + 1);
    return alike != 4 * is(map, terrain, column, row);
}

// One pass of a chamfer distance transform (Borgefors, 1986), from the top left or from the bottom right.
static void sweep(uint8_t *first, ptrdiff_t step, const myr_map *map) {
    ptrdiff_t row_step = step * map->columns;
    uint8_t *here = first;
    for (uint32_t row = 0; row < map->rows; row++)
        for (uint32_t column = 0; column < map->columns; column++) {
            if (row || column) here += step;
            int nearest = *here;
            if (column) nearest = MYR_MIN(nearest, here[-step] + STRAIGHT);
            if (row) nearest = MYR_MIN(nearest, here[-row_step] + STRAIGHT);
            if (row && column) nearest = MYR_MIN(nearest, here[-row_step - step] + DIAGONAL);
            if (row && column + 1 < map->columns)
                nearest = MYR_MIN(nearest, here[-row_step + step] + DIAGONAL);
            *here = (uint8_t)nearest;
        }
}

// For each tile: EDGE_LEVEL, plus how deep it lies in the terrain or minus how far it is from it.
static uint8_t *depths_in(const myr_map *map, myr_terrain terrain) {
    size_t count = (size_t)map->columns * map->rows;
    uint8_t *depths = MYR_NEW_ARRAY(uint8_t, count), *next = depths;
    for (int row = 0; row < (int)map->rows; row++)
        for (int column = 0; column < (int)map->columns; column++)
            *next++ = is_at_edge(map, terrain, column, row) ? STRAIGHT / 2 : FURTHEST;
    sweep(depths, 1, map);
    sweep(depths + count - 1, -1, map);
    for (size_t i = 0; i < count; i++)
        depths[i] = map->tiles[i] == terrain ? EDGE_LEVEL + depths[i] : EDGE_LEVEL - depths[i];
    return depths;
}

static myr_image field_of(const myr_map *map) {
    if (!map->tiles) return (myr_image){0};
    myr_image field = myr_image_blank(map->columns, map->rows);
    uint8_t *water = depths_in(map, MYR_WATER), *rock = depths_in(map, MYR_WALL);
    for (size_t i = 0; i < (size_t)map->columns * map->rows; i++)
        field.pixels[i] = (myr_pixel){water[i], rock[i], map->tiles[i] == MYR_ROUGH ? 255 : 0, 255};
    free(water);
    free(rock);
    return field;
}

typedef struct {
    const myr_art *tree, *bush, *tuft, *rocks;
} flora;

// Trees grow only where no unit can go, so none ever drives through one.
static const myr_art *choose_piece(const flora *arts, const myr_image *field, uint32_t column, uint32_t row,
                                   uint32_t percent) {
    myr_pixel ground = field->pixels ? *myr_image_at(field, column, row) : (myr_pixel){0};
    bool in_grove = myr_random(1, column / GROVE_TILES, (row + column / 3) / GROVE_TILES, 0) % 3 == 0;
    if (ground.green > EDGE_LEVEL + STRAIGHT)
        return percent < (in_grove ? 60U : 4U) ? arts->tree : percent > 94 ? arts->rocks : NULL;
    if (MYR_MAX(ground.red, ground.green) > EDGE_LEVEL - STRAIGHT) return NULL;
    if (ground.blue) return percent < 40 ? arts->rocks : percent < 55 ? arts->bush : NULL;
    if (percent < (in_grove ? 7U : 1U)) return arts->bush;
    return percent > 98 ? arts->rocks : percent > 88 ? arts->tuft : NULL;
}

// A very large map gets no more tries than a large one, so its scenery is sparser.
static myr_sprites scatter_scenery(const myr_map *map, const myr_image *field, const myr_atlas *atlas) {
    flora arts = {myr_atlas_art(atlas, "tree"), myr_atlas_art(atlas, "bush"), myr_atlas_art(atlas, "tuft"),
                  myr_atlas_art(atlas, "rocks")};
    myr_sprites scenery = {0};
    myr_rng rng = {1};
    myr_fixed margin = MYR_TILE / 2;
    if (map->size.x <= 2 * margin || map->size.y <= 2 * margin) return scenery;
    for (uint32_t tries = MYR_MIN(map->columns * map->rows, SCENERY_TRIES); tries; tries--) {
        uint32_t x = myr_rng_below(&rng, (uint32_t)(map->size.x - 2 * margin)) + (uint32_t)margin;
        uint32_t y = myr_rng_below(&rng, (uint32_t)(map->size.y - 2 * margin)) + (uint32_t)margin;
        const myr_art *art =
            choose_piece(&arts, field, x >> MYR_TILE_SHIFT, y >> MYR_TILE_SHIFT, myr_rng_below(&rng, 100));
        if (!art) continue;
        // The light is painted in, so a piece may turn only a little.
        float angle = (float)myr_rng_below(&rng, 100) / 100 - 0.5F,
              scale = 0.7F + (float)myr_rng_below(&rng, 60) / 100;
        myr_colour tint = myr_colour_mix(MYR_WHITE, 0xe0ccacff, (float)myr_rng_below(&rng, 100) / 100);
        myr_sprites_add(&scenery,
                        myr_sprite_placed(art,
                                          (myr_transform){(float)x / MYR_PX, (float)y / MYR_PX, angle, scale},
                                          tint, MYR_MATRIX_PLAIN));
    }
    return scenery;
}

myr_landscape *myr_terrain_landscape(const myr_map *map, const myr_atlas *atlas) {
    myr_image field = field_of(map);
    return myr_landscape_create(map->size, field, MYR_TILE_PX, scatter_scenery(map, &field, atlas));
}
