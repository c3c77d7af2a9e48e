#include <criterion/criterion.h>
#include <string.h>

#include "shared/base/workers.h"
#include "tests/server/pathfinding/lands.h"

enum { UNITS = 150, SITES = 12, TICKS = 330 };

typedef struct {
    myr_routes *routes;
    bool backward;
    myr_route_query trips[UNITS];
} traffic;

typedef struct {
    uint32_t column, row;
    bool standing;
} site;

static myr_routes *create_routes(const myr_map *map) {
    const myr_movement_class over_land = {MYR_OVER_LAND, 1};
    return myr_routes_create(
        map, &(myr_routes_config){&over_land, .class_count = 1, .worker_count = 4, .teams = 1});
}

static void move_unit(void *context, uint32_t job, uint32_t worker) {
    traffic *t = context;
    myr_route_query *trip = &t->trips[t->backward ? UNITS - 1 - job : job];
    myr_route_query asked = *trip;
    asked.worker = worker;
    myr_route_step step = myr_routes_query(t->routes, &asked);
    trip->waypoint = step.waypoint;
    trip->lane = step.lane;
    if (step.status == MYR_ROUTE_PENDING) return;
    trip->from.x += (step.waypoint.x - trip->from.x) / 8;
    trip->from.y += (step.waypoint.y - trip->from.y) / 8;
}

static void reload(traffic *t, const myr_map *map, const site *sites) {
    myr_writer saved = {0};
    myr_routes_save(t->routes, &saved);
    myr_routes_destroy(t->routes);
    t->routes = create_routes(map);
    for (size_t i = SITES; i-- > 0;)
        if (sites[i].standing) set_building(t->routes, sites[i].column, sites[i].row, 3, true);
    myr_reader reader = myr_reader_over(saved.data, saved.size);
    myr_error error;
    cr_assert(myr_routes_load(t->routes, &reader, &error), "%s", error.text);
    cr_assert_eq(myr_reader_left(&reader), 0);
    myr_writer_free(&saved);
}

static void give_orders(traffic pair[2], const myr_map *map, myr_rng *rng) {
    myr_point destination = {(myr_fixed)myr_rng_below(rng, (uint32_t)map->size.x), 0};
    destination.y = (myr_fixed)myr_rng_below(rng, (uint32_t)map->size.y);
    for (uint32_t left = myr_rng_below(rng, 8); left > 0; left--) {
        myr_route_query trip = trip_alone(random_free_point(map, rng), destination);
        trip.spread = (myr_fixed)left * MYR_TILE;
        trip.goal.x += trip.spread;
        trip.in_crowd = left > 3;
        uint32_t unit = myr_rng_below(rng, UNITS);
        pair[0].trips[unit] = pair[1].trips[unit] = trip;
    }
}

static bool have_come_alike(const myr_route_query *a, const myr_route_query *b) {
    return a->from.x == b->from.x && a->from.y == b->from.y && a->waypoint.x == b->waypoint.x &&
           a->waypoint.y == b->waypoint.y && !memcmp(&a->lane, &b->lane, sizeof a->lane);
}

static void run_side_by_side(myr_map *map, myr_rng *rng) {
    static traffic pair[2];
    pair[0] = (traffic){.routes = create_routes(map)};
    pair[1] = (traffic){.routes = create_routes(map), .backward = true};
    myr_workers *workers = myr_workers_create(3);
    site sites[SITES];
    for (uint32_t i = 0; i < SITES; i++) sites[i] = (site){4 * i, myr_rng_below(rng, map->rows), false};
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        give_orders(pair, map, rng);
        if (myr_rng_below(rng, 25) == 0) {
            site *s = &sites[myr_rng_below(rng, SITES)];
            s->standing = !s->standing;
            for (int i = 0; i < 2; i++) set_building(pair[i].routes, s->column, s->row, 3, s->standing);
            reload(&pair[1], map, sites);
        }
        for (int i = 0; i < 2; i++) {
            myr_routes_work(pair[i].routes);
            myr_workers_run(i && tick % 8 == 0 ? workers : NULL, UNITS, move_unit, &pair[i]);
        }
        if (myr_rng_below(rng, 25) == 0) reload(&pair[1], map, sites);
        cr_assert_eq(myr_routes_hash(pair[0].routes), myr_routes_hash(pair[1].routes), "tick %u", tick);
        for (uint32_t unit = 0; unit < UNITS; unit++)
            if (!have_come_alike(&pair[0].trips[unit], &pair[1].trips[unit]))
                cr_assert_fail("unit %u differs at tick %u", unit, tick);
    }
    myr_workers_destroy(workers);
    for (int i = 0; i < 2; i++) myr_routes_destroy(pair[i].routes);
    myr_map_destroy(map);
}

