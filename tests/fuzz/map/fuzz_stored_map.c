#include "shared/base/memory.h"
#include "shared/map/region.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    myr_reader reader = myr_reader_over(data, size);
    myr_error error;
    myr_map *map = myr_map_read(&reader, &error);
    for (uint32_t i = 0; map && i < map->unit_count; i++)
        MYR_ASSERT(myr_map_terrain_at(map, map->units[i].at) != MYR_WALL);
    myr_map_destroy(map);
    return 0;
}

static void seed(myr_map *map) {
    myr_writer stored = {0};
    myr_map_write(map, &stored);
    myr_fuzz_seed(stored.data, stored.size);
    myr_writer_free(&stored);
    myr_map_destroy(map);
}

void myr_fuzz_make_seeds(void) {
    seed(myr_map_open_ground(1000, 700));
    myr_map *map = myr_map_create(9, 7);
    map->tiles[20] = MYR_WATER;
    map->starts[map->start_count++] = myr_tile_centre(1, 1);
    map->resources = MYR_NEW_ARRAY(myr_point, map->resource_count = 2);
    map->units = MYR_NEW_ARRAY(myr_map_unit, map->unit_count = 1);
    map->units[0] = (myr_map_unit){"tank", 1, 100, myr_tile_centre(8, 6)};
    myr_region_add(map, &(myr_region){"hill", {5, 5}, 3, {{0, 0}, {20, 0}, {0, 20}}});
    seed(map);
}
