// What holds for any map, kinds and orders.
#include <stdio.h>

#include "server/sim/world/world.h"
#include "shared/base/random.h"
#include "tests/server/crowds/field.h"

TestSuite(properties, .fini = arena_close);

enum { SIDE = 48, WALL = 30, SEEDS = 8, ORDERS = 60, MOST_PAUSE_TICKS = 60 };

#define HOME_SIDE                                                                                            \
    "{'player': 0, 'x': 300, 'y': 300, 'count': 20, 'columns': 5, 'spacing': 230},"                          \
    "{'player': 0, 'type': 'odd', 'x': 1800, 'y': 300, 'count': 6, 'columns': 3, 'spacing': 300},"           \
    "{'player': 0, 'type': 'artillery', 'x': 3000, 'y': 300, 'count': 4, 'columns': 2},"                     \
    "{'player': 0, 'type': 'builder', 'x': 4000, 'y': 300, 'count': 4, 'columns': 2},"                       \
    "{'player': 0, 'type': 'factory', 'x': 7296, 'y': 1152},"                                                \
    "{'player': 1, 'type': 'heavy', 'x': 300, 'y': 11500, 'count': 4, 'columns': 4},"                        \
    "{'player': 1, 'type': 'scout', 'x': 2000, 'y': 11500, 'count': 8, 'columns': 8},"                       \
    "{'player': 1, 'type': 'tower', 'x': 6144, 'y': 11776}"

// All stand to the left of a wall with no gap, among shorter walls and pools.
static void open_random_match(myr_rng *rng, const char *units) {
    char odd[200];
    uint32_t speed = 100 + myr_rng_below(rng, 1200), braking = 30 + myr_rng_below(rng, 900);
    uint32_t range = 200 + myr_rng_below(rng, 1800), radius = 40 + myr_rng_below(rng, 100);
    snprintf(odd, sizeof odd,
             "'odd': {'like': 'tank', 'speed': %u, 'braking': %u, 'range': %u, 'radius': %u}", speed, braking,
             range, radius);
    arena_define(odd);
    field_clear(2 * SIDE, SIDE);
    for (int wall = 0; wall < 24; wall++) {
        uint32_t x = myr_rng_below(rng, WALL), y = 8 + myr_rng_below(rng, 27), length = myr_rng_below(rng, 8);
        field_fill(x, y, x + (wall % 2 ? length : 0), y + (wall % 2 ? 0 : length), wall % 3 ? '@' : 'W');
    }
    field_fill(WALL, 0, WALL, SIDE - 1, '@');
    field_open_with("'fog': true, 'resources': 3000, 'unit_cap': 90,", units, "");
}

static myr_point random_point(myr_rng *rng) {
    myr_fixed x = (myr_fixed)myr_rng_below(rng, SIDE * MYR_TILE);
    return (myr_point){x, (myr_fixed)myr_rng_below(rng, SIDE * MYR_TILE)};
}

// Ids are drawn from those of the first units, whether they live or not.
static myr_order random_order(myr_rng *rng, bool may_be_endless) {
    static const uint8_t verbs[] = {MYR_MOVE,         MYR_ATTACK_MOVE, MYR_ATTACK,    MYR_BUILD,
                                    MYR_BUILD,        MYR_PRODUCE,     MYR_SET_RALLY, MYR_STOP,
                                    MYR_FIRE_AT_WILL, MYR_PATROL,      MYR_GUARD,     MYR_HOLD_FIRE};
    myr_order order = {.selector = MYR_BY_BOX, .point = random_point(rng)};
    order.verb = verbs[myr_rng_below(rng, MYR_COUNT_OF(verbs) - (may_be_endless ? 0 : 3))];
    order.player = !myr_rng_below(rng, 4);
    order.box = myr_box_around(random_point(rng), 6000 * MYR_PX);
    order.target = 1U << MYR_SLOT_BITS | myr_rng_below(rng, 48);
    order.queue = myr_rng_below(rng, 2);
    order.kind = arena_kind(order.verb == MYR_PRODUCE ? "heavy"
                            : myr_rng_below(rng, 2)   ? "factory"
                                                      : "tower");
    // Sites on either side of the wall, and right against it.
    if (order.verb == MYR_BUILD && myr_rng_below(rng, 2))
        order.point.x = (WALL - 2 + (myr_fixed)myr_rng_below(rng, 5)) * MYR_TILE + MYR_TILE / 2;
    return order;
}

