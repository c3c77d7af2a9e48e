// Keeps a fair sample of the places where units have died.
#pragma once

#include "shared/base/random.h"
#include "shared/stream/player_state.h"

// This is reservoir sampling, with the unit's id as the source of chance.
static inline void myr_losses_add(myr_losses *losses, myr_id id, myr_point at) {
    uint32_t seen = losses->count++;
    uint32_t place = seen < MYR_SAMPLED_LOSSES ? seen : myr_random_below((uint32_t)myr_mix(id), seen + 1);
    if (place < MYR_SAMPLED_LOSSES) losses->places[place] = at;
}
