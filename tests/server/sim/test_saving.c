#include "tests/server/arena/arena.h"

#include "server/sim/combat/combat.h"
#include "shared/base/memory.h"
#include "shared/base/random.h"

#include <stdlib.h>
#include <string.h>

TestSuite(saving, .fini = arena_close);

// Returns where each row went.
static uint32_t *shuffle_table(uint32_t *const *columns, uint32_t column_count, uint32_t rows, myr_rng *rng) {
    uint32_t *places = MYR_NEW_ARRAY(uint32_t, rows), *old = MYR_NEW_ARRAY(uint32_t, rows);
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t other = myr_rng_below(rng, row + 1);
        places[row] = places[other];
        places[other] = row;
    }
    for (uint32_t column = 0; column < column_count; column++) {
        memcpy(old, columns[column], rows * sizeof *old);
        for (uint32_t row = 0; row < rows; row++) columns[column][places[row]] = old[row];
    }
    free(old);
    return places;
}

// Leaves the simulation fit only for saving.
static void shuffle_rows(myr_sim *sim, uint64_t seed) {
    myr_rng rng = {seed};
    myr_units *units = &sim->frame.units;
    uint32_t *places = shuffle_table(units->columns, MYR_UNIT_COLUMNS, units->count, &rng);
    for (uint32_t *target = units->target_row; target < units->target_row + units->count; target++)
        if (*target != MYR_NO_ROW) *target = places[*target];
    units->index_is_stale = true;
    free(places);
    free(shuffle_table(sim->combat->shells.columns, MYR_SHELL_COLUMNS, sim->combat->shells.count, &rng));
}

static myr_sim *load(const uint8_t *state, size_t size, myr_error *error) {
    myr_reader reader = myr_reader_over(state, size);
    return myr_sim_load(&reader, arena.scenario->map, arena.scenario->defs, &(myr_sim_config){0}, error);
}

static myr_sim *saved_copy(myr_sim *sim) {
    myr_writer state = {0};
    myr_sim_save(sim, &state);
    myr_error error;
    myr_sim *copy = load(state.data, state.size, &error);
    cr_assert(copy, "%s", error.text);
    myr_writer_free(&state);
    return copy;
}

static myr_sim *shuffled_copy(myr_sim *sim, uint64_t seed) {
    myr_sim *shuffled = saved_copy(sim);
    shuffle_rows(shuffled, seed);
    myr_sim *copy = saved_copy(shuffled);
    myr_sim_destroy(shuffled);
    return copy;
}

static myr_point random_point(myr_rng *rng) {
    myr_point size = arena.frame->map->size;
    myr_fixed x = (myr_fixed)myr_rng_below(rng, (uint32_t)size.x);
    return (myr_point){x, (myr_fixed)myr_rng_below(rng, (uint32_t)size.y)};
}

// Any verb short of resigning, for the units around one of them.
static myr_order random_order(myr_rng *rng) {
    const myr_units *units = &arena.frame->units;
    uint32_t row = myr_rng_below(rng, units->count);
    myr_order order = {.player = (uint8_t)myr_flags_player(units->flags[row]),
                       .box = myr_box_around(myr_unit_at(units, row), 1500 * MYR_PX)};
    order.verb = (uint8_t)myr_rng_below(rng, MYR_RESIGN);
    order.selector = myr_rng_below(rng, 4) ? MYR_BY_BOX : MYR_BY_SELECTION;
    order.kind = (uint8_t)myr_rng_below(rng, arena.frame->defs->count);
    order.number = myr_rng_below(rng, 3);
    order.queue = myr_rng_below(rng, 2);
    order.keep_pace = myr_rng_below(rng, 2);
    order.target = units->id[myr_rng_below(rng, units->count)];
    order.point = random_point(rng);
    return order;
}

