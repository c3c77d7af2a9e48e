// The bots' coarse picture of the ground, against a flood fill of the tiles.
#include "shared/ai/distances.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/random.h"

static myr_point centre_of(const myr_map *map, uint32_t tile) {
    return myr_tile_centre((int32_t)(tile % map->columns), (int32_t)(tile / map->columns));
}

// For each tile, one more than the steps from `first`; zero if there is no way.
static uint32_t *flood(const myr_map *map, uint32_t first) {
    size_t tiles = (size_t)map->columns * map->rows;
    uint32_t *steps = MYR_NEW_ARRAY(uint32_t, tiles), *queue = MYR_NEW_ARRAY(uint32_t, tiles), tail = 0;
    steps[queue[tail++] = first] = 1;
    for (uint32_t head = 0; head < tail; head++) {
        for (int side = 0; side < 4; side++) {
            int32_t x = (int32_t)(queue[head] % map->columns) + (side == 0) - (side == 1),
                    y = (int32_t)(queue[head] / map->columns) + (side == 2) - (side == 3);
            uint32_t next = (uint32_t)y * map->columns + (uint32_t)x;
            if (!myr_terrain_is_passable(myr_map_tile(map, x, y)) || steps[next]) continue;
            steps[queue[tail++] = next] = steps[queue[head]] + 1;
        }
    }
    free(queue);
    return steps;
}

Test(distances, on_random_maps_just_the_places_joined_by_land_are_in_reach) {
    uint32_t reached = 0, cut_off = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        myr_rng rng = {seed};
        uint32_t columns = 1 + myr_rng_below(&rng, 300), rows = 1 + myr_rng_below(&rng, 80);
        myr_map *map = myr_map_create(columns, rows);
        for (uint32_t tile = 1; tile < columns * rows; tile++)
            map->tiles[tile] = myr_rng_below(&rng, 100) < 15 + seed ? MYR_WATER : MYR_OPEN;
        myr_area_graph *graph = myr_area_graph_create(map);
        myr_distance_field field;
        myr_distance_field_init(&field, graph);
        myr_point source = centre_of(map, 0);
        myr_distance_field_set(&field, &source, 1);
        uint32_t *steps = flood(map, 0), wrong = 0;
        for (uint32_t tile = 0; tile < columns * rows; tile++) {
            if (map->tiles[tile] == MYR_WATER) continue;
            myr_point place = centre_of(map, tile);
            int64_t distance = myr_driving_distance(&field, place);
            wrong += myr_are_cut_off(graph, source, place) != !steps[tile];
            wrong +=
                steps[tile] ? distance > (int64_t)steps[tile] * MYR_TILE * 2 : distance != MYR_OUT_OF_REACH;
            ++*(steps[tile] ? &reached : &cut_off);
        }
        cr_assert_eq(wrong, 0, "seed %u", (unsigned)seed);
        free(steps);
        myr_distance_field_free(&field);
        myr_area_graph_destroy(graph);
        myr_map_destroy(map);
    }
    cr_assert(reached > 1000 && cut_off > 1000);
}

static bool is_at_the_top(const void *context, myr_point place) {
    (void)context;
    return place.y < 10 * MYR_TILE;
}

Test(distances, a_drive_goes_round_a_wall_and_a_detour_by_its_other_end) {
    myr_map *map = myr_map_create(60, 120);
    for (uint32_t row = 8; row < 112; row++) map->tiles[row * 60 + 30] = MYR_WALL;
    myr_area_graph *graph = myr_area_graph_create(map);
    myr_distance_field field;
    myr_distance_field_init(&field, graph);
    myr_point to = myr_tile_centre(29, 40), from = myr_tile_centre(31, 40), open = myr_tile_centre(2, 90);
    for (int round = 0; round < 2; round++) {
        myr_distance_field_set(&field, &to, 1);
        cr_assert_eq(myr_driving_distance(&field, open), myr_distance(open, to));
        cr_assert(llabs(myr_driving_distance(&field, from) / MYR_TILE - 66) <= 10);
        cr_assert_lt(myr_drive_for(&field, from, (int64_t)20 * MYR_TILE).y, 25 * MYR_TILE);
        myr_distance_field_set_detour(&field, to, is_at_the_top, NULL);
        cr_assert(llabs(myr_driving_distance(&field, from) / MYR_TILE - 144) <= 20);
        cr_assert_gt(myr_drive_for(&field, from, (int64_t)20 * MYR_TILE).y, 55 * MYR_TILE);
    }
    myr_distance_field_free(&field);
    myr_area_graph_destroy(graph);
    myr_map_destroy(map);
}
