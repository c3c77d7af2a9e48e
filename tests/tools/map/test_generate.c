#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#include "server/setup/generator/drive.h"
#include "server/setup/generator/generate.h"
#include "tests/support/scratch.h"
#include "tools/map/tmx.h"

enum { BASE_TILES = 9, TANK_PX_PER_SECOND = 250 };

static double tiles_between(myr_routes *routes, myr_point from, myr_point to) {
    myr_drive drive = myr_drive_trip(routes, (myr_route_query){.from = from, .destination = to, .goal = to});
    cr_assert(drive.arrived && myr_distance(drive.end, to) == 0);
    return drive.length_tiles;
}

static bool is_open_round(const myr_map *map, myr_point point, int32_t tiles) {
    for (int32_t y = -tiles; y < tiles; y++)
        for (int32_t x = -tiles; x < tiles; x++)
            if (myr_map_tile(map, point.x / MYR_TILE + x, point.y / MYR_TILE + y) != MYR_OPEN) return false;
    return true;
}

// Each player's way to their own resource points, and to the middle, is as long as any other's.
static void expect_fair_and_roomy(const myr_map *map) {
    myr_routes *routes = myr_routes_create(map, NULL);
    uint32_t share = map->resource_count / map->start_count;
    double least = INFINITY, most = 0;
    for (uint32_t player = 0; player < map->start_count; player++) {
        cr_assert(is_open_round(map, map->starts[player], BASE_TILES));
        double sum =
            tiles_between(routes, map->starts[player], (myr_point){map->size.x / 2, map->size.y / 2});
        for (uint32_t i = player * share; i < (player + 1) * share; i++) {
            cr_assert(is_open_round(map, map->resources[i], 1));
            for (uint32_t other = 0; other < i; other++)
                cr_assert_geq(myr_distance(map->resources[i], map->resources[other]), 3 * MYR_TILE);
            sum += tiles_between(routes, map->starts[player], map->resources[i]);
        }
        least = fmin(least, sum);
        most = fmax(most, sum);
    }
    // Both ends of each way are rounded to the tile.
    cr_assert_leq(most, 1.01 * least + 2 * (share + 1), "%u players: %.1f against %.1f", map->start_count,
                  most, least);
    myr_routes_destroy(routes);
}

static void expect_connected(const myr_map *map) {
    myr_routes *routes = myr_routes_create(map, NULL);
    for (uint32_t i = 0; i < map->columns * map->rows; i += 1 + map->columns * map->rows / 29)
        if (myr_terrain_is_passable(map->tiles[i]))
            tiles_between(routes, myr_tile_centre((int32_t)(i % map->columns), (int32_t)(i / map->columns)),
                          map->starts[0]);
    myr_routes_destroy(routes);
}

static myr_map *generate(myr_map_options options) {
    myr_error error;
    myr_map *map = myr_map_generate(options, &error);
    cr_assert_not_null(map, "%s", error.text);
    return map;
}

Test(generate, maps_are_fair_and_connected_for_any_number_of_players) {
    for (uint32_t players = 2; players <= MYR_MAX_PLAYERS; players++) {
        myr_map *map =
            generate((myr_map_options){players, players, players % 3 ? 20 * players + 56 : 0, 0, MYR_MIXED});
        cr_assert_eq(map->start_count, players);
        expect_fair_and_roomy(map);
        expect_connected(map);
        myr_map_destroy(map);
    }
}

Test(generate, the_seed_decides_the_map_and_tmx_keeps_it) {
    myr_map *map = generate((myr_map_options){.seed = 5, .players = 3});
    myr_map *same = generate((myr_map_options){.seed = 5, .players = 3});
    myr_map *other = generate((myr_map_options){.seed = 6, .players = 3});
    myr_writer text = {0};
    myr_tmx_write_map(same, &text);
    myr_error error;
    myr_map *read = myr_map_load(myr_scratch_write_bytes("made.tmx", text.data, text.size).text, &error);
    cr_assert(read && read->resource_count == map->resource_count);
    cr_assert_arr_eq(read->tiles, map->tiles, (size_t)map->columns * map->rows);
    cr_assert_arr_eq(read->starts, map->starts, sizeof map->starts);
    cr_assert_arr_eq(read->resources, map->resources, map->resource_count * sizeof *map->resources);
    cr_assert_arr_neq(other->tiles, map->tiles, (size_t)map->columns * map->rows);
    myr_writer_free(&text);
    myr_map *maps[] = {map, same, other, read};
    for (size_t i = 0; i < MYR_COUNT_OF(maps); i++) myr_map_destroy(maps[i]);
}

static myr_map *shipped(const char *name) {
    myr_error error;
    myr_map *map = myr_map_load(myr_path_format("%s/data/maps/%s.tmx", MYR_SOURCE_DIR, name).text, &error);
    cr_assert_not_null(map, "%s", error.text);
    return map;
}

Test(shipped, maps_are_fair) {
    const struct {
        const char *name;
        uint32_t players;
    } maps[] = {{"duel", 2}, {"crossroads", 4}, {"continent", 8}, {"empires", 16}};
    for (size_t i = 0; i < MYR_COUNT_OF(maps); i++) {
        myr_map *map = shipped(maps[i].name);
        cr_assert_eq(map->start_count, maps[i].players);
        expect_fair_and_roomy(map);
        myr_map_destroy(map);
    }
}

// Walls off all that lies within `radius` of an obstacle, so that only passes of twice that remain.
static void narrow(myr_map *map, int32_t radius) {
    myr_map *before = myr_map_create(map->columns, map->rows);
    memcpy(before->tiles, map->tiles, (size_t)map->columns * map->rows);
    int32_t side = (int32_t)map->columns;
    for (int32_t i = 0; i < side * side; i++) {
        int32_t x = i % side, y = i / side;
        bool shore = myr_map_tile(before, x - 1, y) < MYR_WATER ||
                     myr_map_tile(before, x + 1, y) < MYR_WATER ||
                     myr_map_tile(before, x, y - 1) < MYR_WATER || myr_map_tile(before, x, y + 1) < MYR_WATER;
        if (!shore || myr_terrain_is_passable(before->tiles[i])) continue;
        for (int32_t row = MYR_MAX(y - radius, 0); row <= MYR_MIN(y + radius, side - 1); row++) {
            int32_t reach = (int32_t)sqrt(radius * radius - (row - y) * (row - y)),
                    left = MYR_MAX(x - reach, 0);
            memset(&map->tiles[row * side + left], MYR_WALL,
                   (size_t)(MYR_MIN(x + reach, side - 1) - left + 1));
        }
    }
    myr_map_destroy(before);
}

Test(shipped, neighbours_on_the_continent_meet_within_four_minutes_through_passes_of_64_tiles) {
    myr_map *map = shipped("continent");
    narrow(map, 32);
    myr_routes *routes = myr_routes_create(map, NULL);
    for (uint32_t player = 0; player < map->start_count; player++) {
        double tiles =
            tiles_between(routes, map->starts[player], map->starts[(player + 1) % map->start_count]);
        cr_assert_leq(tiles / 2 * MYR_TILE_PX / TANK_PX_PER_SECOND, 4 * 60);
        cr_assert_leq(tiles_between(routes, map->starts[player], myr_tile_centre(480, 480)), 480);
    }
    myr_routes_destroy(routes);
    myr_map_destroy(map);
}
