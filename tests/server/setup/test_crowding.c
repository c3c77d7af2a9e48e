#include "server/setup/setup.h"

#include <criterion/criterion.h>
#include <string.h>

#include "shared/base/paths.h"
#include "tests/support/scratch.h"

// A pen of 5 x 5 tiles in the corner of a map of 100 x 100.
static myr_scenario *load_heap(uint32_t count, uint32_t at_px, myr_error *error) {
    static char map[64 + 100 * 101] = "type octile\nheight 100\nwidth 100\nmap\n";
    char *rows = strstr(map, "map\n") + 4;
    for (int i = 0; i < 100 * 101; i++)
        rows[i] = (char)(i % 101 == 100 ? '\n' : MYR_MAX(i % 101, i / 101) == 5 ? '@' : '.');
    myr_scratch_write("pen.map", map);
    myr_scratch_write("heap.json", myr_path_format("{\"map\": \"pen.map\", \"units\": [{\"player\": 0, "
                                                   "\"x\": %u, \"y\": %u, \"count\": %u, \"spacing\": 0.5}]}",
                                                   at_px, at_px, count)
                                       .text);
    return myr_setup_load(&(myr_setup_options){.scenario = "heap.json"}, error);
}

Test(crowding, a_heap_is_spread_over_the_ground_that_it_can_reach) {
    myr_error error;
    myr_scenario *scenario = load_heap(10000, 2000, &error);
    cr_assert(scenario, "%s", error.text);
    static uint32_t units_on[100][100];
    for (uint32_t i = 0; i < scenario->placement_count; i++) {
        myr_point at = scenario->placements[i].at;
        uint32_t units = ++units_on[at.y / MYR_TILE][at.x / MYR_TILE];
        if (units > MYR_MAX_UNITS_ON_TILE || MYR_MAX(at.x, at.y) < 6 * MYR_TILE) cr_assert_fail("unit %u", i);
    }
    myr_setup_free(scenario);
}

Test(crowding, a_heap_with_no_room_is_refused_unless_it_is_small) {
    myr_error error;
    myr_scenario *small = load_heap(200, 600, &error);
    cr_assert(small, "%s", error.text);
    myr_setup_free(small);
    cr_assert_null(load_heap(10000, 600, &error));
    cr_assert(strstr(error.text, "no room for the units at 6"), "%s", error.text);
}

Test(crowding, a_brawl_too_large_for_its_map_is_refused) {
    myr_error error;
    cr_assert_null(
        myr_setup_load(&(myr_setup_options){.scenario = "brawl", .map = "duel", .units = 1000000}, &error));
    cr_assert(strstr(error.text, "has room for"), "%s", error.text);
}

Test(crowding, the_front_has_room_for_any_number) {
    for (uint32_t units = 2; units < 300000; units = units * 3 + 1) {
        myr_error error;
        myr_scenario *scenario =
            myr_setup_load(&(myr_setup_options){.scenario = "front", .units = units, .seed = units}, &error);
        cr_assert(scenario, "%s", error.text);
        cr_assert_eq(scenario->placement_count, units);
        myr_setup_free(scenario);
    }
}
