#include <criterion/criterion.h>

#include "server/match/input_queue.h"

static myr_input_queue *input_queue;
static myr_frame frame;

static void create(void) {
    input_queue = myr_input_queue_create();
}

static void destroy(void) {
    myr_input_queue_destroy(input_queue);
}

TestSuite(input_queue, .init = create, .fini = destroy);

static myr_input_status add(uint32_t player, myr_order order) {
    uint8_t bytes[MYR_MAX_MESSAGE_BYTES];
    myr_writer writer = myr_writer_over(bytes, sizeof bytes);
    myr_order_write(&order, &writer);
    return myr_input_queue_add(input_queue, player, bytes, writer.size);
}

Test(input_queue, orders_come_once_in_order_and_as_their_senders_own) {
    enum { COUNT = 3 * MYR_MAX_ORDERS_PER_TICK + 1 };
    for (myr_id id = 0; id < COUNT; id++)
        cr_assert_eq(add(2, (myr_order){.player = 5, .id_count = 1, .ids = &id}), MYR_ORDER_QUEUED);
    myr_id next = 0;
    for (int tick = 0; tick < 5; tick++) {
        myr_order_batch batch = myr_input_queue_take(input_queue, &frame);
        cr_assert_leq(batch.count, MYR_MAX_ORDERS_PER_TICK);
        for (uint32_t i = 0; i < batch.count; i++)
            cr_assert(batch.orders[i].player == 2 && batch.orders[i].ids[0] == next++);
    }
    cr_assert_eq(next, COUNT);
}

Test(input_queue, a_resignation_goes_first_and_ends_a_pause_for_a_tick_only_once) {
    frame.player_count = 2;
    for (int i = 0; i < 2 * MYR_MAX_ORDERS_PER_TICK; i++) add(1, (myr_order){.verb = MYR_STOP});
    cr_assert_not(myr_input_queue_has_resignation(input_queue, &frame));
    add(1, (myr_order){.verb = MYR_RESIGN});
    cr_assert(myr_input_queue_has_resignation(input_queue, &frame));
    myr_order_batch batch = myr_input_queue_take(input_queue, &frame);
    cr_assert(batch.count == 1 && batch.orders[0].verb == MYR_RESIGN && batch.orders[0].player == 1);
    frame.players[1].defeated = true;
    add(1, (myr_order){.verb = MYR_RESIGN});
    cr_assert_not(myr_input_queue_has_resignation(input_queue, &frame));
}

Test(input_queue, only_the_server_hands_a_seat_to_a_bot) {
    cr_assert_eq(add(0, (myr_order){.verb = MYR_SET_BOT, .number = MYR_HARD_BOT}), MYR_ORDER_INVALID);
    cr_assert_eq(myr_input_queue_add(input_queue, 0, (const uint8_t *)"\xff\xff", 2), MYR_ORDER_INVALID);
    myr_input_queue_set_bot(input_queue, 3, MYR_EASY_BOT);
    myr_order_batch batch = myr_input_queue_take(input_queue, &frame);
    cr_assert(batch.count == 1 && batch.orders[0].verb == MYR_SET_BOT && batch.orders[0].player == 3);
    cr_assert_eq(myr_input_queue_take(input_queue, &frame).count, 0);
}

Test(input_queue, a_flood_is_charged_by_the_units_it_touches_and_delays_nobody_else) {
    enum { ARMY = 50000, SECONDS = 10 };
    frame.units.count = 2 * ARMY;
    frame.players[0].units = frame.players[1].units = ARMY;
    while (add(0, (myr_order){.selector = MYR_BY_ALL}) == MYR_ORDER_QUEUED) continue;
    uint32_t touched = 0;
    for (int tick = 0; tick < SECONDS * MYR_TICK_HZ; tick++) {
        bool other_orders = tick % 15 == 0;
        if (other_orders) add(1, (myr_order){.selector = MYR_BY_ALL});
        myr_order_batch batch = myr_input_queue_take(input_queue, &frame);
        uint32_t of_player[2] = {0};
        for (uint32_t i = 0; i < batch.count; i++) {
            batch.units_touched[i] = ARMY;
            of_player[batch.orders[i].player]++;
        }
        cr_assert(of_player[0] <= 1 && of_player[1] == other_orders);
        touched += of_player[0] * ARMY;
    }
    cr_assert_leq(touched, (SECONDS + 2) * MYR_MAX_ORDERED_UNITS_PER_SECOND + ARMY);
    cr_assert_geq(touched, SECONDS * MYR_MAX_ORDERED_UNITS_PER_SECOND);
}

Test(input_queue, selecting_one_unit_is_charged_for_clearing_the_old_selection) {
    myr_id id = 1;
    frame.units.count = 1000000;
    for (int i = 0; i < MYR_MAX_ORDERS_PER_TICK; i++)
        add(0, (myr_order){.verb = MYR_SELECT, .id_count = 1, .ids = &id});
    cr_assert_eq(myr_input_queue_take(input_queue, &frame).count, 3);
}

Test(input_queue, a_vast_selection_and_its_order_take_effect_in_one_tick) {
    frame.units.count = 100000;
    frame.players[0].units = 50000;
    add(0, (myr_order){.verb = MYR_SELECT, .selector = MYR_BY_BOX});
    add(0, (myr_order){.verb = MYR_MOVE, .selector = MYR_BY_SELECTION});
    cr_assert_eq(myr_input_queue_take(input_queue, &frame).count, 2);
}

Test(input_queue, full_queues_of_the_largest_orders_from_every_player_fit) {
    static const myr_id ids[MYR_MAX_ORDER_IDS];
    uint32_t queued = 0;
    for (uint32_t player = 0; player < MYR_MAX_PLAYERS; player++)
        while (add(player, (myr_order){.id_count = MYR_MAX_ORDER_IDS, .ids = ids}) == MYR_ORDER_QUEUED)
            queued++;
    cr_assert_leq(queued / MYR_MAX_PLAYERS * sizeof ids, MYR_MAX_WAITING_ORDER_BYTES);
    uint32_t taken = 0;
    for (int tick = 0; tick < 4; tick++) taken += myr_input_queue_take(input_queue, &frame).count;
    cr_assert_eq(taken, queued);
}
