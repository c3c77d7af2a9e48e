// Orders on their way from the network thread to the simulation. Each player has a queue and an allowance
// of their own, so a flood delays only its sender, and costs a tick a bounded amount of work.
#pragma once

#include "shared/base/limits.h"
#include "shared/orders/order.h"
#include "shared/world/frame.h"

typedef struct myr_intake myr_intake;

typedef enum { MYR_ORDER_QUEUED, MYR_ORDER_INVALID, MYR_ORDER_QUEUE_FULL } myr_intake_verdict;

// One tick's orders, good until the next are taken.
typedef struct {
    const myr_order *orders;
    uint32_t count;
    uint32_t *units_touched; // for the simulation to fill
} myr_order_batch;

myr_intake *myr_intake_create(void);
void myr_intake_destroy(myr_intake *intake);

// For the network thread. A player's order comes as myr_order_write codes it.
myr_intake_verdict myr_intake_add(myr_intake *intake, uint32_t player, const uint8_t *bytes, size_t size);
void myr_intake_set_bot(myr_intake *intake, uint32_t player, myr_bot_level level);

// For the simulation thread, once a tick. It first charges the last batch by the units that it touched.
myr_order_batch myr_intake_take(myr_intake *intake, const myr_frame *frame);
