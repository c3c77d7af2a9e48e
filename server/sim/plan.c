#include "server/sim/plan.h"

#include "shared/base/limits.h"
#include "shared/base/memory.h"

enum { LEGS_PER_SLOT = 16, SPARE_LEGS = 1 << 20 };

void myr_plans_init(myr_plans *plans, uint32_t slot_count) {
    *plans = (myr_plans){.queued_capacity = slot_count * LEGS_PER_SLOT + SPARE_LEGS};
    plans->of_slot = MYR_RESERVE(myr_plan, slot_count);
    plans->queue_of_slot = MYR_RESERVE(uint32_t, slot_count);
    plans->last_attack = MYR_RESERVE(_Atomic uint64_t, slot_count);
    plans->queued = MYR_RESERVE(myr_queued_leg, (size_t)plans->queued_capacity + 1);
}

void myr_plans_free(myr_plans *plans) {
    myr_release(plans->of_slot);
    myr_release(plans->queue_of_slot);
    myr_release((void *)plans->last_attack);
    myr_release(plans->queued);
}

uint32_t myr_plans_room(const myr_plans *plans) {
    return plans->queued_capacity - plans->queued_count;
}

// The link that ends a queue, and the queue's length.
static uint32_t *queue_end(myr_plans *plans, uint32_t slot, uint32_t *length) {
    uint32_t *link = &plans->queue_of_slot[slot];
    for (*length = 0; *link; ++*length) link = &plans->queued[*link].next;
    return link;
}

bool myr_plan_append(myr_plans *plans, uint32_t slot, myr_leg leg) {
    uint32_t length = 0, *link = queue_end(plans, slot, &length);
    if (length == MYR_MAX_QUEUED_ORDERS) return false;
    MYR_ASSERT(myr_plans_room(plans));
    uint32_t entry = plans->first_free;
    if (entry)
        plans->first_free = plans->queued[entry].next;
    else
        entry = ++plans->queued_ever;
    plans->queued_count++;
    plans->queued[entry] = (myr_queued_leg){.leg = leg};
    *link = entry;
    return true;
}

myr_leg *myr_plan_last_leg(myr_plans *plans, uint32_t slot) {
    myr_leg *leg = &plans->of_slot[slot].leg;
    for (uint32_t entry = plans->queue_of_slot[slot]; entry; entry = plans->queued[entry].next)
        leg = &plans->queued[entry].leg;
    return leg;
}

static uint32_t unlink_first(myr_plans *plans, uint32_t slot) {
    uint32_t entry = plans->queue_of_slot[slot];
    plans->queue_of_slot[slot] = plans->queued[entry].next;
    return entry;
}

// Workers only ever push onto the free list, so an exchange is enough.
static void release(myr_plans *plans, uint32_t entry) {
    plans->queued[entry].next = atomic_exchange(&plans->first_free, entry);
    plans->queued_count--;
}

void myr_plan_drop_queue(myr_plans *plans, uint32_t slot) {
    while (plans->queue_of_slot[slot]) release(plans, unlink_first(plans, slot));
}

bool myr_plan_advance(myr_plans *plans, uint32_t slot) {
    if (!plans->queue_of_slot[slot]) return false;
    uint32_t entry = unlink_first(plans, slot), length = 0;
    myr_leg done = plans->of_slot[slot].leg;
    plans->of_slot[slot].leg = plans->queued[entry].leg;
    if (done.verb == MYR_PATROL && plans->queued[entry].leg.verb == MYR_PATROL) {
        plans->queued[entry] = (myr_queued_leg){.leg = done};
        *queue_end(plans, slot, &length) = entry;
    } else {
        release(plans, entry);
    }
    return true;
}
