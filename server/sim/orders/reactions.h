// What idle units do unbidden. Repairers tend the damaged near them, and units in the manoeuvre stance go for
// those who fire on them. Each gets an ordinary order, and behind it one to return to its post.
#pragma once

#include "server/sim/movement/agent.h"

// After damage, while the grid and sight still hold.
void myr_run_reactions(myr_sim *sim);

// Where a unit returns to after its present order; NULL unless it has left that place unbidden.
const myr_point *myr_post_of(const myr_sim *sim, uint32_t row);
// Whether it has such a post, and has gone as far from it as it may.
bool myr_has_strayed(const myr_agent *unit);
