// Steps a simulation through the records of a match file, as resuming and verifying both do.
#pragma once

#include "server/sim/sim.h"
#include "shared/matchfile/reader.h"

#define MYR_JOURNAL_PARTS                                                                                    \
    (MYR_PART_BIT(MYR_PART_RULES) | MYR_PART_BIT(MYR_PART_ORDERS) | MYR_PART_BIT(MYR_PART_HASHES))

typedef struct {
    myr_matchfile *file;
    myr_map *map;
    myr_defs *defs;
    myr_sim_config config;
    uint32_t check_every; // ticks between checks of the invariants; zero: none
    myr_sim *sim;
    uint64_t rules;       // the version under which the ticks after the loaded checkpoint were played
    uint32_t agreed_tick; // the last whose hash was compared and equal
    uint64_t next_record;
    myr_writer orders, ids; // of one tick
} myr_rerun;

typedef enum {
    MYR_RERUN_REACHED,
    MYR_RERUN_STOPPED, // at a gap or at damage; the simulation is good as far as it got
    MYR_RERUN_DIFFERS,
} myr_rerun_result;

// Close it even if this fails.
bool myr_rerun_open(myr_rerun *rerun, const char *path, const myr_sim_config *config, myr_error *error);
void myr_rerun_close(myr_rerun *rerun);
// Replaces the simulation with the one in that checkpoint of the file's list.
bool myr_rerun_load(myr_rerun *rerun, uint32_t checkpoint, myr_error *error);
// Applies the recorded orders up to a tick at which a block ends, and compares every hash on the way.
myr_rerun_result myr_rerun_play(myr_rerun *rerun, uint32_t last_tick, myr_error *error);
// Whether the simulation has the hash of that checkpoint, which must be at its tick.
bool myr_rerun_agrees_with(myr_rerun *rerun, uint32_t checkpoint, myr_error *error);
