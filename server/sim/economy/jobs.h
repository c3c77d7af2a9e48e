// What the parts of the economy share. A job is paid for as it goes.
#pragma once

#include "server/sim/economy/economy.h"
#include "server/sim/world/buildings.h"

#define MYR_MOST_RESOURCES ((int64_t)1 << 60) // stocks and totals stop here

static inline uint64_t myr_job_whole_cost(const myr_defs *defs, const myr_building *building) {
    const myr_kind *job = myr_job_of(defs, building);
    return (uint64_t)job->cost * MYR_RESOURCE * (building->finished ? job->squad : 1);
}

enum { MYR_FIRST_SHARE = 10 }; // a site begins with one part in so many of its health, and of its cost paid

static inline int64_t myr_down_payment(const myr_kind *building) {
    return (int64_t)building->cost * MYR_RESOURCE / MYR_FIRST_SHARE;
}

// What the job has cost once `work` of it is done.
static inline int64_t myr_job_cost(const myr_defs *defs, const myr_building *building, uint32_t work) {
    int64_t cost = (int64_t)(myr_job_whole_cost(defs, building) * work / building->work_needed);
    return building->finished ? cost : MYR_MAX(cost, myr_down_payment(&defs->kinds[building->kind]));
}

// Places the sites that builders have reached, and lets go of builders that have nothing to do there.
void myr_sites_place(myr_sim *sim);
void myr_sites_offer_work(myr_sim *sim, uint32_t pace);
// After work on a site, which had `work_before` done.
void myr_site_grow(myr_sim *sim, myr_building *site, uint32_t work_before);

// Spawns as much of a finished squad as there is room for.
void myr_factory_deliver(myr_sim *sim, myr_building *factory);

// Jobs that spend every crumb would never leave enough to begin a site.
static inline int64_t myr_spendable(const myr_sim *sim, uint32_t player) {
    return MYR_MAX(sim->frame.players[player].resources - sim->economy->set_aside[player], 0);
}

// Lets the repairers that are at work restore as much as their owners can pay for.
void myr_do_repairs(myr_sim *sim);
