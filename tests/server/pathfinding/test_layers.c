// Movement classes, and what each team knows of buildings.
#include <criterion/criterion.h>

#include "tests/server/pathfinding/lands.h"

enum { LAND, WIDE, HOVER, BOAT, AIR, NEAR_GAP = 10, FAR_GAP = 50, WALL = 30 };

static myr_map *map;
static myr_routes *routes;

// A wall with a gap of one tile and one of three, and beyond it a river.
static void create(void) {
    static const myr_movement_class classes[] = {[LAND] = {MYR_OVER_LAND, 1},
                                                 [WIDE] = {MYR_OVER_LAND, 3},
                                                 [HOVER] = {MYR_OVER_LAND_AND_WATER, 1},
                                                 [BOAT] = {MYR_OVER_WATER, 1},
                                                 [AIR] = {MYR_OVER_ANYTHING, 1}};
    map = myr_map_create(80, 60);
    fill(map, WALL, 0, WALL, 59, MYR_WALL);
    fill(map, WALL, NEAR_GAP, WALL, NEAR_GAP, MYR_OPEN);
    fill(map, WALL, FAR_GAP, WALL, FAR_GAP + 2, MYR_OPEN);
    fill(map, 60, 0, 64, 59, MYR_WATER);
    routes = myr_routes_create(
        map, &(myr_routes_config){classes, MYR_COUNT_OF(classes), .worker_count = 1, .teams = 3});
}

static void destroy(void) {
    myr_routes_destroy(routes);
    myr_map_destroy(map);
}

TestSuite(layers, .init = create, .fini = destroy);

static myr_drive drive(myr_layer_id layer, myr_tile from, myr_tile to) {
    myr_route_query trip = trip_alone(myr_centre_of(from), myr_centre_of(to));
    trip.layer = layer;
    myr_drive driven = myr_drive_trip(routes, trip);
    cr_assert(driven.arrived);
    return driven;
}

static double tiles_across(myr_layer_id layer) {
    myr_drive driven = drive(layer, (myr_tile){20, NEAR_GAP}, (myr_tile){40, NEAR_GAP});
    cr_assert_eq(myr_tile_at(driven.end).x, 40);
    return driven.length_tiles;
}

Test(layers, a_wide_class_passes_only_a_gap_that_it_fits) {
    cr_assert_lt(tiles_across(myr_layer_for(LAND, 0, false)), 21);
    cr_assert_gt(tiles_across(myr_layer_for(WIDE, 0, false)), 80);
}

Test(layers, each_class_goes_as_far_as_its_surface) {
    const myr_tile bank = {50, 30}, beyond = {75, 30};
    cr_assert_eq(myr_tile_at(drive(myr_layer_for(LAND, 0, false), bank, beyond).end).x, 59);
    cr_assert_eq(myr_tile_at(drive(myr_layer_for(HOVER, 0, false), bank, beyond).end).x, 75);
    cr_assert_eq(myr_tile_at(drive(myr_layer_for(BOAT, 0, false), (myr_tile){61, 3}, beyond).end).x, 64);
    cr_assert_lt(drive(myr_layer_for(AIR, 0, false), (myr_tile){5, 30}, beyond).length_tiles, 70.1);
}

Test(layers, a_building_is_in_the_way_only_of_those_who_know_of_it) {
    myr_route_obstacle plug = {
        {{WALL, NEAR_GAP}, {WALL, NEAR_GAP}}, .team = 1, .teams = 2, .on_ground = true};
    myr_routes_add_obstacle(routes, plug);
    cr_assert_not(myr_cost_grid_is_free(&myr_routes_ground(routes)->grid, plug.site.low));
    cr_assert_lt(tiles_across(myr_layer_for(LAND, 0, false)), 21);
    cr_assert_gt(tiles_across(myr_layer_for(LAND, 1, false)), 80);
    cr_assert_gt(tiles_across(myr_layer_for(LAND, 1, true)), 80, "nobody plans to shoot their own building");

    plug.teams = 1;
    myr_routes_add_obstacle(routes, plug);
    cr_assert_gt(tiles_across(myr_layer_for(LAND, 0, false)), 80);
    myr_route_query attack = trip_alone(myr_tile_centre(20, NEAR_GAP), myr_tile_centre(40, NEAR_GAP));
    attack.layer = myr_layer_for(LAND, 0, true);
    cr_assert_eq(myr_tile_at(await_step(routes, attack).waypoint).y, NEAR_GAP,
                 "an attacker heads for the plug");

    myr_routes_remove_obstacle(routes, plug);
    cr_assert_lt(tiles_across(myr_layer_for(LAND, 0, false)), 21);
    cr_assert_gt(tiles_across(myr_layer_for(LAND, 1, false)), 80, "it has not seen the ruin");
}
