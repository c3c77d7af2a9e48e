#include "server/sim/world/ids.h"

#include "shared/base/memory.h"

// A freed slot rests behind this many others, so that late packets and orders about its last unit have
// passed.
static uint32_t resting_slots(uint32_t used) {
    return 256 + used / 32;
}

void myr_ids_init(myr_ids *ids, uint32_t most_alive) {
    *ids = (myr_ids){.slot_count = most_alive + resting_slots(most_alive)};
    MYR_ASSERT(ids->slot_count <= 1U << MYR_SLOT_BITS);
    ids->latest = MYR_RESERVE(myr_id, ids->slot_count);
    ids->free_slots = MYR_RESERVE(uint32_t, ids->slot_count);
}

void myr_ids_free(myr_ids *ids) {
    myr_release(ids->latest);
    myr_release(ids->free_slots);
}

myr_id myr_ids_take(myr_ids *ids) {
    uint32_t slot = ids->used;
    if (ids->used < ids->slot_count && ids->free_count <= resting_slots(ids->used)) {
        ids->used++;
    } else {
        MYR_ASSERT(ids->free_count);
        slot = myr_ids_free_slot(ids, 0);
        ids->first_free = (ids->first_free + 1) % ids->slot_count;
        ids->free_count--;
    }
    uint32_t generation = (ids->latest[slot] >> MYR_SLOT_BITS) % (UINT32_MAX >> MYR_SLOT_BITS) + 1;
    return ids->latest[slot] = generation << MYR_SLOT_BITS | slot;
}

void myr_ids_give_back(myr_ids *ids, myr_id id) {
    ids->free_slots[(ids->first_free + ids->free_count++) % ids->slot_count] = myr_id_slot(id);
}
