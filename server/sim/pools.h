// A simulation's memory, which is all reserved before the first tick.
#pragma once

#include "server/sim/world.h"

// An empty world. It takes over the script's arrays.
myr_sim *myr_sim_allocate(const myr_map *map, const myr_defs *defs, myr_script script,
                          const myr_sim_config *config);
void myr_script_free(myr_script *script);
// Lists the living units of each tag, once all have been placed or loaded.
void myr_index_tags(myr_sim *sim);
