// What each team sees in this tick. It is worked out when first asked for, and holds until units move.
#pragma once

#include "server/sim/world/world.h"
#include "shared/world/sight.h"

myr_visibility *myr_visibility_create(const myr_sim *sim);
void myr_visibility_destroy(myr_visibility *visibility);
void myr_visibility_invalidate(myr_visibility *visibility);

// Sight as of the last frame, for systems that run before steering. The first call in a tick must come from
// the simulation's own thread.
const myr_sight *myr_sim_sight(myr_sim *sim);
// Both are true where there is no fog. Safe on workers once myr_sim_sight has been called in this tick.
bool myr_team_sees_point(myr_sim *sim, uint32_t team, myr_point point);
bool myr_team_sees(myr_sim *sim, uint32_t team, uint32_t row);
// By row, for this tick: a bit for each team that myr_team_sees has been asked about, and MYR_MAX_PLAYERS
// places above it the answer.
const _Atomic uint32_t *myr_sight_answers(const myr_sim *sim);
