// Turns an order for a group into an order for each of its units.
#pragma once

#include "server/sim/world/world.h"

// A move, an attack-move or a patrol, for mobile units of any owner. Reorders `rows`.
void myr_move_group(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count);
// The speed that the group keeps to, and a unit's share of its own top speed at that.
float myr_group_speed(const myr_sim *sim, const myr_order *order, const uint32_t *rows, uint32_t count);
uint8_t myr_pace_for(const myr_sim *sim, uint32_t row, float speed);
