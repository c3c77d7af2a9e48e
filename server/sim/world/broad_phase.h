// What the tick's searches need beside the grid. Each part is worked out only if some unit has a use for it.
#pragma once

#include "server/sim/world/rows.h"
#include "shared/world/reach.h"

struct myr_broad_phase {
    myr_row_list bulky;        // units too large for the common searches
    myr_reach_map bulky_reach; // where a shell may meet one
};

myr_broad_phase *myr_broad_phase_create(const myr_sim *sim);
void myr_broad_phase_destroy(myr_broad_phase *broad_phase);
void myr_run_broad_phase(myr_sim *sim);
