// Income, building sites, production and repair.
#pragma once

#include "server/sim/world/rows.h"

// Nothing in it outlasts a tick.
struct myr_economy {
    myr_row_list builders;               // that stand at the site of their build order; navigation lists them
    myr_row_list repairers;              // likewise, in reach of their targets
    uint32_t offered[MYR_MAX_BUILDINGS]; // work for each building's job, if its owner can pay
    int64_t set_aside[MYR_MAX_PLAYERS];  // what builders wait for, to begin a site
    uint16_t sites[2 * MYR_MAX_BUILDINGS]; // a hash table of those that are unfinished, by their place: the
                                           // index + 1
    uint32_t site_room;                    // its part in use
    myr_id finished[MYR_MAX_BUILDINGS];    // the sites that have become buildings in this tick
    uint32_t finished_count;
    int64_t demanded[MYR_MAX_PLAYERS], paid[MYR_MAX_PLAYERS]; // by all of a player's jobs
    myr_row_list gifts;
    uint8_t *recipient_of_row; // the player plus one; all zero between ticks
};

myr_economy *myr_economy_create(const myr_sim *sim);
void myr_economy_destroy(myr_economy *economy);
// After deaths.
void myr_run_economy(myr_sim *sim);

// The orders for factories, which all the rows must be.
void myr_produce(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count);
void myr_cancel_production(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count);
void myr_set_repeat(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count);
void myr_set_rally(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count);
void myr_set_output_group(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count);

// Those for any building.
void myr_set_priority(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count);
void myr_demolish(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count);

// Gifts to an ally. Units change hands in myr_hand_over_gifts, once rows may come and go.
void myr_give_units(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count);
void myr_give_resources(myr_sim *sim, const myr_order *order);
void myr_hand_over_gifts(myr_sim *sim);

#define MYR_REPAIR_SEARCH (2000 * MYR_PX) // an idle repairer tends those this near its post

// From a repairer's centre to its target's body. One that cannot move reaches all that it looks for.
static inline myr_fixed myr_repair_reach(const myr_kind *repairer) {
    return repairer->components & MYR_MOBILE ? myr_from_px(repairer->radius) + 400 * MYR_PX
                                             : MYR_REPAIR_SEARCH;
}

// Whether the target is another unit of the repairer's team, finished and damaged.
bool myr_can_repair(const myr_sim *sim, uint32_t repairer, uint32_t target);

void myr_economy_save(const myr_sim *sim, myr_writer *writer);
// After the units and the players, and before the routes, in which it sets the buildings again.
bool myr_economy_load(myr_sim *sim, myr_reader *reader, myr_error *error);
