#include "shared/base/limits.h"
#include "shared/base/random.h"
#include "shared/orders/order.h"

#include <criterion/criterion.h>

static uint32_t often_zero(myr_rng *rng, uint32_t bound) {
    return myr_rng_below(rng, 2) ? myr_rng_below(rng, bound) : 0;
}

static myr_point any_point(myr_rng *rng) {
    return (myr_point){(myr_fixed)often_zero(rng, UINT32_MAX), (myr_fixed)often_zero(rng, UINT32_MAX)};
}

Test(order, round_trips_and_refuses_every_cut) {
    static myr_id read_ids[MYR_MAX_ORDER_IDS];
    const myr_id ids[] = {1, UINT32_MAX, 77};
    myr_rng rng = {3};
    for (int round = 0; round < 300; round++) {
        myr_order order = {.player = (uint8_t)myr_rng_below(&rng, MYR_MAX_PLAYERS), .ids = ids}, read;
        order.verb = (uint8_t)myr_rng_below(&rng, MYR_VERB_COUNT);
        order.selector = (uint8_t)myr_rng_below(&rng, MYR_SELECTOR_COUNT);
        order.filter = (uint8_t)myr_rng_below(&rng, MYR_FILTER_COUNT);
        order.kind = (uint8_t)often_zero(&rng, MYR_MAX_KINDS);
        order.queue = round & 1;
        order.keep_pace = round & 2;
        order.in_line = round & 4;
        order.subject = often_zero(&rng, UINT32_MAX);
        order.number = often_zero(&rng, UINT32_MAX);
        order.target = often_zero(&rng, UINT32_MAX);
        order.point = any_point(&rng);
        if (order.in_line) order.line_end = any_point(&rng);
        order.box.high = any_point(&rng);
        order.id_count = myr_rng_below(&rng, 4);

        myr_writer writer = {0};
        myr_order_write(&order, &writer);
        myr_reader cut = myr_reader_over(writer.data, myr_rng_below(&rng, (uint32_t)writer.size));
        cr_assert_not(myr_order_read(&read, read_ids, &cut));
        myr_reader whole = myr_reader_over(writer.data, writer.size);
        cr_assert(myr_order_read(&read, read_ids, &whole) && !myr_reader_left(&whole));
        cr_assert_arr_eq(&read, &order, offsetof(myr_order, ids) - sizeof(uint32_t));
        cr_assert(read.id_count == order.id_count && !memcmp(read.ids, ids, order.id_count * sizeof *ids));
        myr_writer_free(&writer);
    }
}

Test(order, refuses_one_id_too_many) {
    static myr_id ids[MYR_MAX_ORDER_IDS + 1];
    myr_writer writer = {0};
    myr_order order = {.ids = ids, .id_count = MYR_MAX_ORDER_IDS + 1};
    myr_order_write(&order, &writer);
    myr_reader reader = myr_reader_over(writer.data, writer.size);
    cr_assert_not(myr_order_read(&order, ids, &reader));
    myr_writer_free(&writer);
}

Test(order, verbs_are_known_by_name) {
    for (int verb = 0; verb < MYR_VERB_COUNT; verb++)
        cr_assert_eq(myr_verb_from_name(myr_verb_name((myr_verb)verb)), verb);
    cr_assert_eq(myr_verb_from_name("Attack-Move"), MYR_ATTACK_MOVE);
    cr_assert_eq(myr_verb_from_name("fly"), -1);
}
