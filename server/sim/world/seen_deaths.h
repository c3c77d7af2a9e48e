// Which teams have seen the target of an attack order die. The others must act as if it might be alive.
#pragma once

#include "server/sim/world/world.h"

// Only the deaths of units that have been named here are noted.
void myr_note_target(myr_sim *sim, myr_id id);
void myr_note_seen_dead(myr_sim *sim, myr_id id, myr_team_mask teams);
// For a unit that is about to die, while sight still holds.
void myr_note_witnesses(myr_sim *sim, uint32_t row);
bool myr_was_seen_dead(const myr_sim *sim, myr_id id, uint32_t team);
