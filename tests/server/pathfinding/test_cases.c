#include <criterion/criterion.h>

#include "shared/base/memory.h"
#include "tests/server/pathfinding/lands.h"

static myr_map *map;
static myr_routes *routes;

static void release(void) {
    myr_routes_destroy(routes);
    myr_map_destroy(map);
}

TestSuite(routes, .fini = release);

static myr_drive drive(int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y) {
    return myr_drive_trip(routes, trip_alone(myr_tile_centre(from_x, from_y), myr_tile_centre(to_x, to_y)));
}

Test(routes, open_ground_has_no_obstacle_until_a_building_stands) {
    map = myr_map_open_ground(MYR_MAX_MAP_TILES * MYR_TILE_PX, MYR_MAX_MAP_TILES * MYR_TILE_PX);
    routes = myr_routes_create(map, NULL);
    cr_assert_eq(grid_of(routes)->obstacle_count, 0);
    cr_assert_float_eq(drive(0, 2001, 4095, 2001).length_tiles, 4095, 0.01);

    set_building(routes, 2000, 2000, 4, true);
    const uint8_t flags[] = {0, MYR_GROUND_BY_BLOCKED, MYR_GROUND_BY_BLOCKED | MYR_GROUND_BLOCKED};
    for (int32_t i = 0; i < 3; i++)
        cr_assert_eq(myr_cost_grid_at(grid_of(routes), (myr_tile){1998 + i, 2001}) & MYR_GROUND_FLAGS,
                     flags[i]);
    myr_drive round = drive(0, 2001, 4095, 2001);
    cr_assert(round.arrived && round.waited_ticks > 0 && round.waited_ticks <= 10 &&
              round.length_tiles < 4100);

    set_building(routes, 2000, 2000, 4, false);
    cr_assert_eq(grid_of(routes)->obstacle_count, 0);
}

Test(routes, a_diagonal_wall_has_no_gaps) {
    map = myr_map_create(40, 40);
    for (int32_t i = 0; i < 40; i++) fill(map, i, 39 - i, i, 39 - i, MYR_WALL);
    routes = myr_routes_create(map, NULL);
    myr_drive stopped = drive(5, 5, 30, 30);
    cr_assert(stopped.arrived);
    cr_assert_eq(stopped.end.x / MYR_TILE + stopped.end.y / MYR_TILE, 38);
}

Test(routes, buildings_close_a_pass_and_open_it_again) {
    map = myr_map_create(100, 100);
    fill(map, 50, 0, 50, 95, MYR_WALL);
    fill(map, 50, 15, 50, 16, MYR_OPEN);
    routes = myr_routes_create(map, NULL);
    cr_assert_lt(drive(20, 30, 80, 30).length_tiles, 70);
    set_building(routes, 48, 15, 2, true);
    cr_assert_gt(drive(20, 30, 80, 30).length_tiles, 140);
    set_building(routes, 49, 96, 4, true);
    cr_assert_lt(drive(20, 30, 80, 30).end.x, 50 * MYR_TILE);
    set_building(routes, 48, 15, 2, false);
    myr_drive again = drive(20, 30, 80, 30);
    cr_assert(again.length_tiles < 70 && again.end.x > 80 * MYR_TILE);
}

Test(routes, a_building_far_from_a_route_leaves_it_ready) {
    map = myr_map_create(300, 300);
    fill(map, 20, 0, 20, 20, MYR_WALL);
    routes = myr_routes_create(map, NULL);
    cr_assert_gt(drive(10, 5, 30, 5).waited_ticks, 0);
    set_building(routes, 280, 280, 4, true);
    cr_assert_eq(drive(10, 5, 30, 5).waited_ticks, 0);
}

Test(routes, rough_ground_is_skirted_when_that_is_quicker) {
    map = myr_map_create(100, 100);
    fill(map, 30, 45, 70, 55, MYR_ROUGH);
    fill(map, 30, 0, 32, 40, MYR_ROUGH);
    routes = myr_routes_create(map, NULL);
    double round = drive(10, 50, 90, 50).length_tiles;
    cr_assert(round > 80.5 && round < 85, "%f", round);
    cr_assert_float_eq(drive(10, 10, 90, 10).length_tiles, 80, 0.5);
}

