// A mode is what a match does beyond the common rules.
#pragma once

#include "server/sim/world/world.h"

typedef struct {
    void (*set_up)(myr_sim *sim);  // once the scenario's units stand, and not after loading; may be NULL
    void (*step)(myr_sim *sim);    // after each tick's deaths, when it may spawn units; may be NULL
    void (*victory)(myr_sim *sim); // ends each tick: says who is defeated, and whether the match is decided
} myr_mode_info;

const myr_mode_info *myr_mode_of(const myr_sim *sim);

// workloads.c
void myr_start_roaming(myr_sim *sim);
void myr_replace_dead_anywhere(myr_sim *sim);
void myr_replace_dead_at_home(myr_sim *sim);

// victory.c
void myr_last_team_standing(myr_sim *sim);
