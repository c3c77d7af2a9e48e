#include "tools/map/tmx.h"

#include <endian.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "shared/base/memory.h"
#include "tools/map/preview.h"

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

enum { START_TILE = MYR_WALL + 1, RESOURCE_TILE, UNIT_TILE, TILE_COUNT, TILE_PX = 16, FIRST_GID = 1 };

MYR_PRINTF(2, 3) static void print(myr_writer *text, const char *format, ...) {
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    MYR_ASSERT(length >= 0 && (size_t)length < sizeof line);
    myr_write_bytes(text, line, (size_t)length);
}

static void print_base64(myr_writer *text, const uint8_t *bytes, size_t size) {
    size_t capacity = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
    sodium_bin2base64((char *)myr_write_space(text, capacity), capacity, bytes, size,
                      sodium_base64_VARIANT_ORIGINAL);
    text->size--; // the closing zero
}

// A tile's picture is the preview of a tiny map.
static void print_picture(myr_writer *text, int tile) {
    const uint32_t side = tile == START_TILE ? 6 : tile == RESOURCE_TILE ? 3 : 1;
    myr_point centre = {(myr_fixed)side * MYR_TILE / 2, (myr_fixed)side * MYR_TILE / 2};
    const myr_map map = {.columns = side,
                         .rows = side,
                         .tiles = tile <= MYR_WALL ? &(uint8_t){(uint8_t)tile} : NULL,
                         .start_count = tile == START_TILE,
                         .resource_count = tile == RESOURCE_TILE,
                         .unit_count = tile == UNIT_TILE,
                         .starts = {centre},
                         .resources = &centre,
                         .units = &(myr_map_unit){.at = centre, .player = 1}};
    myr_writer png = {0};
    myr_preview_png(&map, TILE_PX, &png);
    print(text, "   <image format=\"png\" width=\"%d\" height=\"%d\"><data encoding=\"base64\">", TILE_PX,
          TILE_PX);
    print_base64(text, png.data, png.size);
    print(text, "</data></image>\n");
    myr_writer_free(&png);
}

static void print_tileset(myr_writer *text, const char *first_attribute) {
    static const char *const classes[] = {"start", "resource", "unit"};
    print(text,
          " <tileset %s name=\"myriad\" tilewidth=\"%d\" tileheight=\"%d\" tilecount=\"%d\" columns=\"0\" "
          "objectalignment=\"center\" tilerendersize=\"grid\">\n",
          first_attribute, TILE_PX, TILE_PX, TILE_COUNT);
    for (int tile = 0; tile < TILE_COUNT; tile++) {
        if (tile <= MYR_WALL)
            print(
                text,
                "  <tile id=\"%d\">\n   <properties><property name=\"terrain\" value=\"%s\"/></properties>\n",
                tile, myr_terrain_names[tile]);
        else
            print(text, "  <tile id=\"%d\" type=\"%s\">\n", tile, classes[tile - START_TILE]);
        if (tile == UNIT_TILE)
            print(text, "   <properties><property name=\"player\" type=\"int\" value=\"0\"/>"
                        "<property name=\"type\" value=\"tank\"/></properties>\n");
        print_picture(text, tile);
        print(text, "  </tile>\n");
    }
    print(text, " </tileset>\n");
}

void myr_tmx_write_tileset(myr_writer *text) {
    print(text, XML_DECLARATION);
    print_tileset(text, "version=\"1.8\"");
}

static void print_terrain(myr_writer *text, const myr_map *map) {
    size_t count = (size_t)map->columns * map->rows;
    uint32_t *cells = MYR_NEW_ARRAY(uint32_t, count);
    for (size_t i = 0; i < count; i++) cells[i] = htole32(FIRST_GID + map->tiles[i]);
    uLongf size = compressBound(count * sizeof *cells);
    uint8_t *packed = MYR_NEW_ARRAY(uint8_t, size);
    int status = compress(packed, &size, (const Bytef *)cells, count * sizeof *cells);
    MYR_ASSERT(status == Z_OK);
    print(text, " <layer id=\"1\" name=\"terrain\" width=\"%u\" height=\"%u\">\n", map->columns, map->rows);
    print(text, "  <data encoding=\"base64\" compression=\"zlib\">");
    print_base64(text, packed, size);
    print(text, "</data>\n </layer>\n");
    free(packed);
    free(cells);
}

// Leaves the element open.
static void print_object(myr_writer *text, uint32_t id, int tile, myr_point at, int side_tiles) {
    print(text, "  <object id=\"%u\" gid=\"%d\" x=\"%.10g\" y=\"%.10g\" width=\"%d\" height=\"%d\"", id,
          FIRST_GID + tile, (double)at.x * TILE_PX / MYR_TILE, (double)at.y * TILE_PX / MYR_TILE,
          side_tiles * TILE_PX, side_tiles * TILE_PX);
}

static void print_description(myr_writer *text, const char *description) {
    if (!*description) return;
    print(text, " <properties><property name=\"description\" value=\"");
    for (const char *letter = description; *letter; letter++)
        print(text, strchr("&<\"", *letter) ? "&#%d;" : "%c", *letter);
    print(text, "\"/></properties>\n");
}

void myr_tmx_write_map(const myr_map *map, myr_writer *text) {
    print(text,
          XML_DECLARATION
          "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"%u\" "
          "height=\"%u\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" nextlayerid=\"3\" "
          "nextobjectid=\"%u\">\n",
          map->columns, map->rows, TILE_PX, TILE_PX, map->start_count + map->resource_count + 1);
    print_description(text, map->notes.description);
    print_tileset(text, "firstgid=\"1\"");
    print_terrain(text, map);
    print(text, " <objectgroup id=\"2\" name=\"places\">\n");
    for (uint32_t i = 0; i < map->start_count; i++) {
        print_object(text, 1 + i, START_TILE, map->starts[i], 4);
        print(text,
              ">\n   <properties><property name=\"player\" type=\"int\" value=\"%u\"/></properties>\n  "
              "</object>\n",
              i);
    }
    for (uint32_t i = 0; i < map->resource_count; i++) {
        print_object(text, 1 + map->start_count + i, RESOURCE_TILE, map->resources[i], 2);
        print(text, "/>\n");
    }
    print(text, " </objectgroup>\n</map>\n");
}
