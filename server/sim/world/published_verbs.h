// Keeps the frame's `verb_of_slot` true, from which players' programs learn what their units are doing.
#pragma once

#include "server/sim/world/world.h"

// Call whenever a unit's present order gets another verb. Safe on workers, each with its own units.
static inline void myr_publish_verb(myr_sim *sim, uint32_t row) {
    uint8_t verb = myr_nav_of(sim, row)->order.verb;
    // To a player, roaming and giving way are moves.
    sim->frame.verb_of_slot[myr_id_slot(sim->frame.units.id[row])] = verb < MYR_VERB_COUNT ? verb : MYR_MOVE;
}
