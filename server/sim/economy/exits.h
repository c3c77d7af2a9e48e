// Where a factory's squad appears.
#pragma once

#include "server/sim/world/world.h"

// For the squad at the head of its queue. False if there is no way out, or units crowd every one.
bool myr_find_exit(myr_sim *sim, const myr_building *factory, myr_placement *exit_point);
// Takes the next place in the ranks that no wall or building is in the way of, or at last the door itself.
myr_placement myr_place_in_squad(const myr_sim *sim, myr_placement exit_point, uint32_t *places_tried);
// Where a squad drives when there is no rally point.
myr_point myr_default_rally(const myr_sim *sim, myr_placement exit_point);
