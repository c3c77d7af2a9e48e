// Keeping units apart and driving them.
#pragma once

#include "server/sim/world/rows.h"

// Nothing in it outlasts a tick.
struct myr_movement {
    uint32_t *pushes, *contacts; // by row, from separation to steering
    myr_row_list held_up;        // by resting friends, in a narrow place
    // For a group that is being given its formation.
    myr_point *starts, *places, *spots;
    uint32_t *returning;
    uint32_t *flooded; // tiles, as a queue
    bool *is_flooded;  // by tile; all false between orders
    uint32_t **bodies; // for each worker, a word for each unit
    uint32_t worker_count;
};

myr_movement *myr_movement_create(const myr_sim *sim);
// The system hands out memory when it is first touched, which would double the time of a first order to an
// army that stands waiting. So this is done before the match.
void myr_movement_touch_scratch(myr_sim *sim);
void myr_movement_destroy(myr_movement *movement);
void myr_run_separation(myr_sim *sim);
void myr_run_steering(myr_sim *sim);
