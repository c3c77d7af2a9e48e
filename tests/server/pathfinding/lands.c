#include "tests/server/pathfinding/lands.h"

#include <criterion/criterion.h>
#include <math.h>

#include "shared/base/memory.h"

void fill(myr_map *map, int32_t left, int32_t top, int32_t right, int32_t bottom, myr_terrain terrain) {
    for (int32_t y = MYR_MAX(top, 0); y <= MYR_MIN(bottom, (int32_t)map->rows - 1); y++)
        for (int32_t x = MYR_MAX(left, 0); x <= MYR_MIN(right, (int32_t)map->columns - 1); x++)
            map->tiles[y * (int32_t)map->columns + x] = terrain;
}

static void scatter(myr_map *map, myr_rng *rng, uint32_t count, uint32_t largest, myr_terrain terrain) {
    for (uint32_t i = 0; i < count; i++) {
        int32_t x = (int32_t)myr_rng_below(rng, map->columns), y = (int32_t)myr_rng_below(rng, map->rows);
        int32_t width = (int32_t)myr_rng_below(rng, largest), height = (int32_t)myr_rng_below(rng, largest);
        fill(map, x, y, x + width, y + height, terrain);
    }
}

// Each room opens to the north or to the west, which makes a maze, and `loops` in four open to both.
static void build_rooms(myr_map *map, myr_rng *rng, int32_t pitch, uint32_t loops) {
    for (int32_t y = -1; y < (int32_t)map->rows; y += pitch) {
        for (int32_t x = -1; x < (int32_t)map->columns; x += pitch) {
            fill(map, x, y, x + pitch, y, MYR_WALL);
            fill(map, x, y, x, y + pitch, MYR_WALL);
            int32_t door = 1 + (int32_t)myr_rng_below(rng, (uint32_t)pitch - 1);
            bool north = x < 0 || (y >= 0 && myr_rng_below(rng, 2)), both = myr_rng_below(rng, 4) < loops;
            if (north || both) fill(map, x + door, y, x + door, y, MYR_OPEN);
            if (!north || both) fill(map, x, y + door, x, y + door, MYR_OPEN);
        }
    }
}

myr_map *random_land(land_kind kind, myr_rng *rng) {
    uint32_t columns = 12 + myr_rng_below(rng, 90), rows = 12 + myr_rng_below(rng, 90),
             tiles = columns * rows;
    myr_map *map = myr_map_create(columns, rows);
    switch (kind) {
    case LAND_SPECKLED: scatter(map, rng, tiles / (3 + myr_rng_below(rng, 12)), 1, MYR_WALL); break;
    case LAND_ROOMS: build_rooms(map, rng, 5 + (int32_t)myr_rng_below(rng, 14), 2); break;
    case LAND_MAZE: build_rooms(map, rng, 2 + (int32_t)myr_rng_below(rng, 3), 0); break;
    case LAND_MARSH: scatter(map, rng, tiles / 100, 14, MYR_ROUGH); __attribute__((fallthrough));
    default: scatter(map, rng, tiles / 150, 12, MYR_WATER);
    }
    map->tiles[0] = MYR_OPEN;
    return map;
}

myr_point random_free_point(const myr_map *map, myr_rng *rng) {
    for (;;) {
        int32_t x = (int32_t)myr_rng_below(rng, map->columns), y = (int32_t)myr_rng_below(rng, map->rows);
        if (myr_terrain_is_passable(myr_map_tile(map, x, y))) return myr_tile_centre(x, y);
    }
}

size_t tile_index(const myr_map *map, myr_point point) {
    return (size_t)(point.y / MYR_TILE) * map->columns + (size_t)(point.x / MYR_TILE);
}

static double weight(const myr_map *map, int32_t x, int32_t y) {
    myr_terrain terrain = myr_map_tile(map, x, y);
    return terrain == MYR_OPEN ? 1 : terrain == MYR_ROUGH ? 2 : INFINITY;
}

double *optimal_costs(const myr_map *map, myr_point goal) {
    size_t count = (size_t)map->columns * map->rows, head = 0, tail = 1;
    MYR_ASSERT(count > 0);
    double *costs = MYR_NEW_ARRAY(double, count);
    size_t *ring = MYR_NEW_ARRAY(size_t, count);
    bool *queued = MYR_NEW_ARRAY(bool, count);
    for (size_t i = 0; i < count; i++) costs[i] = INFINITY;
    ring[0] = tile_index(map, goal);
    costs[ring[0]] = 0;
    while (head < tail) {
        size_t at = ring[head++ % count];
        queued[at] = false;
        int32_t x = (int32_t)(at % map->columns), y = (int32_t)(at / map->columns);
        for (int32_t i = 0; i < 9; i++) {
            int32_t to_x = x + i % 3 - 1, to_y = y + i / 3 - 1;
            if (isinf(weight(map, to_x, y) + weight(map, x, to_y) + weight(map, to_x, to_y))) continue;
            double cost =
                costs[at] + (i % 2 ? 1 : M_SQRT2) * (weight(map, x, y) + weight(map, to_x, to_y)) / 2;
            size_t next = tile_index(map, myr_tile_centre(to_x, to_y));
            if (cost >= costs[next] - 1e-9) continue;
            costs[next] = cost;
            if (!queued[next]) ring[tail++ % count] = next;
            queued[next] = true;
        }
    }
    free(ring);
    free(queued);
    return costs;
}

myr_route_query trip_alone(myr_point from, myr_point goal) {
    return (myr_route_query){.from = from, .destination = goal, .goal = goal, .waypoint = from};
}

myr_route_step await_step(myr_routes *routes, myr_route_query trip) {
    for (int tick = 0; tick <= 10; tick++) {
        myr_routes_work(routes);
        myr_route_step step = myr_routes_query(routes, &trip);
        if (step.status != MYR_ROUTE_PENDING) return step;
        trip.waypoint = step.waypoint;
    }
    cr_assert_fail("no route within 10 ticks");
    return (myr_route_step){0};
}

void set_building(myr_routes *routes, uint32_t column, uint32_t row, uint32_t side, bool standing) {
    myr_tile low = {(int32_t)column, (int32_t)row},
             high = {low.x + (int32_t)side - 1, low.y + (int32_t)side - 1};
    (standing ? myr_routes_add_obstacle : myr_routes_remove_obstacle)(
        routes, (myr_route_obstacle){{low, high}, .teams = 1, .on_ground = true});
}

const myr_cost_grid *grid_of(const myr_routes *routes) {
    return &myr_routes_layer(routes, 0)->grid;
}
