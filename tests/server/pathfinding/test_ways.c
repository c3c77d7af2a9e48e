#include <criterion/criterion.h>
#include <math.h>

#include "tests/server/pathfinding/lands.h"

#ifndef SEEDS
#define SEEDS 25
#endif

typedef struct {
    bool arrived, trespassed;
    double cost; // in open tiles
    myr_point end;
} journey;

static bool is_free(const myr_map *map, myr_point point) {
    return myr_terrain_is_passable(myr_map_terrain_at(map, point));
}

// Asks at every stride, DIRECT or not, and so finds answers that go back on each other.
static journey travel(const myr_map *map, myr_routes *routes, myr_route_query trip, double most_cost) {
    journey j = {0};
    while (!j.arrived && j.cost < most_cost) {
        myr_route_step step = await_step(routes, trip);
        trip.waypoint = step.waypoint;
        trip.lane = step.lane;
        for (int part = 0; part < 4; part++) {
            myr_fixed left = myr_distance(trip.from, step.waypoint);
            double share = left <= MYR_TILE / 8 ? 1 : MYR_TILE / 8.0 / left;
            trip.from.x += (myr_fixed)((step.waypoint.x - trip.from.x) * share);
            trip.from.y += (myr_fixed)((step.waypoint.y - trip.from.y) * share);
            j.cost +=
                1e-3 + share * left / MYR_TILE * (myr_map_terrain_at(map, trip.from) == MYR_ROUGH ? 2 : 1);
            j.trespassed |= !is_free(map, trip.from);
        }
        j.arrived = step.status == MYR_ROUTE_DIRECT && myr_distance(trip.from, step.waypoint) == 0;
    }
    j.end = trip.from;
    return j;
}

static double nearest_reachable(const myr_map *map, const double *costs, myr_point goal) {
    double least = INFINITY;
    for (uint32_t i = 0; i < map->columns * map->rows; i++)
        if (!isinf(costs[i]))
            least = fmin(
                least, myr_distance(myr_tile_centre((int32_t)(i % map->columns), (int32_t)(i / map->columns)),
                                    goal));
    return least;
}

Test(ways, lone_units_come_near_the_optimum_or_as_near_as_they_can) {
    double driven = 0, optimal = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        myr_rng rng = {seed};
        myr_map *map = random_land(seed % LAND_KINDS, &rng);
        myr_routes *routes = myr_routes_create(map, NULL);
        myr_point from = random_free_point(map, &rng);
        double *costs = optimal_costs(map, from);
        for (int trip = 0; trip < 12; trip++) {
            myr_point goal = trip ? random_free_point(map, &rng) : myr_tile_centre(9, 9);
            double best = costs[tile_index(map, goal)];
            journey j = travel(map, routes, trip_alone(from, goal), 10000);
            cr_expect(j.arrived && !j.trespassed, "seed %u, trip %d: arrived %d", seed, trip, j.arrived);
            cr_expect_leq(myr_distance(j.end, goal), nearest_reachable(map, costs, goal), "seed %u, trip %d",
                          seed, trip);
            if (isinf(best)) continue;
            // A hop over rough ground is taken straight.
            double allowed = 1.2 * best + (seed % LAND_KINDS == LAND_MARSH ? 4 : 0.1);
            cr_expect_leq(j.cost, allowed, "seed %u, trip %d: %.1f for %.1f", seed, trip, j.cost, best);
            driven += j.cost;
            optimal += best;
        }
        free(costs);
        myr_routes_destroy(routes);
        myr_map_destroy(map);
    }
    cr_assert_leq(driven, 1.03 * optimal);
}

