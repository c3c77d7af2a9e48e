#include "server/match/input_queue.h"

#include <pthread.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/queue.h"
#include "shared/net/message_buffer.h"

enum {
    UNITS_PER_TICK = MYR_MAX_ORDERED_UNITS_PER_SECOND / MYR_TICK_HZ,
    MOST_DEBT = 2 * MYR_MAX_ORDERED_UNITS_PER_SECOND,
    // A player's orders stop for the tick once they could have touched this many.
    BURST_UNITS = 4 * UNITS_PER_TICK,
    // Scanning or selecting this many units costs as much as giving one unit an order.
    SCANNED_PER_ORDERED = 128,
    SELECTED_PER_ORDERED = 16,
    REFUSALS_QUEUED = MYR_MAX_PLAYERS * MYR_MAX_ORDERS_PER_TICK,
    BATCH_CAPACITY = MYR_MAX_PLAYERS * (MYR_MAX_ORDERS_PER_TICK + 1),
    ID_CAPACITY = MYR_MAX_PLAYERS * (BURST_UNITS + MYR_MAX_ORDER_IDS),
};

typedef struct {
    myr_message_buffer waiting;
    size_t copied_bytes; // of `waiting`, by myr_input_queue_copy_new
    bool changes_bot, is_bot_copied, resigns;
    uint8_t bot;
    uint64_t debt; // in units touched; the simulation thread's alone
} player_input;

struct myr_input_queue {
    pthread_mutex_t lock;
    player_input players[MYR_MAX_PLAYERS];
    myr_queue *refusals;
    myr_id checked_ids[MYR_MAX_ORDER_IDS]; // the network thread's scratch

    myr_order orders[BATCH_CAPACITY];
    uint32_t units_touched[BATCH_CAPACITY];
    uint32_t count, id_count;
    myr_id *ids;
};

myr_input_queue *myr_input_queue_create(void) {
    myr_input_queue *queue = MYR_NEW(myr_input_queue);
    pthread_mutex_init(&queue->lock, NULL);
    queue->refusals = myr_queue_create(REFUSALS_QUEUED, sizeof(myr_refusal));
    queue->ids = MYR_RESERVE(myr_id, ID_CAPACITY);
    return queue;
}

