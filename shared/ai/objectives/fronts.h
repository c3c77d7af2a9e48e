// What a bot makes of the objectives that are to be held: a graph of places, with the forces at each.
#pragma once

#include "shared/ai/state.h"

enum { MYR_NO_PLACE = UINT8_MAX, MYR_MOST_NEIGHBOURS = 16 };

typedef struct {
    const myr_objective *objective;
    bool is_ours;  // its team's
    bool is_front; // ours, and beside one that is not, or with enemies in it
    uint32_t neighbour_count;
    uint8_t neighbours[MYR_MOST_NEIGHBOURS];

    // Worths.
    int64_t own, enemy; // of the units that are nearer to it than to any other
    int64_t threat;     // the enemy's here, and a share of theirs next door

    // The plan.
    uint8_t goal;    // where its units go, or MYR_NO_PLACE
    bool is_reserve; // they are in no hurry, so those who are on their way somewhere go on
    int64_t kept;    // how much stays all the same
    int64_t coming;  // how much is being sent here
} myr_place;

typedef struct {
    uint32_t count;
    myr_place places[MYR_MAX_OBJECTIVES];
    uint8_t place_of_sector[MYR_AI_SECTORS]; // for those with units
    int64_t own;                             // the whole army's worth
} myr_fronts;

#define MYR_FOR_PLACES(place, fronts)                                                                        \
    for (myr_place * (place) = (fronts)->places; (place) < (fronts)->places + (fronts)->count; (place)++)

// False if there is nothing to hold.
bool myr_fronts_survey(const myr_ai *ai, myr_fronts *fronts);
// Sets each place's goal. Gives the place at which the next push gathers.
myr_place *myr_fronts_plan(const myr_ai *ai, myr_fronts *fronts);
// Where a force from that place is needed most, which is then counted as coming.
uint8_t myr_fronts_assign(myr_fronts *fronts, const myr_place *from, int64_t worth, const myr_place *staging);
