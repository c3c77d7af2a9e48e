#include "tools/map/preview.h"

#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>

#include "shared/base/memory.h"

typedef struct {
    uint8_t r, g, b;
} colour;

typedef struct {
    colour *pixels;
    int width, height;
    double px_per_tile;
} picture;

static const colour terrain_colours[] = {[MYR_OPEN] = {134, 158, 92},
                                         [MYR_ROUGH] = {150, 134, 86},
                                         [MYR_WATER] = {52, 102, 148},
                                         [MYR_WALL] = {104, 100, 104}};
static const uint32_t player_colours[MYR_MAX_PLAYERS] = {
    0x2e86ff, 0xff6a1a, 0xf0e442, 0xcc79a7, 0x78ffd6, 0xd92b2b, 0x9b6bff, 0xf0f0f0,
    0x11cc44, 0xe69f00, 0x56b4e9, 0xff4fd8, 0xbbff88, 0xaa6677, 0x009e73, 0x9aa0a6};
static const colour outline = {24, 24, 28}, gold = {255, 214, 90};

static myr_terrain terrain_near(const myr_map *map, double column, double row) {
    return myr_map_tile(map, (int32_t)MYR_CLAMP(column, 0, map->columns - 1),
                        (int32_t)MYR_CLAMP(row, 0, map->rows - 1));
}

// The sun is in the north-west. It lights cliff tops, casts their shadows, and shows the shallows.
static double light_at(const myr_map *map, double column, double row, double reach) {
    myr_terrain here = terrain_near(map, column, row);
    myr_terrain sunward = terrain_near(map, column - reach, row - reach);
    myr_terrain leeward = terrain_near(map, column + reach, row + reach);
    if (here == MYR_WALL) return sunward != MYR_WALL ? 1.35 : leeward != MYR_WALL ? 0.75 : 1;
    if (sunward == MYR_WALL) return 0.7;
    if (here != MYR_WATER) return 1;
    bool shallow = sunward != MYR_WATER || leeward != MYR_WATER ||
                   terrain_near(map, column + reach, row - reach) != MYR_WATER ||
                   terrain_near(map, column - reach, row + reach) != MYR_WATER;
    return shallow ? 1.3 : 1;
}

static void paint_terrain(picture *p, const myr_map *map) {
    double reach = MYR_MAX(0.5, 2.5 / p->px_per_tile);
    for (int y = 0; y < p->height; y++) {
        for (int x = 0; x < p->width; x++) {
            double column = (x + 0.5) / p->px_per_tile, row = (y + 0.5) / p->px_per_tile;
            double light = light_at(map, column, row, reach);
            colour base = terrain_colours[terrain_near(map, column, row)];
            p->pixels[(size_t)y * p->width + x] =
                (colour){(uint8_t)(base.r * light), (uint8_t)(base.g * light), (uint8_t)(base.b * light)};
        }
    }
}

static void paint_disc(picture *p, myr_point at, double radius_px, colour fill) {
    double centre_x = at.x * p->px_per_tile / MYR_TILE, centre_y = at.y * p->px_per_tile / MYR_TILE;
    for (int y = (int)MYR_MAX(centre_y - radius_px, 0); y < MYR_MIN(centre_y + radius_px, p->height); y++)
        for (int x = (int)MYR_MAX(centre_x - radius_px, 0); x < MYR_MIN(centre_x + radius_px, p->width); x++)
            if (hypot(x + 0.5 - centre_x, y + 0.5 - centre_y) <= radius_px)
                p->pixels[(size_t)y * p->width + x] = fill;
}

static void paint_mark(picture *p, myr_point at, double radius_tiles, double least_px, colour fill) {
    double radius_px = MYR_MAX(radius_tiles * p->px_per_tile, least_px);
    paint_disc(p, at, radius_px * 1.1 + 1, outline);
    paint_disc(p, at, radius_px, fill);
}

uint32_t myr_preview_player_colour(uint32_t player) {
    return player_colours[player % MYR_MAX_PLAYERS];
}

static colour colour_of_player(uint32_t player) {
    uint32_t rgb = myr_preview_player_colour(player);
    return (colour){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb};
}

static void append(void *writer, void *bytes, int size) {
    myr_write_bytes(writer, bytes, (size_t)size);
}

void myr_preview_png(const myr_map *map, uint32_t size_px, myr_writer *png) {
    picture p = {.px_per_tile = (double)size_px / MYR_MAX(map->columns, map->rows)};
    p.width = (int)MYR_MAX(lround(map->columns * p.px_per_tile), 1);
    p.height = (int)MYR_MAX(lround(map->rows * p.px_per_tile), 1);
    p.pixels = MYR_NEW_ARRAY(colour, (size_t)p.width * p.height);
    paint_terrain(&p, map);
    for (uint32_t i = 0; i < map->start_count; i++) paint_mark(&p, map->starts[i], 2, 6, colour_of_player(i));
    for (uint32_t i = 0; i < map->resource_count; i++) paint_mark(&p, map->resources[i], 0.8, 2, gold);
    for (uint32_t i = 0; i < map->unit_count; i++)
        paint_mark(&p, map->units[i].at, 0.35, 1, colour_of_player(map->units[i].player));
    stbi_write_png_to_func(append, png, p.width, p.height, sizeof(colour), p.pixels,
                           p.width * (int)sizeof(colour));
    free(p.pixels);
}
