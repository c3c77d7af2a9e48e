// What a unit does about those who stand in its way: it joins them, drives round them, or asks them to move.
#pragma once

#include "server/sim/movement/agent.h"

typedef enum {
    MYR_CARRIES_ON,   // by its route
    MYR_LEAVES_ROUTE, // for a while: it drives round them, or lets one pass
    MYR_JOINS,        // it is as near to its goal as those resting there allow
} myr_crowd_choice;

// Safe on workers: it reads the orders only of units that are not busy, which nobody writes meanwhile.
myr_crowd_choice myr_avoid_crowd(myr_agent *unit);
// For a unit whose order does not end in a crowd: it only asks.
void myr_ask_for_way(myr_agent *unit);
// Carries out a MYR_GIVE_WAY order. True when that is done.
bool myr_give_way(myr_agent *unit);
// After navigation, on the simulation's own thread: moves the friends that hold others up in a narrow place.
void myr_clear_ways(myr_sim *sim);
