// Finds a block's events by the slot of the unit that they name.
#pragma once

#include "shared/world/prefetch.h"
#include "shared/world/units.h"

#define MYR_END_OF_CHAIN UINT32_MAX

typedef struct {
    uint64_t *is_named; // a bit for each slot: most have no event, and these fit the cache
    uint32_t *first_of_slot, *next;
    uint32_t next_room, slots_used;
    const char *events;
    size_t stride;
} myr_slot_index;

void myr_slot_index_init(myr_slot_index *index);
void myr_slot_index_free(myr_slot_index *index);
// Replaces the events. They are `stride` bytes long, with the id at `id_offset`.
void myr_slot_index_fill(myr_slot_index *index, const void *events, size_t stride, size_t id_offset,
                         uint32_t count);

static inline uint32_t myr_slot_is_named(const myr_slot_index *index, uint32_t slot) {
    return index->is_named[slot / 64] >> slot % 64 & 1;
}

static inline uint32_t myr_first_event_of_slot(const myr_slot_index *index, myr_id id) {
    return myr_slot_is_named(index, myr_id_slot(id)) ? index->first_of_slot[myr_id_slot(id)]
                                                     : MYR_END_OF_CHAIN;
}

// In their own order. They may name earlier or later units of the slot.
#define MYR_FOR_EVENTS_OF_SLOT(event, index, id)                                                             \
    for (uint32_t(event) = myr_first_event_of_slot(index, id); (event) != MYR_END_OF_CHAIN;                  \
         (event) = (index)->next[event])

// Fetches the slot of an id that a loop will come to, and the first event of a nearer one. A slot without
// events fetches the first entries instead, which needs no branch.
static inline void myr_slot_index_prefetch(const myr_slot_index *index, myr_id near, myr_id far) {
    if (!index->slots_used) return;
    myr_prefetch_soon(&index->first_of_slot[myr_id_slot(far) & -myr_slot_is_named(index, myr_id_slot(far))]);
    uint32_t named = -myr_slot_is_named(index, myr_id_slot(near));
    uint32_t event = index->first_of_slot[myr_id_slot(near) & named] & named;
    myr_prefetch_soon(index->events + event * index->stride);
    myr_prefetch_soon(index->events + (event + 1) * index->stride - 1);
    myr_prefetch_soon(&index->next[event]);
}
