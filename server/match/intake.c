#include "server/match/intake.h"

#include <pthread.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/net/mailbox.h"

enum {
    UNITS_PER_TICK = MYR_MAX_ORDERED_UNITS_PER_SECOND / MYR_TICK_HZ,
    MOST_DEBT = 2 * MYR_MAX_ORDERED_UNITS_PER_SECOND,
    // A player's orders stop for the tick once they could have touched this many.
    BURST_UNITS = 4 * UNITS_PER_TICK,
    // So many units can be looked at, or marked, for the work of giving one an order.
    LOOKS_PER_TOUCH = 128,
    MARKS_PER_TOUCH = 16,
    BATCH_CAPACITY = MYR_MAX_PLAYERS * (MYR_MAX_ORDERS_PER_TICK + 1),
    ID_CAPACITY = MYR_MAX_PLAYERS * (BURST_UNITS + MYR_MAX_ORDER_IDS),
};

typedef struct {
    myr_mailbox waiting;
    bool changes_bot;
    uint8_t bot;
    uint64_t debt; // in units touched; the simulation thread's alone
} lane;

struct myr_intake {
    pthread_mutex_t lock;
    lane lanes[MYR_MAX_PLAYERS];
    myr_id checked_ids[MYR_MAX_ORDER_IDS]; // the network thread's scratch

    myr_order orders[BATCH_CAPACITY];
    uint32_t units_touched[BATCH_CAPACITY];
    uint32_t count, id_count;
    myr_id *ids;
};

myr_intake *myr_intake_create(void) {
    myr_intake *intake = MYR_NEW(myr_intake);
    pthread_mutex_init(&intake->lock, NULL);
    intake->ids = MYR_RESERVE(myr_id, ID_CAPACITY);
    return intake;
}

void myr_intake_destroy(myr_intake *intake) {
    if (!intake) return;
    for (int player = 0; player < MYR_MAX_PLAYERS; player++) myr_mailbox_free(&intake->lanes[player].waiting);
    myr_release(intake->ids);
    pthread_mutex_destroy(&intake->lock);
    free(intake);
}

myr_intake_verdict myr_intake_add(myr_intake *intake, uint32_t player, const uint8_t *bytes, size_t size) {
    myr_order order;
    myr_reader reader = myr_reader_over(bytes, size);
    if (!myr_order_read(&order, intake->checked_ids, &reader) || myr_reader_left(&reader) ||
        order.verb == MYR_SET_BOT)
        return MYR_ORDER_INVALID;
    myr_mailbox *waiting = &intake->lanes[player].waiting;
    pthread_mutex_lock(&intake->lock);
    bool fits = myr_mailbox_size(waiting) + size <= MYR_MAX_WAITING_ORDER_BYTES;
    if (fits) myr_mailbox_put(waiting, bytes, size);
    pthread_mutex_unlock(&intake->lock);
    return fits ? MYR_ORDER_QUEUED : MYR_ORDER_QUEUE_FULL;
}

void myr_intake_set_bot(myr_intake *intake, uint32_t player, myr_bot_level level) {
    pthread_mutex_lock(&intake->lock);
    intake->lanes[player].changes_bot = true;
    intake->lanes[player].bot = (uint8_t)level;
    pthread_mutex_unlock(&intake->lock);
}

static bool only_marks(const myr_order *order) {
    return order->verb == MYR_SELECT || order->verb == MYR_DESELECT || order->verb == MYR_SET_GROUP;
}

static uint32_t cost_of_touching(const myr_order *order, uint32_t units) {
    return only_marks(order) ? units / MARKS_PER_TOUCH : units;
}

// Choosing other than by id may look at every unit, and so does clearing an old selection or group.
static uint32_t cost_of_looking(const myr_order *order, const myr_frame *frame) {
    uint32_t passes = (order->selector != MYR_BY_IDS) + only_marks(order);
    return order->id_count + passes * frame->units.count / LOOKS_PER_TOUCH;
}

static void charge_last_batch(myr_intake *intake) {
    for (uint32_t i = 0; i < intake->count; i++)
        intake->lanes[intake->orders[i].player].debt +=
            cost_of_touching(&intake->orders[i], intake->units_touched[i]);
    for (lane *own = intake->lanes; own < intake->lanes + MYR_MAX_PLAYERS; own++)
        own->debt -= MYR_MIN(own->debt, (uint64_t)UNITS_PER_TICK);
}

static void take_orders(myr_intake *intake, uint8_t player, const myr_frame *frame) {
    lane *own = &intake->lanes[player];
    uint64_t could_touch = 0;
    myr_reader reader;
    for (int taken = 0; taken < MYR_MAX_ORDERS_PER_TICK && could_touch < BURST_UNITS &&
                        own->debt < MOST_DEBT && myr_mailbox_take(&own->waiting, &reader);
         taken++) {
        myr_order *order = &intake->orders[intake->count++];
        MYR_ASSERT(myr_order_read(order, intake->ids + intake->id_count, &reader));
        order->player = player;
        intake->id_count += order->id_count;

        uint32_t looking = cost_of_looking(order, frame);
        own->debt += looking;
        could_touch += looking;
        if (order->selector != MYR_BY_IDS)
            could_touch += cost_of_touching(order, frame->players[player].units);
    }
}

myr_order_batch myr_intake_take(myr_intake *intake, const myr_frame *frame) {
    charge_last_batch(intake);
    intake->count = intake->id_count = 0;
    pthread_mutex_lock(&intake->lock);
    for (uint8_t player = 0; player < MYR_MAX_PLAYERS; player++) {
        lane *own = &intake->lanes[player];
        if (own->changes_bot)
            intake->orders[intake->count++] =
                (myr_order){.player = player, .verb = MYR_SET_BOT, .number = own->bot};
        own->changes_bot = false;
        take_orders(intake, player, frame);
    }
    pthread_mutex_unlock(&intake->lock);
    return (myr_order_batch){intake->orders, intake->count, intake->units_touched};
}
