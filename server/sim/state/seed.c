// The seed is part of the state, so a match that was loaded knows it too.
#include "server/sim/world/world.h"

uint64_t myr_sim_seed(const myr_sim *sim) {
    return sim->match.seed;
}
