#include "server/sim/world/order_queues.h"

#include "shared/base/limits.h"
#include "shared/base/memory.h"

enum { ORDERS_PER_SLOT = 16, SPARE_ORDERS = 1 << 21 };

void myr_order_queues_init(myr_order_queues *queues, uint32_t slot_count) {
    *queues = (myr_order_queues){.queued_capacity = slot_count * ORDERS_PER_SLOT + SPARE_ORDERS};
    queues->of_slot = MYR_RESERVE(myr_nav_state, slot_count);
    queues->queue_of_slot = MYR_RESERVE(uint32_t, slot_count);
    queues->last_attack = MYR_RESERVE(_Atomic uint64_t, slot_count);
    queues->targets = MYR_RESERVE(myr_target_record, slot_count);
    queues->queued = MYR_RESERVE(myr_queued_order, (size_t)queues->queued_capacity + 1);
}

void myr_order_queues_free(myr_order_queues *queues) {
    myr_release(queues->of_slot);
    myr_release(queues->queue_of_slot);
    myr_release((void *)queues->last_attack);
    myr_release(queues->targets);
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

// One entry for each unit is kept back, for the way home of a patrol that replaces its orders.
uint32_t myr_player_queue_room(const myr_order_queues *queues, const myr_frame *frame, uint32_t player) {
    uint32_t share =
        frame->players[player].units * (ORDERS_PER_SLOT - 1) + SPARE_ORDERS / frame->player_count;
    uint32_t used = queues->queued_by_player[player];
    return MYR_MIN(share - MYR_MIN(share, used), myr_order_queues_room(queues));
}

uint32_t myr_queue_length(const myr_order_queues *queues, uint32_t slot) {
    uint32_t length = 0;
    for (uint32_t entry = queues->queue_of_slot[slot]; entry; entry = queues->queued[entry].next) length++;
    return length;
}

static void insert(myr_order_queues *queues, uint32_t *link, uint32_t player, myr_unit_order order) {
    MYR_ASSERT(myr_order_queues_room(queues));
    uint32_t entry = queues->first_free;
    if (entry)
        queues->first_free = queues->queued[entry].next;
    else
        entry = ++queues->queued_ever;
    queues->queued_count++;
    queues->queued_by_player[player]++;
    queues->queued[entry] = (myr_queued_order){order, *link};
    *link = entry;
}

bool myr_queue_append(myr_order_queues *queues, uint32_t slot, uint32_t player, myr_unit_order order) {
    uint32_t length = 0, *link = queue_end(queues, slot, &length);
    if (length == MYR_MAX_QUEUED_ORDERS) return false;
    insert(queues, link, player, order);
    return true;
}

// The link to the closing leg of the patrol that ends a queue, or NULL.
static uint32_t *closing_leg(myr_order_queues *queues, uint32_t slot) {
    uint32_t *found = NULL;
    for (uint32_t *link = &queues->queue_of_slot[slot]; *link; link = &queues->queued[*link].next) {
        const myr_unit_order *order = &queues->queued[*link].order;
        if (order->verb != MYR_PATROL)
            found = NULL;
        else if (order->leash.closes_circuit)
            found = link;
    }
    return found;
}

bool myr_queue_add(myr_order_queues *queues, uint32_t slot, uint32_t player, myr_unit_order order) {
    uint32_t *link = order.verb == MYR_PATROL ? closing_leg(queues, slot) : NULL;
    if (!link) return myr_queue_append(queues, slot, player, order);
    if (myr_queue_length(queues, slot) == MYR_MAX_QUEUED_ORDERS) return false;
    insert(queues, link, player, order);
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
static void release(myr_order_queues *queues, uint32_t entry, uint32_t player) {
    queues->queued[entry].next = atomic_exchange(&queues->first_free, entry);
    queues->queued_count--;
    queues->queued_by_player[player]--;
}

void myr_queue_clear(myr_order_queues *queues, uint32_t slot, uint32_t player) {
    while (queues->queue_of_slot[slot]) release(queues, unlink_first(queues, slot), player);
}

static bool only_patrols(const myr_order_queues *queues, uint32_t slot) {
    bool patrols = queues->of_slot[slot].order.verb == MYR_PATROL;
    for (uint32_t entry = queues->queue_of_slot[slot]; entry && patrols; entry = queues->queued[entry].next)
        patrols = queues->queued[entry].order.verb == MYR_PATROL;
    return patrols;
}

bool myr_queue_advance(myr_order_queues *queues, uint32_t slot, uint32_t player) {
    if (!queues->queue_of_slot[slot]) return false;
    bool goes_round = only_patrols(queues, slot);
    uint32_t entry = unlink_first(queues, slot), length = 0;
    myr_unit_order done = queues->of_slot[slot].order;
    queues->of_slot[slot].order = queues->queued[entry].order;
    if (goes_round) {
        done.leash.state = MYR_LEASH_UNSET;
        queues->queued[entry] = (myr_queued_order){.order = done};
        *queue_end(queues, slot, &length) = entry;
    } else {
        release(queues, entry, player);
    }
    return true;
}