Test(ways, members_of_a_group_all_come_to_rest) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        myr_rng rng = {seed + 1000000};
        myr_map *map = random_land(seed % LAND_KINDS, &rng);
        myr_routes *routes = myr_routes_create(map, NULL);
        myr_route_query trip = {.destination = random_free_point(map, &rng)};
        trip.spread = (myr_fixed)(1 + myr_rng_below(&rng, 20)) * MYR_TILE;
        trip.in_crowd = trip.spread >= 4 * MYR_TILE;
        double *costs = optimal_costs(map, trip.destination);
        for (int member = 0; member < 12; member++) {
            trip.from = trip.waypoint = random_free_point(map, &rng);
            trip.goal.x =
                trip.destination.x - trip.spread + (myr_fixed)myr_rng_below(&rng, 2 * (uint32_t)trip.spread);
            trip.goal.y =
                trip.destination.y - trip.spread + (myr_fixed)myr_rng_below(&rng, 2 * (uint32_t)trip.spread);
            double allowed =
                fmin(1.3 * costs[tile_index(map, trip.from)] + 8.0 * trip.spread / MYR_TILE + 12, 10000);
            journey j = travel(map, routes, trip, allowed);
            cr_expect(j.arrived && !j.trespassed, "seed %u, member %d: arrived %d", seed, member, j.arrived);
        }
        free(costs);
        myr_routes_destroy(routes);
        myr_map_destroy(map);
    }
}

Test(ways, a_clear_line_touches_no_blocked_tile_and_a_blocked_one_passes_close_by_one) {
    myr_rng rng = {7};
    myr_map *map = myr_map_create(70, 50);
    for (int i = 0; i < 40; i++) map->tiles[myr_rng_below(&rng, 70 * 20)] = MYR_WALL;
    myr_routes *routes = myr_routes_create(map, NULL);
    for (int i = 0; i < 400; i++) {
        myr_point a = random_free_point(map, &rng), b = random_free_point(map, &rng);
        bool touches_near = false, touches_far = false;
        for (int step = 0; step <= 1000 * 4 + 3; step++) {
            double share = (step >> 2) / 1000.0;
            myr_point p = {a.x + (myr_fixed)((b.x - a.x) * share), a.y + (myr_fixed)((b.y - a.y) * share)};
            myr_point corner = {step & 1 ? MYR_PX : -MYR_PX, step & 2 ? MYR_PX : -MYR_PX};
            touches_near |= !is_free(map, (myr_point){p.x + 54 * corner.x, p.y + 54 * corner.y});
            touches_far |= !is_free(map, (myr_point){p.x + 80 * corner.x, p.y + 80 * corner.y});
        }
        bool clear = myr_line_is_clear(grid_of(routes), a, b);
        cr_assert(clear ? !touches_near : touches_far, "line %d", i);
        cr_assert_eq(clear, myr_line_is_clear(grid_of(routes), b, a), "line %d", i);
    }
    myr_routes_destroy(routes);
    myr_map_destroy(map);
}

Test(ways, buildings_that_come_and_go_leave_the_ground_as_if_it_were_new) {
    enum { SIDE = 90, SITES = 12 };
    myr_rng rng = {3};
    myr_map *map = myr_map_create(SIDE, SIDE);
    fill(map, 40, 40, 44, 50, MYR_ROUGH);
    myr_routes *changed = myr_routes_create(map, NULL);
    uint32_t rows[SITES];
    bool standing[SITES] = {false};
    for (uint32_t site = 0; site < SITES; site++) rows[site] = myr_rng_below(&rng, SIDE - 3);
    for (int change = 0; change < 60; change++) {
        uint32_t toggled = myr_rng_below(&rng, SITES);
        standing[toggled] = !standing[toggled];
        set_building(changed, 7 * toggled, rows[toggled], 3, standing[toggled]);
        myr_routes *fresh = myr_routes_create(map, NULL);
        for (uint32_t site = 0; site < SITES; site++)
            if (standing[site]) set_building(fresh, 7 * site, rows[site], 3, true);
        for (myr_tile tile = {0}; tile.y < SIDE; tile.y++)
            for (tile.x = 0; tile.x < SIDE; tile.x++)
                if (myr_cost_grid_at(grid_of(changed), tile) != myr_cost_grid_at(grid_of(fresh), tile))
                    cr_assert_fail("change %d", change);
        cr_assert_eq(grid_of(changed)->free_count, grid_of(fresh)->free_count);
        myr_routes_destroy(fresh);
    }
    myr_routes_destroy(changed);
    myr_map_destroy(map);
}
