// The records of buildings, the tiles that they block, and which teams know of them.
#pragma once

#include "server/sim/world/world.h"

#define MYR_WORK_PER_TICK 1000 // at normal pace

// The record of a building that stands, or of a ruin that some team still takes for one; else NULL.
myr_building *myr_building_record(const myr_frame *frame, myr_id id);
// NULL unless the unit is a building that stands.
myr_building *myr_building_find(const myr_frame *frame, myr_id id);
// A building has just spawned, or is about to be removed.
void myr_building_add(myr_sim *sim, uint32_t row);
void myr_building_remove(myr_sim *sim, uint32_t row);
// For one that has been loaded: puts it on the ground if it stands, and in the way of the teams that know of
// it.
void myr_building_block_ground(myr_sim *sim, const myr_building *building);
// Whether no building, water or wall is on the tiles that this one would cover, all of which are on the map.
bool myr_building_has_room(const myr_sim *sim, const myr_kind *kind, myr_point at);

// Where a unit goes that finds itself on a blocked tile: out of the building that has been put on it.
myr_point myr_way_out(const myr_sim *sim, const myr_portal_graph *ground, myr_point at);

// Whether the player has all that the kind needs.
bool myr_has_prerequisites(const myr_sim *sim, uint32_t player, const myr_kind *kind);

// A building works on one job at a time: first itself, then the squads in its queue. NULL if it has none.
const myr_kind *myr_job_of(const myr_defs *defs, const myr_building *building);
// Sets the work for whatever comes next, which may be nothing.
void myr_job_begin(const myr_defs *defs, myr_building *building);

// Teams notice buildings, and their ruins.
void myr_run_scouting(myr_sim *sim);

static inline void myr_report_build_ending(const myr_sim *sim, myr_placement wanted, myr_build_ending why) {
    if (sim->config.on_build_ended)
        sim->config.on_build_ended(sim->config.observer_context, &sim->frame, wanted, why);
}
