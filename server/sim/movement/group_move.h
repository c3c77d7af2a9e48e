// Turns an order for a group into an order for each of its units.
#pragma once

#include "server/sim/world/world.h"

// A move, an attack-move or a patrol, for mobile units of any owner.
void myr_move_group(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count);
// Gives each unit `shared`, with a pace of its own, and with its place as the goal unless `places` is NULL.
void myr_hand_out(myr_sim *sim, const myr_order *order, myr_unit_order shared, const uint32_t *rows,
                  const myr_point *places, uint32_t count);
