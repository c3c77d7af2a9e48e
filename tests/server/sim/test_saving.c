#include "tests/server/arena/arena.h"

#include "server/sim/combat/shells.h"
#include "server/sim/state/table.h"
#include "shared/base/random.h"

#include <string.h>

TestSuite(saving, .fini = arena_close);

// The same seed shuffles every column of a table in the same way.
static void shuffle_bytes(uint8_t *bytes, size_t count, uint64_t seed) {
    myr_rng rng = {seed};
    for (size_t left = count; left > 1; left--) {
        uint8_t *other = bytes + myr_rng_below(&rng, (uint32_t)left), last = bytes[left - 1];
        bytes[left - 1] = *other;
        *other = last;
    }
}

static void shuffle_rows(myr_writer *state, uint64_t seed) {
    myr_reader reader = myr_reader_over(state->data, state->size);
    uint32_t columns = 0;
    myr_read_u32(&reader);
    while (myr_reader_left(&reader)) {
        const uint8_t *tag = myr_read_span(&reader, MYR_TAG_BYTES);
        uint32_t size = myr_read_u32(&reader);
        size_t start = (size_t)(myr_read_span(&reader, size) - state->data);
        if (tag[0] != 'U' && tag[0] != 'S') continue;
        for (size_t byte = 0; byte < 4; byte++)
            shuffle_bytes(state->data + start + byte * (size / 4), size / 4, seed);
        columns++;
    }
    cr_assert_eq(columns, MYR_UNIT_COLUMNS + MYR_SHELL_COLUMNS);
}

static myr_sim *load(const uint8_t *state, size_t size, myr_error *error) {
    myr_reader reader = myr_reader_over(state, size);
    return myr_sim_load(&reader, arena.scenario->map, arena.scenario->defs, &(myr_sim_config){0}, error);
}

static myr_sim *shuffled_copy(myr_sim *sim, uint64_t seed) {
    myr_writer state = {0};
    myr_sim_save(sim, &state);
    shuffle_rows(&state, seed);
    myr_error error;
    myr_sim *copy = load(state.data, state.size, &error);
    cr_assert(copy, "%s", error.text);
    myr_writer_free(&state);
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