Test(saving, neither_threads_nor_order_nor_reloading_change_an_answer) {
    myr_rng rng = {11};
    run_side_by_side(myr_map_open_ground(20000, 15000), &rng);
    for (land_kind kind = 0; kind < LAND_KINDS; kind++) run_side_by_side(random_land(kind, &rng), &rng);
}

Test(saving, a_search_that_the_budget_cut_goes_on_after_loading) {
    myr_map *map = myr_map_create(2048, 2048);
    fill(map, 1024, 0, 1024, 2040, MYR_WALL);
    traffic *pair = calloc(2, sizeof *pair);
    const site none[SITES] = {0};
    myr_route_query trip = trip_alone(myr_tile_centre(1000, 5), myr_tile_centre(1050, 5));
    int answered[2] = {0};
    for (int i = 0; i < 2; i++) {
        pair[i].routes = create_routes(map);
        for (; myr_routes_query(pair[i].routes, &trip).status == MYR_ROUTE_PENDING; answered[i]++) {
            myr_routes_work(pair[i].routes);
            if (i == 1 && answered[i] == 0) reload(&pair[i], map, none);
        }
    }
    cr_assert(answered[0] > 1 && answered[0] <= 10, "%d ticks", answered[0]);
    cr_assert_eq(answered[0], answered[1]);
    cr_assert_eq(myr_routes_hash(pair[0].routes), myr_routes_hash(pair[1].routes));
    for (int i = 0; i < 2; i++) myr_routes_destroy(pair[i].routes);
    free(pair);
    myr_map_destroy(map);
}

Test(saving, routes_of_another_map_and_cut_ones_are_refused) {
    myr_map *map = myr_map_create(60, 60), *other = myr_map_create(20, 20);
    fill(map, 30, 0, 30, 50, MYR_WALL);
    myr_routes *routes = create_routes(map);
    await_step(routes, trip_alone(myr_tile_centre(5, 5), myr_tile_centre(55, 5)));
    myr_writer saved = {0};
    myr_routes_save(routes, &saved);
    myr_routes_destroy(routes);
    for (size_t size = 0; size <= saved.size; size++) {
        routes = myr_routes_create(size == saved.size ? other : map, NULL);
        myr_reader reader = myr_reader_over(saved.data, size);
        myr_error error;
        cr_assert_not(myr_routes_load(routes, &reader, &error), "%zu bytes", size);
        myr_routes_destroy(routes);
    }
    myr_writer_free(&saved);
    myr_map_destroy(map);
    myr_map_destroy(other);
}

Test(saving, routes_of_another_layout_are_left_out_and_asked_for_again) {
    myr_map *map = myr_map_create(60, 60);
    fill(map, 30, 0, 30, 50, MYR_WALL);
    myr_routes *routes = create_routes(map);
    const uint8_t later[] = {99, 1, 2, 3};
    myr_reader reader = myr_reader_over(later, sizeof later);
    myr_error error;
    cr_assert(myr_routes_load(routes, &reader, &error));
    cr_assert(myr_drive_trip(routes, trip_alone(myr_tile_centre(5, 5), myr_tile_centre(55, 5))).arrived);
    myr_routes_destroy(routes);
    myr_map_destroy(map);
}
