// Getting one unit somewhere: its route, its progress, and when it counts as there. Safe on workers.
#pragma once

#include "server/sim/world.h"

// A unit that navigation is looking at.
typedef struct {
    myr_sim *sim;
    uint32_t row, slot;
    myr_point at;
    myr_plan *plan;
    uint32_t drive;  // written back afterwards
    uint32_t period; // the most ticks until the next look
} myr_traveller;

void myr_judge_progress(myr_traveller *unit);
// Whether a stalled unit has come as near as those resting at its goal allow. Reads the plans of units that
// are not busy, which nobody writes meanwhile.
bool myr_has_joined_crowd(const myr_traveller *unit);

// Follows the route to its leg's goal. True on arrival.
bool myr_travel(myr_traveller *unit);
// Follows the route to a goal that may move.
void myr_chase(myr_traveller *unit, myr_point goal);
// Leaves the route for a point in plain view.
void myr_head_for(myr_traveller *unit, myr_point point);
void myr_halt(myr_traveller *unit);
