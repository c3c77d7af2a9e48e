#include <criterion/criterion.h>
#include <string.h>

#include "shared/base/file.h"
#include "tests/shared/map/reading.h"

static myr_map *read_stored(const void *data, size_t size, myr_error *error) {
    myr_reader reader = myr_reader_over(data, size);
    return myr_map_read(&reader, error);
}

static myr_map *round_trip(const myr_map *map, size_t *size) {
    myr_writer stored = {0};
    myr_map_write(map, &stored);
    myr_error error;
    myr_map *copy = read_stored(stored.data, stored.size, &error);
    *size = stored.size;
    myr_writer_free(&stored);
    return copy;
}

Test(stored, a_shipped_map_comes_back_whole_and_small) {
    myr_error error;
    myr_map *map = myr_map_load(MYR_SOURCE_DIR "/data/maps/continent.tmx", &error);
    cr_assert_not_null(map, "%s", error.text);
    size_t size;
    myr_map *copy = round_trip(map, &size);
    cr_assert(copy && size < 50000 && copy->resource_count == map->resource_count);
    cr_assert_arr_eq(copy->tiles, map->tiles, (size_t)map->columns * map->rows);
    cr_assert_arr_eq(copy->starts, map->starts, sizeof map->starts);
    cr_assert_arr_eq(copy->resources, map->resources, map->resource_count * sizeof *map->resources);
    myr_map_destroy(copy);
    myr_map_destroy(map);
}

Test(stored, open_ground_keeps_its_size_and_needs_no_tiles) {
    myr_map *map = myr_map_open_ground(MYR_MAX_MAP_TILES * MYR_TILE_PX, 1001);
    size_t size;
    myr_map *copy = round_trip(map, &size);
    cr_assert(copy && !copy->tiles && copy->size.x == map->size.x && copy->size.y == 1001 * MYR_PX &&
              copy->rows == 4);
    myr_map_destroy(copy);
    myr_map_destroy(map);
}

Test(stored, unknown_terrain_and_a_start_in_a_wall_are_refused) {
    myr_map *map = myr_map_create(2, 2);
    size_t size;
    map->tiles[0] = MYR_WALL + 1;
    cr_assert_null(round_trip(map, &size));
    map->tiles[0] = MYR_WALL;
    map->start_count = 1;
    cr_assert_null(round_trip(map, &size));
    myr_map_destroy(map);
}

Test(stored, version_1_opens_unless_it_is_cut_and_a_later_one_is_named) {
    myr_file file;
    myr_error error;
    cr_assert(myr_file_read(MYR_SOURCE_DIR "/tests/shared/map/samples/version1.bin", 1000, &file, &error));
    myr_map *map = read_stored(file.data, file.size, &error);
    cr_assert(map && strcmp(map->name, "ford") == 0 && map->start_count == 1 && map->resource_count == 1);
    cr_assert(map->unit_count == 1 && strcmp(map->units[0].kind, "tank") == 0 && map->units[0].player == 3);
    expect_tiles(map, ".r/~#");
    for (size_t size = 0; size < file.size; size++) cr_assert_null(read_stored(file.data, size, &error));
    file.data[0] = 3;
    cr_assert(!read_stored(file.data, file.size, &error) && strstr(error.text, "version 3"));
    free(file.data);
}
