// From a turret that is on aim to a shell in flight. Safe on workers.
#pragma once

#include "server/sim/combat/combat.h"

// Fires a loaded turret, or lets go of its target if a wall has come between them.
void myr_fire(myr_sim *sim, const myr_turret_table *turrets, uint32_t row, float aim_distance_squared,
              myr_combat_scratch *scratch);
// Turns the shots that a worker has collected into shells and events.
void myr_launch_shots(myr_sim *sim, myr_combat_scratch *scratch);
