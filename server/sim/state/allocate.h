// A simulation's memory, which is all reserved before the first tick.
#pragma once

#include "server/sim/world/world.h"

// An empty world, without players. It takes over the arrays of `match`.
myr_sim *myr_sim_allocate(const myr_map *map, const myr_defs *defs, myr_match_rules match,
                          const myr_sim_config *config);
// The routes and the bots, once the players are known.
void myr_sim_allocate_for_players(myr_sim *sim);
void myr_match_rules_free(myr_match_rules *match);
