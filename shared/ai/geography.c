// Places that a bot reasons about.
#include "shared/ai/mind.h"

#include <math.h>

#include "shared/base/random.h"

enum {
    EXPLORE_CHOICES = 8,
    EXPLORE_TURNS = 32, // it keeps to one set of choices for this long
    RALLY_TILES = 14,
    RALLY_BEARINGS = 7,
    RALLY_BEARING_STEP = MYR_FULL_TURN / 16,
};

myr_point myr_ai_onto_map(const myr_ai *ai, myr_point point) {
    return (myr_point){MYR_CLAMP(point.x, 0, ai->map->size.x - 1),
                       MYR_CLAMP(point.y, 0, ai->map->size.y - 1)};
}

uint32_t myr_ai_sector_at(const myr_ai *ai, myr_point point) {
    point = myr_ai_onto_map(ai, point);
    return (uint32_t)(point.y >> ai->sector_shift) * ai->sector_columns +
           (uint32_t)(point.x >> ai->sector_shift);
}

myr_box myr_ai_sector_box(const myr_ai *ai, uint32_t sector) {
    myr_point low = {(myr_fixed)(sector % ai->sector_columns << ai->sector_shift),
                     (myr_fixed)(sector / ai->sector_columns << ai->sector_shift)};
    myr_fixed across = (1 << ai->sector_shift) - 1;
    return (myr_box){low, myr_ai_onto_map(ai, (myr_point){low.x + across, low.y + across})};
}

myr_point myr_force_centre(const myr_force *force) {
    return (myr_point){(myr_fixed)(force->sum_x / force->count), (myr_fixed)(force->sum_y / force->count)};
}

typedef struct {
    myr_point from, at;
    int64_t distance_squared;
} nearest;

static void consider(nearest *best, myr_point point) {
    int64_t distance_squared = myr_distance_squared(best->from, point);
    if (distance_squared < best->distance_squared) *best = (nearest){best->from, point, distance_squared};
}

// In a skirmish, seat K begins at start K.
myr_point myr_ai_nearest_rival(const myr_ai *ai, myr_point from) {
    nearest best = {from, {ai->map->size.x / 2, ai->map->size.y / 2}, INT64_MAX};
    for (uint32_t i = 0; i < ai->map->start_count; i++)
        if (myr_ai_is_enemy(ai, i)) consider(&best, ai->map->starts[i]);
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++)
        if (myr_ai_is_enemy(ai, it->player) && myr_ai_kind_has(ai, it->kind, MYR_VITAL))
            consider(&best, it->at);
    return best.at;
}

static myr_point random_place(const myr_ai *ai, uint32_t explorer, uint32_t choice) {
    uint64_t seed = ai->seed + ai->player;
    uint32_t period = ai->memory.turn / EXPLORE_TURNS, subject = explorer * EXPLORE_CHOICES + choice;
    uint32_t across = myr_random(seed, period, subject, 0), down = myr_random(seed, period, subject, 1);
    if (ai->map->resource_count && choice % 2) return ai->map->resources[across % ai->map->resource_count];
    return (myr_point){(myr_fixed)myr_random_below(across, (uint32_t)ai->map->size.x),
                       (myr_fixed)myr_random_below(down, (uint32_t)ai->map->size.y)};
}

myr_point myr_ai_place_to_explore(const myr_ai *ai, myr_point from, uint32_t explorer) {
    const myr_map *map = ai->map;
    nearest best = {from, from, INT64_MAX};
    for (uint32_t i = 0; i < map->start_count && explorer == 0; i++)
        if (myr_ai_is_enemy(ai, i) && !ai->memory.seen_turn[myr_ai_sector_at(ai, map->starts[i])])
            consider(&best, map->starts[i]);
    if (best.distance_squared < INT64_MAX) return best.at;

    int32_t most_stale = -1;
    for (uint32_t choice = 0; choice < EXPLORE_CHOICES; choice++) {
        myr_point place = random_place(ai, explorer, choice);
        uint16_t seen = ai->memory.seen_turn[myr_ai_sector_at(ai, place)];
        int32_t stale = seen ? (uint16_t)(ai->memory.turn + 1 - seen) : INT32_MAX;
        if (stale <= most_stale || !myr_terrain_is_passable(myr_map_terrain_at(map, place))) continue;
        most_stale = stale;
        best.at = place;
    }
    return best.at;
}

static int32_t open_tiles_along(const myr_ai *ai, myr_angle bearing, int32_t most) {
    int32_t tiles = 0;
    while (tiles < most && myr_terrain_is_passable(myr_map_terrain_at(
                               ai->map, myr_advance(ai->view.home, bearing, (tiles + 1) * MYR_TILE))))
        tiles++;
    return tiles;
}

myr_point myr_ai_choose_rally(const myr_ai *ai) {
    myr_point home = ai->view.home, rival = myr_ai_nearest_rival(ai, home);
    myr_angle toward = myr_angle_of((float)(rival.x - home.x), (float)(rival.y - home.y)),
              best_bearing = toward;
    // Richer players have larger bases and armies.
    float per_second = (float)ai->view.self.income_per_second / MYR_RESOURCE;
    int32_t wanted = RALLY_TILES + (int32_t)sqrtf(MYR_CLAMP(per_second, 0, 10000)) / 4 * 4, best_tiles = 0;
    wanted = MYR_MIN(wanted, myr_distance(home, rival) / 3 / MYR_TILE);
    for (int i = 0; i < RALLY_BEARINGS && best_tiles < wanted; i++) {
        myr_angle bearing = (myr_angle)(toward + (i % 2 ? (i + 1) / 2 : -i / 2) * RALLY_BEARING_STEP);
        int32_t tiles = open_tiles_along(ai, bearing, wanted);
        if (tiles <= best_tiles) continue;
        best_tiles = tiles;
        best_bearing = bearing;
    }
    return myr_ai_onto_map(ai, myr_advance(home, best_bearing, best_tiles * MYR_TILE));
}