void myr_input_queue_destroy(myr_input_queue *queue) {
    if (!queue) return;
    for (int player = 0; player < MYR_MAX_PLAYERS; player++)
        myr_message_buffer_free(&queue->players[player].waiting);
    myr_release(queue->ids);
    myr_queue_destroy(queue->refusals);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

myr_input_status myr_input_queue_add(myr_input_queue *queue, uint32_t player, const uint8_t *bytes,
                                     size_t size) {
    myr_order order;
    myr_reader reader = myr_reader_over(bytes, size);
    if (!myr_order_read(&order, queue->checked_ids, &reader) || myr_reader_left(&reader) ||
        !(myr_verb_info_of(order.verb)->sources & MYR_FROM_PLAYER))
        return MYR_ORDER_INVALID;
    myr_message_buffer *waiting = &queue->players[player].waiting;
    pthread_mutex_lock(&queue->lock);
    bool fits = myr_message_buffer_size(waiting) + size <= MYR_MAX_WAITING_ORDER_BYTES;
    if (fits) myr_message_buffer_put(waiting, bytes, size);
    queue->players[player].resigns |= fits && order.verb == MYR_RESIGN;
    pthread_mutex_unlock(&queue->lock);
    return fits ? MYR_ORDER_QUEUED : MYR_ORDER_QUEUE_FULL;
}

void myr_input_queue_set_bot(myr_input_queue *queue, uint32_t player, myr_bot_level level) {
    pthread_mutex_lock(&queue->lock);
    queue->players[player].changes_bot = true;
    queue->players[player].is_bot_copied = false;
    queue->players[player].bot = (uint8_t)level;
    pthread_mutex_unlock(&queue->lock);
}

bool myr_input_queue_next_refusal(myr_input_queue *queue, myr_refusal *refusal) {
    return myr_queue_pop(queue->refusals, refusal);
}

void myr_input_queue_note_build_ending(void *context, const myr_frame *frame, myr_placement wanted,
                                       myr_build_ending why) {
    myr_input_queue *queue = context;
    myr_refusal refusal;
    if (!frame->players[wanted.player].bot && myr_build_has_failed(frame, wanted, why, &refusal))
        myr_queue_push(queue->refusals, &refusal);
}

void myr_input_queue_note_refusal(void *context, const myr_frame *frame, const myr_order *order,
                                  myr_order_refusal why) {
    myr_input_queue *queue = context;
    myr_refusal refusal = myr_refusal_of_order(frame, order, why);
    if (!frame->players[order->player].bot) myr_queue_push(queue->refusals, &refusal);
}

static myr_order bot_order(const myr_input_queue *queue, uint8_t player) {
    return (myr_order){.player = player, .verb = MYR_SET_BOT, .number = queue->players[player].bot};
}

bool myr_input_queue_restore(myr_input_queue *queue, myr_reader orders, uint8_t bots[MYR_MAX_PLAYERS]) {
    while (myr_reader_left(&orders)) {
        size_t from = orders.at;
        myr_order order;
        if (!myr_order_read(&order, queue->ids, &orders)) return false;
        if (order.verb == MYR_SET_BOT && order.number <= MYR_RUSH_BOT) {
            bots[order.player] = (uint8_t)order.number;
            myr_input_queue_set_bot(queue, order.player, (myr_bot_level)order.number);
        } else if (myr_input_queue_add(queue, order.player, orders.data + from, orders.at - from) !=
                   MYR_ORDER_QUEUED) {
            return false;
        }
    }
    return true;
}

static void read_queued(myr_order *order, myr_id *ids, myr_reader *reader, uint8_t player) {
    bool is_valid = myr_order_read(order, ids, reader);
    MYR_ASSERT(is_valid); // the same bytes were read when they were queued
    order->player = player;
}

static void copy_new_orders(myr_input_queue *queue, uint8_t player, myr_writer *orders) {
    player_input *own = &queue->players[player];
    myr_order order = bot_order(queue, player);
    if (own->changes_bot && !own->is_bot_copied) myr_order_write(&order, orders);
    own->is_bot_copied = true;
    myr_message_buffer rest = own->waiting; // taking from this copy leaves the queue as it is
    rest.taken += own->copied_bytes;
    for (myr_reader reader; myr_message_buffer_take(&rest, &reader);) {
        read_queued(&order, queue->ids, &reader, player);
        myr_order_write(&order, orders);
    }
    own->copied_bytes = myr_message_buffer_size(&own->waiting);
}

void myr_input_queue_copy_new(myr_input_queue *queue, myr_writer *orders) {
    orders->size = 0;
    pthread_mutex_lock(&queue->lock);
    for (uint8_t player = 0; player < MYR_MAX_PLAYERS; player++) copy_new_orders(queue, player, orders);
    pthread_mutex_unlock(&queue->lock);
}

size_t myr_input_queue_waiting_bytes(myr_input_queue *queue) {
    size_t bytes = 0;
    pthread_mutex_lock(&queue->lock);
    for (uint8_t player = 0; player < MYR_MAX_PLAYERS; player++)
        bytes += myr_message_buffer_size(&queue->players[player].waiting);
    pthread_mutex_unlock(&queue->lock);
    return bytes;
}

// The network thread must not wait while an order is applied. Only this thread takes from a queue, so the
// place in it holds from one order to the next.
static bool peek(myr_input_queue *queue, uint8_t player, size_t *seen_bytes, myr_order *order) {
    pthread_mutex_lock(&queue->lock);
    const myr_message_buffer *waiting = &queue->players[player].waiting;
    myr_message_buffer rest = *waiting;
    rest.taken += *seen_bytes;
    myr_reader reader;
    bool found = myr_message_buffer_take(&rest, &reader);
    if (found) read_queued(order, queue->ids, &reader, player);
    *seen_bytes = rest.taken - waiting->taken;
    pthread_mutex_unlock(&queue->lock);
    return found;
}

void myr_input_queue_preview(myr_input_queue *queue, myr_preview *preview) {
    for (uint8_t player = 0; player < MYR_MAX_PLAYERS; player++) {
        size_t seen_bytes = 0;
        myr_order order;
        for (int i = 0; i < MYR_MAX_PREVIEWED_ORDERS && peek(queue, player, &seen_bytes, &order); i++)
            myr_preview_order(preview, &order);
    }
}

static bool only_selects(const myr_order *order) {
    return myr_verb_info_of(order->verb)->selects;
}

static uint32_t cost_of_touching(const myr_order *order, uint32_t units) {
    return only_selects(order) ? units / SELECTED_PER_ORDERED : units;
}

// Choosing other than by id may look at every unit, and so does clearing an old selection or group.
static uint32_t cost_of_scanning(const myr_order *order, const myr_frame *frame) {
    uint32_t passes = (order->selector != MYR_BY_IDS) + only_selects(order);
    uint32_t buildings = order->verb == MYR_BUILD ? frame->building_count : 0;
    return order->id_count + (passes * frame->units.count + buildings) / SCANNED_PER_ORDERED;
}

// A refused order is left out whole, so its builders keep the orders that they have.
static bool is_refused(myr_input_queue *queue, const myr_order *order, const myr_frame *frame) {
    myr_refusal refusal;
    if (order->verb != MYR_BUILD || !myr_build_is_refused(frame, order, &refusal)) return false;
    myr_queue_push(queue->refusals, &refusal);
    return true;
}

static void charge_last_batch(myr_input_queue *queue) {
    for (uint32_t i = 0; i < queue->count; i++)
        queue->players[queue->orders[i].player].debt +=
            cost_of_touching(&queue->orders[i], queue->units_touched[i]);
    for (player_input *own = queue->players; own < queue->players + MYR_MAX_PLAYERS; own++)
        own->debt -= MYR_MIN(own->debt, (uint64_t)UNITS_PER_TICK);
}

static void take_orders(myr_input_queue *queue, uint8_t player, const myr_frame *frame) {
    player_input *own = &queue->players[player];
    uint64_t could_touch = 0;
    myr_reader reader;
    if (own->resigns) { // which goes before the player's other orders, and makes them pointless
        while (myr_message_buffer_take(&own->waiting, &reader)) continue;
        queue->orders[queue->count++] = (myr_order){.player = player, .verb = MYR_RESIGN};
        own->resigns = false;
    }
    for (int taken = 0; taken < MYR_MAX_ORDERS_PER_TICK && could_touch < BURST_UNITS &&
                        own->debt < MOST_DEBT && myr_message_buffer_take(&own->waiting, &reader);
         taken++) {
        myr_order *order = &queue->orders[queue->count++];
        read_queued(order, queue->ids + queue->id_count, &reader, player);
        queue->id_count += order->id_count;

        uint32_t scanning = cost_of_scanning(order, frame);
        own->debt += scanning;
        could_touch += scanning;
        if (is_refused(queue, order, frame))
            queue->count--;
        else if (order->selector != MYR_BY_IDS)
            could_touch += cost_of_touching(order, frame->players[player].units);
    }
}

bool myr_input_queue_has_resignation(myr_input_queue *queue, const myr_frame *frame) {
    bool found = false;
    pthread_mutex_lock(&queue->lock);
    for (uint32_t player = 0; player < frame->player_count; player++)
        found |= queue->players[player].resigns && !frame->players[player].defeated;
    pthread_mutex_unlock(&queue->lock);
    return found;
}

myr_order_batch myr_input_queue_take(myr_input_queue *queue, const myr_frame *frame) {
    charge_last_batch(queue);
    queue->count = queue->id_count = 0;
    pthread_mutex_lock(&queue->lock);
    for (uint8_t player = 0; player < MYR_MAX_PLAYERS; player++) {
        player_input *own = &queue->players[player];
        if (own->changes_bot) queue->orders[queue->count++] = bot_order(queue, player);
        own->changes_bot = false;
        own->copied_bytes = 0;
        take_orders(queue, player, frame);
    }
    pthread_mutex_unlock(&queue->lock);
    return (myr_order_batch){queue->orders, queue->count, queue->units_touched};
}
