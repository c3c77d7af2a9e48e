// The parts of targeting and firing that are done one turret at a time. All are safe on workers.
#pragma once

#include "server/sim/scratch.h"

typedef struct {
    myr_point at;
    uint32_t flags, mount;
} myr_gunner;

static inline myr_gunner myr_gunner_at(const myr_turret_table *turrets, uint32_t row) {
    return (myr_gunner){{turrets->x[row], turrets->y[row]}, turrets->flags[row], turrets->mount};
}

// Always, where there is no fog.
bool myr_team_sees(myr_sim *sim, uint32_t team, uint32_t row);
// Whether the target is neither hidden nor behind a wall. Range is the caller's to judge.
bool myr_can_fire_at(myr_sim *sim, const myr_gunner *gunner, uint32_t target_row);
// Fires a loaded turret that is on aim, or lets go of its target if a wall has come between them.
void myr_fire(myr_sim *sim, const myr_turret_table *turrets, uint32_t row, float aim_distance_squared,
              myr_scratch *scratch);