static void play_random_orders(myr_rng *rng, bool may_be_endless, void (*after_each)(void)) {
    for (int i = 0; i < ORDERS; i++) {
        arena_order(random_order(rng, may_be_endless));
        arena_run(myr_rng_below(rng, MOST_PAUSE_TICKS));
        if (after_each) after_each();
    }
}

static void expect_nobody_beyond_the_wall(void) {
    cr_assert_eq(count_beyond_x("", WALL * MYR_TILE_PX), 0, "in tick %u", arena.frame->tick);
}

Test(properties, nothing_crosses_a_wall) {
    uint64_t built = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        myr_rng rng = {seed};
        open_random_match(&rng, HOME_SIDE);
        for (int round = 0; round < 3; round++) play_random_orders(&rng, true, expect_nobody_beyond_the_wall);
        built += myr_sim_totals(arena.sim).built;
    }
    cr_assert_gt(built, SEEDS);
}

// An order may last while its unit waits for something that the player can supply.
static bool waits_with_reason(uint32_t row) {
    const myr_unit_order *order = &myr_nav_of(arena.sim, row)->order;
    const myr_player *owner = &arena.frame->players[myr_owner_of(arena.sim, row)];
    return order->verb == MYR_BUILD &&
           (owner->resources < 25 * (int64_t)MYR_RESOURCE || owner->units >= owner->unit_cap);
}

static uint32_t first_with_open_order(void) {
    for (uint32_t row = 0; row < arena.frame->units.count; row++)
        if (arena.frame->units.flags[row] & MYR_BUSY && !waits_with_reason(row)) return row;
    return MYR_NO_ROW;
}

Test(properties, every_order_ends) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        myr_rng rng = {seed};
        open_random_match(&rng, HOME_SIDE);
        play_random_orders(&rng, false, NULL);
        for (uint32_t row; (row = first_with_open_order()) != MYR_NO_ROW; arena_run(300))
            cr_assert_lt(arena.frame->tick, 40000, "seed %u: a %s at %.0f, %.0f is still on %s",
                         (unsigned)seed, myr_kind_of(arena.sim, row)->name, place_of_row(row).x,
                         place_of_row(row).y, myr_verb_name(myr_nav_of(arena.sim, row)->order.verb));
    }
}

static uint64_t home_side_after_orders(uint64_t seed, const char *units) {
    myr_rng rng = {seed};
    open_random_match(&rng, units);
    for (int i = 0; i < ORDERS; i++) {
        myr_order order = random_order(&rng, true);
        if (order.verb == MYR_MOVE) order.point.x *= 2;
        // A newcomer's id, and so its luck, would depend on how many units there are.
        if (order.verb != MYR_BUILD && order.verb != MYR_PRODUCE) arena_order(order);
        arena_run(myr_rng_below(&rng, MOST_PAUSE_TICKS));
    }
    const myr_units *all = &arena.frame->units;
    uint64_t sum = 0;
    for (uint32_t row = 0; row < all->count; row++)
        if (all->x[row] < WALL * MYR_TILE)
            sum += myr_mix((uint64_t)all->x[row] << 32 | (uint32_t)all->y[row]) + (uint32_t)all->health[row];
    return sum;
}

Test(properties, what_a_team_cannot_see_does_not_change_what_it_does) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        cr_assert_eq(home_side_after_orders(seed, HOME_SIDE),
                     home_side_after_orders(
                         seed, HOME_SIDE ",{'player': 2, 'type': 'factory', 'x': 13000, 'y': 1000, 'count': "
                                         "60, 'columns': 6, 'spacing': 1024},"
                                         "{'player': 2, 'x': 22000, 'y': 1000, 'count': 20, 'columns': 4}"),
                     "seed %u", (unsigned)seed);
}

Test(properties, a_save_at_any_tick_changes_nothing) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        uint64_t hashes[2];
        for (int saves = 0; saves < 2; saves++) {
            myr_rng rng = {seed};
            open_random_match(&rng, HOME_SIDE);
            for (int round = 0; round < 2; round++)
                play_random_orders(&rng, true, saves ? arena_reload : NULL);
            hashes[saves] = myr_sim_hash(arena.sim);
        }
        cr_assert_eq(hashes[0], hashes[1], "seed %u", (unsigned)seed);
    }
}