// One run is never saved. The other goes on from a shuffled copy of itself at random ticks.
static void expect_saves_change_nothing(myr_setup_options options, uint32_t ticks) {
    enum { SAVES = 12, TICKS_PER_ORDER = 20 };
    arena_open(options, NULL);
    myr_rng rng = {options.seed};
    myr_sim *broken = shuffled_copy(arena.sim, 0);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        myr_order order = random_order(&rng);
        uint32_t order_count = !myr_rng_below(&rng, TICKS_PER_ORDER);
        myr_sim_tick(arena.sim, &order, order_count, NULL);
        myr_sim_tick(broken, &order, order_count, NULL);
        if (myr_rng_below(&rng, ticks / SAVES)) continue;
        myr_sim *copy = shuffled_copy(broken, tick);
        myr_sim_destroy(broken);
        broken = copy;
        cr_assert_eq(myr_sim_hash(broken), myr_sim_hash(arena.sim), "at tick %u", tick);
    }
    cr_assert_eq(myr_sim_hash(broken), myr_sim_hash(arena.sim));
    cr_assert_gt(myr_sim_totals(broken).kills, 0);
    myr_sim_destroy(broken);
    arena_run(0);
}

Test(saving, a_war_goes_on_from_shuffled_rows) {
    expect_saves_change_nothing((myr_setup_options){.scenario = "war", .units = 3000, .seed = 1}, 600);
}

Test(saving, a_brawl_among_walls_goes_on_from_shuffled_rows) {
    expect_saves_change_nothing(
        (myr_setup_options){.scenario = "brawl", .map = "duel", .units = 1500, .seed = 2}, 600);
}

Test(saving, every_kind_goes_on_from_shuffled_rows) {
    expect_saves_change_nothing((myr_setup_options){.scenario = "combined-arms",
                                                    .bots = 2,
                                                    .bot_level_count = 1,
                                                    .bot_levels = {MYR_EASY_BOT},
                                                    .seed = 3},
                                1500);
}

Test(saving, bots_go_on_from_shuffled_rows) {
    expect_saves_change_nothing((myr_setup_options){.scenario = "skirmish", .bots = 4, .seed = 4}, 7200);
}

Test(saving, bots_go_on_with_their_raids) {
    expect_saves_change_nothing((myr_setup_options){.scenario = "skirmish",
                                                    .map = "islands",
                                                    .bots = 2,
                                                    .bot_level_count = 1,
                                                    .bot_levels = {MYR_HARD_BOT},
                                                    .seed = 4},
                                12000);
}

Test(saving, a_target_past_the_last_row_is_refused) {
    arena_open((myr_setup_options){.scenario = "brawl", .units = 40, .seed = 5}, NULL);
    myr_writer state = {0};
    arena.sim->frame.units.target_row[7] = 40;
    myr_sim_save(arena.sim, &state);
    arena.sim->frame.units.target_row[7] = MYR_NO_ROW;
    myr_error error;
    cr_assert_null(load(state.data, state.size, &error));
    cr_assert(strstr(error.text, "record of units is damaged"), "%s", error.text);
    myr_writer_free(&state);
}

Test(saving, a_damaged_state_is_refused_or_plays_soundly) {
    arena_open((myr_setup_options){.scenario = "brawl", .units = 40, .seed = 5}, NULL);
    arena_run(100);
    myr_writer state = {0};
    myr_sim_save(arena.sim, &state);
    myr_rng rng = {1};
    uint32_t refused = 0;
    for (int trial = 0; trial < 300; trial++) {
        size_t place = myr_rng_below(&rng, (uint32_t)state.size);
        uint8_t flip = (uint8_t)(1U << myr_rng_below(&rng, 8));
        state.data[place] ^= flip;
        myr_error error;
        myr_sim *sim = load(state.data, state.size, &error);
        state.data[place] ^= flip;
        refused += !sim;
        if (!sim) continue;
        for (int tick = 0; tick < 20; tick++) myr_sim_tick(sim, NULL, 0, NULL);
        cr_assert_eq(myr_sim_check(sim, &error), 0, "byte %zu: %s", place, error.text);
        myr_sim_destroy(sim);
    }
    cr_assert_gt(refused, 0);
    myr_error error;
    cr_assert_null(load(state.data, state.size - 1, &error));
    cr_assert(strstr(error.text, "cut short"), "%s", error.text);
    myr_writer_free(&state);
}
