#include "shared/matchfile/slot_index.h"

#include "shared/matchfile/block.h"

#include <stdlib.h>

enum { SLOTS = 1 << MYR_SLOT_BITS, FETCH_AHEAD = 16 };

void myr_slot_index_init(myr_slot_index *index) {
    *index = (myr_slot_index){.is_named = MYR_RESERVE(uint64_t, SLOTS / 64),
                              .first_of_slot = MYR_RESERVE(uint32_t, SLOTS)};
}

void myr_slot_index_free(myr_slot_index *index) {
    myr_release(index->is_named);
    myr_release(index->first_of_slot);
    free(index->next);
}

static inline uint32_t slot_of(const myr_slot_index *index, size_t event, size_t id_offset) {
    myr_id id;
    memcpy(&id, index->events + event * index->stride + id_offset, sizeof id);
    return myr_id_slot(id);
}

void myr_slot_index_fill(myr_slot_index *index, const void *events, size_t stride, size_t id_offset,
                         uint32_t count) {
    memset(index->is_named, 0, (index->slots_used + 63) / 64 * sizeof *index->is_named);
    index->slots_used = 0;
    index->events = events;
    index->stride = stride;
    index->next = myr_block_make_room(index->next, sizeof *index->next, count, &index->next_room);
    for (uint32_t event = count; event-- > 0;) {
        if (event >= FETCH_AHEAD)
            myr_prefetch_soon(&index->first_of_slot[slot_of(index, event - FETCH_AHEAD, id_offset)]);
        uint32_t slot = slot_of(index, event, id_offset);
        index->next[event] = myr_first_event_of_slot(index, slot);
        index->first_of_slot[slot] = event;
        index->is_named[slot / 64] |= UINT64_C(1) << slot % 64;
        index->slots_used = MYR_MAX(index->slots_used, slot + 1);
    }
}