Test(routes, a_unit_inside_a_building_is_led_out) {
    map = myr_map_create(30, 30);
    routes = myr_routes_create(map, NULL);
    set_building(routes, 10, 10, 4, true);
    myr_point out = myr_nearest_free(myr_routes_ground(routes), myr_tile_centre(13, 11));
    cr_assert(out.x / MYR_TILE == 14 && out.y / MYR_TILE == 11);
    cr_assert_eq(drive(13, 11, 2, 11).end.x / MYR_TILE, 2);
}

Test(routes, a_place_across_a_long_wall_is_given_up_and_one_behind_a_rock_is_not) {
    map = myr_map_create(100, 100);
    fill(map, 60, 0, 60, 97, MYR_WALL);
    fill(map, 53, 22, 58, 23, MYR_WALL);
    routes = myr_routes_create(map, NULL);
    myr_route_query trip = trip_alone(myr_tile_centre(5, 5), myr_tile_centre(56, 20));
    trip.goal = myr_tile_centre(63, 20);
    cr_assert_eq(myr_drive_trip(routes, trip).end.x / MYR_TILE, 59);
    trip.goal = myr_tile_centre(57, 25);
    cr_assert_eq(myr_distance(myr_drive_trip(routes, trip).end, trip.goal), 0);
}

Test(routes, a_landmark_is_in_sight_of_its_goal) {
    myr_rng rng = {3};
    map = random_land(LAND_SPECKLED, &rng);
    routes = myr_routes_create(map, NULL);
    for (int i = 0; i < 500; i++) {
        myr_point goal = random_free_point(map, &rng);
        cr_assert(myr_line_is_clear(grid_of(routes), goal,
                                    myr_routes_landmark(myr_routes_layer(routes, 0), goal, goal)));
    }
}

Test(routes, a_wide_group_stays_wide_in_a_wide_pass) {
    map = myr_map_create(300, 200);
    fill(map, 145, 0, 155, 99, MYR_WALL);
    fill(map, 145, 164, 155, 199, MYR_WALL);
    routes = myr_routes_create(map, NULL);
    myr_fixed last = 0, first = 0;
    for (int32_t aside = -20; aside <= 20; aside += 5) {
        myr_route_query trip = trip_alone(myr_tile_centre(30, 40 + aside), myr_tile_centre(270, 40));
        trip.goal.y += aside * MYR_TILE;
        trip.spread = 20 * MYR_TILE;
        myr_route_step step = await_step(routes, trip);
        cr_assert_gt(step.waypoint.y, last, "lanes cross at %d", aside);
        last = step.waypoint.y;
        first = first ? first : last;
    }
    cr_assert_gt(last - first, 20 * MYR_TILE);
}

Test(routes, more_goals_than_one_tick_can_serve_are_all_served_without_allocating) {
    enum { UNITS = 3000 };
    myr_rng rng = {5};
    map = myr_map_create(200, 200);
    fill(map, 100, 0, 100, 197, MYR_WALL);
    routes = myr_routes_create(map, NULL);
    static myr_route_query trips[UNITS];
    for (int32_t i = 0; i < UNITS; i++)
        trips[i] = trip_alone(random_free_point(map, &rng), myr_tile_centre(101 + i % 90, i / 90));
    uint64_t allocations = myr_thread_allocations();
    uint32_t waiting = UNITS, ticks = 0;
    for (; waiting > 0 && ticks < 200; ticks++) {
        myr_routes_work(routes);
        for (uint32_t i = waiting; i-- > 0;)
            if (myr_routes_query(routes, &trips[i]).status != MYR_ROUTE_PENDING) trips[i] = trips[--waiting];
    }
    cr_assert_eq(waiting, 0);
    cr_assert_gt(ticks, 4, "the budget did not hold");
    cr_assert_eq(myr_thread_allocations(), allocations);
}
