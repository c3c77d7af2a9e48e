// Orders on their way from the network thread to the simulation. Each player has a queue and a rate limit
// of their own, so a flood delays only its sender, and costs a tick a bounded amount of work.
#pragma once

#include "server/match/build_refusals.h"
#include "shared/base/limits.h"
#include "shared/orders/order.h"
#include "shared/world/frame.h"

typedef struct myr_input_queue myr_input_queue;

typedef enum { MYR_ORDER_QUEUED, MYR_ORDER_INVALID, MYR_ORDER_QUEUE_FULL } myr_input_status;

// One tick's orders, good until the next are taken.
typedef struct {
    const myr_order *orders;
    uint32_t count;
    uint32_t *units_touched; // for the simulation to fill
} myr_order_batch;

myr_input_queue *myr_input_queue_create(void);
void myr_input_queue_destroy(myr_input_queue *input_queue);

// For the network thread. A player's order comes as myr_order_write codes it.
myr_input_status myr_input_queue_add(myr_input_queue *input_queue, uint32_t player, const uint8_t *bytes,
                                     size_t size);
void myr_input_queue_set_bot(myr_input_queue *input_queue, uint32_t player, myr_bot_level level);
// Why an order that was queued is not carried out after all. False if there is no more.
bool myr_input_queue_next_refusal(myr_input_queue *input_queue, myr_refusal *refusal);

// Before the threads start: queues what myr_input_queue_copy_new gave in an earlier run, and puts the
// changes of bots into `bots` too. False if not all of it made sense.
bool myr_input_queue_restore(myr_input_queue *input_queue, myr_reader orders, uint8_t bots[MYR_MAX_PLAYERS]);

// For the simulation thread, between ticks: replaces `orders` with those that wait, as myr_order_write codes
// them, but for any that it has already given since the last tick.
void myr_input_queue_copy_new(myr_input_queue *input_queue, myr_writer *orders);
// The same thread: the bytes that wait. While no tick runs, it rises with each order.
size_t myr_input_queue_waiting_bytes(myr_input_queue *input_queue);
// Lets each player's first waiting orders act on a preview, and leaves them in the queue.
void myr_input_queue_preview(myr_input_queue *input_queue, myr_preview *preview);
// Whether the next tick would take a player out of the match.
bool myr_input_queue_has_resignation(myr_input_queue *input_queue, const myr_frame *frame);
// For the simulation thread, once a tick. It first charges the last batch by the units that it touched.
myr_order_batch myr_input_queue_take(myr_input_queue *input_queue, const myr_frame *frame);
// For the simulation, with the queue as its context.
myr_build_observer myr_input_queue_note_build_ending;
myr_refusal_observer myr_input_queue_note_refusal;
