// Units coming and going. After the match has begun, only systems that run after steering may add or remove
// one, since the grid learns of it when the tick ends.
#pragma once

#include "server/sim/world/world.h"

// Adds an idle unit at full health, and returns its row; MYR_NO_ROW if the pools are full. An `unfinished`
// one is a building site.
uint32_t myr_add_unit(myr_sim *sim, const myr_placement *placement, bool unfinished);
// The same during a tick, when it is also an event.
uint32_t myr_spawn(myr_sim *sim, const myr_placement *placement, bool unfinished);
// Has the routes made ready for a kind, as adding a unit does.
void myr_wake_classes_of(myr_sim *sim, uint32_t kind);
// Counts a unit that has been loaded into the columns.
void myr_count_unit(myr_sim *sim, uint32_t row);
// Reorders `rows`.
void myr_destroy_units(myr_sim *sim, uint32_t *rows, uint32_t count);
