#include "server/sim/pathfinding/routes.h"
#include "tests/fuzz/fuzz.h"

enum { SIDE = 40 };
static uint8_t tiles[SIDE * SIDE];
static const myr_map map = {
    .size = {SIDE * MYR_TILE, SIDE *MYR_TILE}, .columns = SIDE, .rows = SIDE, .tiles = tiles};

// One goal lies behind a wall, one inside it, and one in a pocket.
static void play(myr_routes *routes, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        myr_routes_work(routes);
        for (int32_t column = 20; column < SIDE; column += 9) {
            myr_point from = myr_tile_centre(2, 3 + 30 * tick), goal = myr_tile_centre(column, 0);
            myr_routes_query(
                routes,
                &(myr_route_query){
                    .from = from, .destination = goal, .goal = goal, .waypoint = from, .spread = MYR_TILE});
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    myr_routes *routes = myr_routes_create(&map, NULL);
    myr_reader reader = myr_reader_over(data, size);
    myr_error error;
    if (myr_routes_load(routes, &reader, &error)) play(routes, 2);
    myr_routes_destroy(routes);
    return 0;
}

void myr_fuzz_make_seeds(void) {
    for (int row = 0; row < SIDE - 2; row++) tiles[row * SIDE + 20] = MYR_WALL;
    tiles[37] = tiles[SIDE + 38] = tiles[SIDE + 39] = MYR_WATER;
    myr_routes *routes = myr_routes_create(&map, NULL);
    play(routes, 2);
    myr_writer saved = {0};
    myr_routes_save(routes, &saved);
    myr_fuzz_seed(saved.data, saved.size);
    myr_writer_free(&saved);
    myr_routes_destroy(routes);
}
