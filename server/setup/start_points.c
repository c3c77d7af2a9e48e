#include "server/setup/start_points.h"

#include <stdlib.h>

#include "shared/base/memory.h"

enum {
    MOST_SPOTS = 20000,
    START_REACH_TILES = 9,
    LEAST_START_REACH_TILES = 3,
    RESOURCE_REACH_TILES = 2,
    HOME_RESOURCES = 4, // for each start, and as many again far from everything
};

#define RESOURCE_SPACING ((int64_t)7 * MYR_TILE)

typedef struct {
    myr_point at;
    int64_t clearance; // the squared distance to the nearest start or resource point
} spot;

typedef struct {
    spot *spots;
    uint32_t count;
} spot_list;

static spot_list list_spots(const myr_main_region *region, int32_t reach) {
    spot_list list = {MYR_NEW_ARRAY(spot, MOST_SPOTS), 0};
    for (uint32_t i = 0; i < region->count; i += region->count / MOST_SPOTS + 1) {
        myr_point at = myr_main_region_centre_of(region, region->tiles[i]);
        if (myr_main_region_has_room(region, at, reach)) list.spots[list.count++] = (spot){at, INT64_MAX};
    }
    return list;
}

static void mark(spot_list list, myr_point place) {
    for (spot *it = list.spots; it < list.spots + list.count; it++)
        it->clearance = MYR_MIN(it->clearance, myr_distance_squared(it->at, place));
}

// Among the spots clear of all starts and resource points: the nearest to `*near`, or without it the farthest
// from them.
static const spot *choose(spot_list list, const myr_point *near) {
    const spot *best = NULL;
    int64_t best_score = INT64_MIN;
    for (const spot *it = list.spots; it < list.spots + list.count; it++) {
        int64_t score = near ? -myr_distance_squared(it->at, *near) : it->clearance;
        if (it->clearance < RESOURCE_SPACING * RESOURCE_SPACING || score <= best_score) continue;
        best = it;
        best_score = score;
    }
    return best;
}

static void add_starts(myr_map *map, const myr_main_region *region, uint32_t players) {
    for (int32_t reach = START_REACH_TILES; reach >= LEAST_START_REACH_TILES && map->start_count < players;
         reach--) {
        spot_list list = list_spots(region, reach);
        map->start_count = 0;
        for (const spot *it = choose(list, NULL); it && map->start_count < players; it = choose(list, NULL)) {
            map->starts[map->start_count++] = it->at;
            mark(list, it->at);
        }
        free(list.spots);
    }
}

static void add_resources(myr_map *map, const myr_main_region *region) {
    uint32_t at_home = HOME_RESOURCES * map->start_count;
    map->resources = myr_resize(map->resources, 2 * (size_t)at_home, sizeof *map->resources);
    spot_list list = list_spots(region, RESOURCE_REACH_TILES);
    for (uint32_t i = 0; i < map->start_count; i++) mark(list, map->starts[i]);
    for (uint32_t i = 0; i < 2 * at_home; i++) {
        const spot *it = choose(list, i < at_home ? &map->starts[i / HOME_RESOURCES] : NULL);
        if (!it) break;
        map->resources[map->resource_count++] = it->at;
        mark(list, it->at);
    }
    free(list.spots);
}

bool myr_start_points_add(myr_map *map, const myr_main_region *region, uint32_t players, myr_error *error) {
    if (!map->start_count) add_starts(map, region, players);
    if (map->start_count < players)
        return MYR_FAIL(error, "the map %s has room for %u players, not %u", map->name, map->start_count,
                        players);
    if (!map->resource_count) add_resources(map, region);
    return true;
}
