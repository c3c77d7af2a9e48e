// The stored form of a map. Counts, lengths and coordinates are varints.
//
//     u8 version, text name, width px, height px
//     length, then the tiles as one zstd frame; length 0 for open ground
//     count, then x y of each start
//     count, then x y of each resource point
//     count, then text kind, player, u16 angle, x y of each unit
//     in version 2: count, then text name, x y of the centre, count, x y of the corners of each region
//
// A map without regions is written as version 1.
#include "shared/map/map.h"

#include <stdlib.h>
#include <zstd.h>

#include "shared/base/limits.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/map/stored_point.h"

enum { WITHOUT_REGIONS = 1, STORED_VERSION = 2, COMPRESSION_LEVEL = 5 };

static void write_points(myr_writer *writer, const myr_point *points, uint32_t count) {
    myr_write_varint(writer, count);
    for (uint32_t i = 0; i < count; i++) myr_write_map_point(writer, points[i]);
}

static void write_tiles(myr_writer *writer, const myr_map *map) {
    if (!map->tiles) {
        myr_write_varint(writer, 0);
        return;
    }
    size_t count = (size_t)map->columns * map->rows, capacity = ZSTD_compressBound(count);
    uint8_t *packed = MYR_NEW_ARRAY(uint8_t, capacity);
    size_t size = ZSTD_compress(packed, capacity, map->tiles, count, COMPRESSION_LEVEL);
    MYR_ASSERT(!ZSTD_isError(size));
    myr_write_varint(writer, size);
    myr_write_bytes(writer, packed, size);
    free(packed);
}

static void write_regions(myr_writer *writer, const myr_map *map) {
    myr_write_varint(writer, map->region_count);
    for (const myr_region *region = map->regions; region < map->regions + map->region_count; region++) {
        myr_write_text(writer, region->name);
        myr_write_map_point(writer, region->centre);
        write_points(writer, region->corners, region->corner_count);
    }
}

void myr_map_write(const myr_map *map, myr_writer *writer) {
    myr_write_u8(writer, map->region_count ? STORED_VERSION : WITHOUT_REGIONS);
    myr_write_text(writer, map->name);
    myr_write_map_point(writer, (myr_point){map->size.x / MYR_PX, map->size.y / MYR_PX});
    write_tiles(writer, map);
    write_points(writer, map->starts, map->start_count);
    write_points(writer, map->resources, map->resource_count);
    myr_write_varint(writer, map->unit_count);
    for (uint32_t i = 0; i < map->unit_count; i++) {
        const myr_map_unit *unit = &map->units[i];
        myr_write_text(writer, unit->kind);
        myr_write_varint(writer, unit->player);
        myr_write_u16(writer, unit->angle);
        myr_write_map_point(writer, unit->at);
    }
    if (map->region_count) write_regions(writer, map);
}

static myr_point read_point(myr_reader *reader, const myr_map *map) {
    myr_point point = myr_read_map_point(reader, map);
    if (!myr_terrain_is_passable(myr_map_terrain_at(map, point))) reader->failed = true;
    return point;
}

static void read_name(myr_reader *reader, char *name, size_t capacity) {
    myr_read_text(reader, name, capacity);
    if (!reader->failed && !myr_text_is_clean(name)) reader->failed = true;
}

// Every item takes a byte at least, so a count cannot claim more memory than its bytes would fill.
static uint32_t read_count(myr_reader *reader, uint32_t most) {
    return myr_read_below(reader, (uint32_t)MYR_MIN(most, myr_reader_left(reader)) + 1);
}

static bool read_tiles(myr_reader *reader, myr_map *map) {
    size_t size = read_count(reader, INT32_MAX), count = (size_t)map->columns * map->rows;
    const uint8_t *packed = myr_read_span(reader, size);
    if (reader->failed || size == 0) return !reader->failed;
    if (map->size.x % MYR_TILE != 0 || map->size.y % MYR_TILE != 0) return false;
    map->tiles = MYR_NEW_ARRAY(uint8_t, count);
    if (ZSTD_decompress(map->tiles, count, packed, size) != count) return false;
    uint8_t highest = 0;
    for (size_t i = 0; i < count; i++) highest = MYR_MAX(highest, map->tiles[i]);
    return highest <= MYR_WALL;
}

static bool read_places(myr_reader *reader, myr_map *map) {
    map->start_count = read_count(reader, MYR_MAX_PLAYERS);
    for (uint32_t i = 0; i < map->start_count; i++) map->starts[i] = read_point(reader, map);
    map->resource_count = read_count(reader, MYR_MAX_MAP_RESOURCES);
    map->resources = MYR_NEW_ARRAY(myr_point, map->resource_count);
    for (uint32_t i = 0; i < map->resource_count; i++) map->resources[i] = read_point(reader, map);
    map->unit_count = read_count(reader, MYR_MAX_MAP_UNITS);
    map->units = MYR_NEW_ARRAY(myr_map_unit, map->unit_count);
    for (uint32_t i = 0; i < map->unit_count; i++) {
        myr_map_unit *unit = &map->units[i];
        read_name(reader, unit->kind, sizeof unit->kind);
        unit->player = (uint8_t)myr_read_below(reader, MYR_MAX_PLAYERS);
        unit->angle = myr_read_u16(reader);
        unit->at = myr_read_map_point(reader, map);
        reader->failed |= myr_map_terrain_at(map, unit->at) == MYR_WALL;
    }
    return !reader->failed;
}

static bool read_regions(myr_reader *reader, myr_map *map) {
    map->region_count = read_count(reader, MYR_MAX_MAP_REGIONS);
    map->regions = MYR_NEW_ARRAY(myr_region, map->region_count);
    for (myr_region *region = map->regions; region < map->regions + map->region_count; region++) {
        read_name(reader, region->name, sizeof region->name);
        region->centre = myr_read_map_point(reader, map);
        region->corner_count = read_count(reader, MYR_MAX_REGION_CORNERS);
        reader->failed |= region->corner_count < 3;
        for (uint32_t i = 0; i < region->corner_count; i++)
            region->corners[i] = myr_read_map_point(reader, map);
    }
    return !reader->failed;
}

myr_map *myr_map_read(myr_reader *reader, myr_error *error) {
    uint8_t version = myr_read_u8(reader);
    if (!reader->failed && (!version || version > STORED_VERSION)) {
        myr_error_set(error, "the map is stored in version %u, and this program reads up to %d", version,
                      STORED_VERSION);
        return NULL;
    }
    char name[MYR_MAX_NAME_BYTES];
    read_name(reader, name, sizeof name);
    uint32_t width_px = myr_read_below(reader, MYR_MAX_MAP_TILES * MYR_TILE_PX + 1);
    uint32_t height_px = myr_read_below(reader, MYR_MAX_MAP_TILES * MYR_TILE_PX + 1);
    if (reader->failed || width_px == 0 || height_px == 0) {
        myr_error_set(error, "the map's name or size is damaged");
        return NULL;
    }
    myr_map *map = myr_map_open_ground(width_px, height_px);
    myr_text_copy(map->name, sizeof map->name, name);
    bool has_tiles = read_tiles(reader, map);
    if (has_tiles && read_places(reader, map) && (version == WITHOUT_REGIONS || read_regions(reader, map)))
        return map;
    myr_error_set(error, "the map's %s are damaged", has_tiles ? "places" : "tiles");
    myr_map_destroy(map);
    return NULL;
}
