#include "server/sim/world/order_queues.h"

#include "shared/base/limits.h"
#include "shared/base/memory.h"

enum { ORDERS_PER_SLOT = 16, SPARE_ORDERS = 1 << 20 };

void myr_order_queues_init(myr_order_queues *queues, uint32_t slot_count) {
    *queues = (myr_order_queues){.queued_capacity = slot_count * ORDERS_PER_SLOT + SPARE_ORDERS};
    queues->of_slot = MYR_RESERVE(myr_nav_state, slot_count);
    queues->queue_of_slot = MYR_RESERVE(uint32_t, slot_count);
    queues->last_attack = MYR_RESERVE(_Atomic uint64_t, slot_count);
    queues->queued = MYR_RESERVE(myr_queued_order, (size_t)queues->queued_capacity + 1);
}

void myr_order_queues_free(myr_order_queues *queues) {
    myr_release(queues->of_slot);
    myr_release(queues->queue_of_slot);
    myr_release((void *)queues->last_attack);
    myr_release(queues->queued);
}

uint32_t myr_order_queues_room(const myr_order_queues *queues) {
    return queues->queued_capacity - queues->queued_count;
}

// The link that ends a queue, and the queue's length.
static uint32_t *queue_end(myr_order_queues *queues, uint32_t slot, uint32_t *length) {
    uint32_t *link = &queues->queue_of_slot[slot];
    for (*length = 0; *link; ++*length) link = &queues->queued[*link].next;
    return link;
}

bool myr_queue_append(myr_order_queues *queues, uint32_t slot, myr_unit_order order) {
    uint32_t length = 0, *link = queue_end(queues, slot, &length);
    if (length == MYR_MAX_QUEUED_ORDERS) return false;
    MYR_ASSERT(myr_order_queues_room(queues));
    uint32_t entry = queues->first_free;
    if (entry)
        queues->first_free = queues->queued[entry].next;
    else
        entry = ++queues->queued_ever;
    queues->queued_count++;
    queues->queued[entry] = (myr_queued_order){.order = order};
    *link = entry;
    return true;
}

myr_unit_order *myr_queue_last(myr_order_queues *queues, uint32_t slot) {
    myr_unit_order *order = &queues->of_slot[slot].order;
    for (uint32_t entry = queues->queue_of_slot[slot]; entry; entry = queues->queued[entry].next)
        order = &queues->queued[entry].order;
    return order;
}

static uint32_t unlink_first(myr_order_queues *queues, uint32_t slot) {
    uint32_t entry = queues->queue_of_slot[slot];
    queues->queue_of_slot[slot] = queues->queued[entry].next;
    return entry;
}

// Workers only ever push onto the free list, so an exchange is enough.
static void release(myr_order_queues *queues, uint32_t entry) {
    queues->queued[entry].next = atomic_exchange(&queues->first_free, entry);
    queues->queued_count--;
}

void myr_queue_clear(myr_order_queues *queues, uint32_t slot) {
    while (queues->queue_of_slot[slot]) release(queues, unlink_first(queues, slot));
}

bool myr_queue_advance(myr_order_queues *queues, uint32_t slot) {
    if (!queues->queue_of_slot[slot]) return false;
    uint32_t entry = unlink_first(queues, slot), length = 0;
    myr_unit_order done = queues->of_slot[slot].order;
    queues->of_slot[slot].order = queues->queued[entry].order;
    if (done.verb == MYR_PATROL && queues->queued[entry].order.verb == MYR_PATROL) {
        queues->queued[entry] = (myr_queued_order){.order = done};
        *queue_end(queues, slot, &length) = entry;
    } else {
        release(queues, entry);
    }
    return true;
}
