// Keeps one client's report up to date, fact by fact.
#pragma once

#include "server/stream/downlink.h"

typedef struct {
    myr_memo memo;
    uint32_t outline; // a digest that leaves the gradual values out
    uint32_t round;
} myr_fact_memo;

typedef struct {
    myr_id id;
    bool finished; // when it was last seen
    myr_fact_memo told;
} myr_building_memo;

typedef struct {
    myr_fact_memo facts[MYR_FACT_BUILDING][MYR_MOST_FACT_KEYS];
    myr_building_memo *buildings, *next_buildings; // in the order of ids
    uint32_t building_count;
    double credit;
    bool behind; // something due was left unsent in this round
} myr_briefing;

void myr_briefing_init(myr_briefing *briefing);
void myr_briefing_free(myr_briefing *briefing);
// The report's buildings are ignored: they come from the round.
void myr_briefing_send(myr_briefing *briefing, myr_player_state *player_state, myr_coverage coverage,
                       const myr_round *round, myr_downlink *link);
