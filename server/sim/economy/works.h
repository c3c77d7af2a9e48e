// What the parts of the economy share. A building works on one job at a time: first itself, then the squads
// in its queue. A job is paid for as it goes.
#pragma once

#include "server/sim/economy/economy.h"

#define MYR_WORK_PER_TICK 1000                // at normal pace
#define MYR_MOST_RESOURCES ((int64_t)1 << 60) // stocks and totals stop here

// Nothing in it outlasts a tick.
struct myr_economy {
    uint32_t offered[MYR_MAX_BUILDINGS]; // work for each building's job, if its owner can pay
};

// NULL if the unit is no building.
myr_building *myr_building_find(const myr_frame *frame, myr_id id);
void myr_building_block_ground(myr_sim *sim, const myr_building *building, bool standing);
// Whether no building, water or wall is on the tiles that this one would cover, all of which are on the map.
bool myr_building_has_room(const myr_sim *sim, const myr_kind *kind, myr_point at);

// Sets the work for whatever comes next, which may be nothing.
void myr_job_begin(const myr_defs *defs, myr_building *building);
// What the job has cost once `work` of it is done.
int64_t myr_job_cost(const myr_defs *defs, const myr_building *building, uint32_t work);

// Places the sites that builders have reached, and lets go of builders that have nothing to do there.
void myr_sites_place(myr_sim *sim);
void myr_sites_offer_work(myr_sim *sim, uint32_t pace);
// After work on a site, which had `work_before` done.
void myr_site_grow(myr_sim *sim, myr_building *site, uint32_t work_before);

// Turns out as much of a finished squad as there is room for.
void myr_factory_deliver(myr_sim *sim, myr_building *factory);
