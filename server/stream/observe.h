// The truth about a held unit, in the form that a client extrapolates.
#pragma once

#include "server/stream/replicated_set.h"

typedef struct {
    const myr_snapshot *snapshot;
    const myr_replicated_set *replicated_set;
    int player;    // whose client it is
    uint32_t span; // ticks since it was last served
} myr_observation_context;

myr_trajectory myr_observe_trajectory(const myr_observation_context *observer, const myr_held_unit *unit);
myr_aim myr_observe_aim(const myr_observation_context *observer, const myr_held_unit *unit, uint32_t mount);
uint32_t myr_observe_health(const myr_observation_context *observer, const myr_held_unit *unit);
// Without what only the unit's owner may know.
uint32_t myr_observe_flags(const myr_observation_context *observer, const myr_held_unit *unit);
// Zero unless those flags have MYR_BUSY.
static inline uint8_t myr_observe_verb(const myr_observation_context *observer, const myr_held_unit *unit,
                                       uint32_t flags) {
    return flags & MYR_BUSY ? observer->snapshot->frame->verb_of_slot[myr_id_slot(unit->id)] : 0;
}

// Moves what was sent of the unit on to this snapshot, as the client does.
void myr_extrapolate_sent(const myr_observation_context *observer, myr_held_unit *unit);
