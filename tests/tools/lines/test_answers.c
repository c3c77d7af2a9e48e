#include "shared/base/random.h"
#include "tests/support/dialogue.h"
#include "tools/lines/describe.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE_PX = 9000, UNITS = 2000 };

static myr_defs *defs;
static myr_map *map;
static myr_units units;
static myr_error error;

// Of every player and kind, and some on the map's very edges.
static void scatter(void) {
    defs = myr_defs_load(NULL, &error);
    map = myr_map_open_ground(SIDE_PX, SIDE_PX);
    myr_units_init(&units,
                   &(myr_units_config){.map_size = map->size, .capacity = UNITS, .slot_count = UNITS});
    myr_rng rng = {3};
    for (uint32_t slot = 0; slot < UNITS; slot++) {
        myr_point at = {(myr_fixed)myr_rng_below(&rng, SIDE_PX * MYR_PX * 9 / 8),
                        (myr_fixed)myr_rng_below(&rng, SIDE_PX * MYR_PX)};
        uint32_t row = myr_units_add(&units, 1U << MYR_SLOT_BITS | slot, myr_point_within(at, map->size));
        units.flags[row] = myr_unit_flags(myr_rng_below(&rng, defs->count), slot % MYR_MAX_PLAYERS, 0);
        units.health[row] = 50000 * MYR_HEALTH_POINT;
    }
    myr_units_sort(&units, NULL);
}

static void clear(void) {
    myr_units_free(&units);
    myr_map_destroy(map);
    free(defs);
}

TestSuite(answers, .init = scatter, .fini = clear);

static json_t *ask_for_grid(myr_grid_request request) {
    myr_bot_observation observation = {.map = map, .defs = defs, .units = &units, .has_all_units = true};
    myr_writer text = {0};
    json_t *grid = myr_describe_grid(&observation, request, &text, &error)
                       ? json_loadb((char *)text.data, text.size, 0, NULL)
                       : NULL;
    myr_writer_free(&text);
    return grid;
}

Test(answers, each_unit_is_counted_once_in_the_cell_that_holds_it) {
    myr_rng rng = {4};
    for (int round = 0; round < 12; round++) {
        myr_grid_request request = {
            1 + myr_rng_below(&rng, 7), 1 + myr_rng_below(&rng, 7), {.high = map->size}};
        if (round % 2)
            request.box = (myr_box){{-500 * MYR_PX, 2000 * MYR_PX}, {4000 * MYR_PX, 7000 * MYR_PX}};
        json_t *grid = ask_for_grid(request), *layer;
        size_t index;
        json_int_t left = 0;
        for (uint32_t row = 0; row < units.count; row++)
            left += myr_box_holds(request.box, myr_unit_at(&units, row));
        json_array_foreach(json_object_get(grid, "layers"), index, layer) {
            uint32_t flags = myr_unit_flags((uint32_t)myr_defs_find(defs, myr_text_in(layer, "type")),
                                            (uint32_t)myr_number_in(layer, "player"), 0);
            json_int_t expected[49] = {0};
            for (uint32_t row = 0; row < units.count; row++) {
                myr_point at = myr_unit_at(&units, row), low = request.box.low, high = request.box.high;
                if (units.flags[row] != flags || !myr_box_holds(request.box, at)) continue;
                expected[(int64_t)(at.y - low.y) * request.rows / (high.y - low.y) * request.columns +
                         (int64_t)(at.x - low.x) * request.columns / (high.x - low.x)]++;
            }
            const json_t *counts = myr_list_in(layer, "counts");
            cr_assert_eq(json_array_size(counts), (size_t)request.columns * request.rows);
            for (size_t cell = 0; cell < json_array_size(counts); left -= expected[cell++])
                if (json_integer_value(json_array_get(counts, cell)) != expected[cell])
                    cr_assert_fail("round %d, cell %zu", round, cell);
        }
        cr_assert_eq(left, 0);
        json_decref(grid);
    }
}

Test(answers, a_grid_has_a_limit_on_all_its_layers) {
    cr_assert_null(
        ask_for_grid((myr_grid_request){MYR_MAX_BOT_GRID_SIDE, MYR_MAX_BOT_GRID_SIDE, {.high = map->size}}));
    cr_assert(strstr(error.text, "limit"));
}

Test(answers, a_target_in_the_fog_is_not_named) {
    static bool hidden[UNITS];
    memset(hidden + 2, true, UNITS - 2);
    units.target_row[0] = 1;
    units.target_row[1] = 2;
    myr_writer text = {0};
    myr_describe_units(
        &(myr_bot_observation){.defs = defs, .seat = MYR_SPECTATOR, .units = &units, .hidden = hidden},
        &text);
    json_t *answer = json_loadb((char *)text.data, text.size, 0, NULL);
    const json_t *listed = myr_list_in(answer, "units");
    cr_assert(json_array_size(listed) == 2 && myr_count_matching(listed, "{'target':null}") == 1);
    cr_assert_eq(myr_number_in(myr_first_matching(listed, "{'target':null}"), "id"), units.id[1]);
    json_decref(answer);
    myr_writer_free(&text);
}

Test(answers, a_full_log_keeps_the_newest_events_in_order_and_counts_the_rest) {
    enum { OWN = UNITS / MYR_MAX_PLAYERS, TICKS = MYR_MAX_BOT_EVENTS / OWN + 10 };
    myr_event_log *log = myr_event_log_create(defs, UNITS);
    for (uint32_t tick = 0; tick <= TICKS; tick++) {
        cr_assert_eq(myr_event_log_compare(log, tick, &units, 1 << 3, false), OWN);
        for (uint32_t row = 0; row < units.count; row++) units.health[row] -= MYR_HEALTH_POINT / 2;
    }
    json_t *answer = myr_event_log_take(log, 3, TICKS);
    const json_t *events = myr_list_in(answer, "events"),
                 *last = json_array_get(events, MYR_MAX_BOT_EVENTS - 1);
    cr_assert_eq(myr_number_in(answer, "dropped"), OWN * TICKS - MYR_MAX_BOT_EVENTS);
    cr_assert(myr_matches(last, "{'what':'attacked','player':3,'damage':0.5}") &&
              myr_number_in(last, "tick") == TICKS);
    for (size_t i = MYR_MAX_BOT_EVENTS - OWN + 1; i < MYR_MAX_BOT_EVENTS; i++)
        cr_assert_lt(myr_number_in(json_array_get(events, i - 1), "id"),
                     myr_number_in(json_array_get(events, i), "id"));
    json_decref(answer);
    myr_event_log_destroy(log);
}
