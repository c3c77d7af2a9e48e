// Hands out unit ids. Which id comes next is part of the state.
#pragma once

#include "shared/world/units.h"

typedef struct {
    myr_id *latest;       // for each slot that has been used
    uint32_t *free_slots; // a ring, oldest first
    uint32_t slot_count, used, first_free, free_count;
} myr_ids;

void myr_ids_init(myr_ids *ids, uint32_t most_alive);
void myr_ids_free(myr_ids *ids);
myr_id myr_ids_take(myr_ids *ids);
void myr_ids_give_back(myr_ids *ids, myr_id id);

static inline uint32_t myr_ids_free_slot(const myr_ids *ids, uint32_t place) {
    return ids->free_slots[(ids->first_free + place) % ids->slot_count];
}
