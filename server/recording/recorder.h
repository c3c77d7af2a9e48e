// Writes a match file. The simulation's thread only copies; a thread of the recorder's own codes and writes.
#pragma once

#include "server/sim/sim.h"
#include "shared/matchfile/seats.h"

typedef struct myr_recorder myr_recorder;

typedef struct {
    const char *path;    // NULL: a new file in `folder`, whose oldest matches make room for it
    const char *folder;  // NULL: the user's own
    uint64_t keep_bytes; // of that folder; zero: the default
    bool append;         // `path` is the file that the simulation was resumed from
    bool renumber;       // if `path` exists, take PATH-2, PATH-3 and so on instead of failing
    bool may_stall;      // wait for a slow disk instead of leaving a gap: for runs that are not in real time
    const char *title;   // such as the scenario's name
    const myr_recorded_seats *seats;  // NULL: nobody yet
    const myr_writer *waiting_orders; // as for myr_recorder_add_waiting_orders; may be NULL
} myr_recorder_config;

typedef struct {
    uint64_t bytes;
    uint64_t batches_written; // or given up on
    bool is_idle;
    uint32_t written_tick, gaps;
    double cpu_seconds; // of the recorder's own thread
} myr_recorder_stats;

typedef struct {
    uint64_t number; // the flush's; 0 before the first
    uint32_t tick;
    bool failed;
    myr_error error;
} myr_flush_outcome;

// Records from the simulation's present tick. Never overwrites a file. NULL on failure.
myr_recorder *myr_recorder_start(const myr_recorder_config *config, myr_sim *sim, myr_error *error);

// These five belong to the simulation's thread, between ticks, and do nothing for a NULL recorder.
// Asks the recorder's thread to leave the cores to the workers until myr_recorder_tick, if it has time to
// spare.
void myr_recorder_before_tick(myr_recorder *recorder);
// After every myr_sim_tick, with the orders that it was given.
void myr_recorder_tick(myr_recorder *recorder, myr_sim *sim, const myr_order *orders, uint32_t order_count);
// Orders that wait for a tick, as myr_order_write codes them. The recorder forgets them at the next tick. If
// the file ends before that, a resumed match gets them.
void myr_recorder_add_waiting_orders(myr_recorder *recorder, const myr_writer *orders);
// Has the ticks, the seats and the waiting orders written through to the disk, without waiting for it.
// `number` tells its outcome from earlier ones. False, to be called again, while the disk is far behind.
bool myr_recorder_flush(myr_recorder *recorder, myr_sim *sim, uint64_t number, bool with_checkpoint);
// Writes a last full state, closes the file and frees the recorder. False if the file's end is missing.
bool myr_recorder_finish(myr_recorder *recorder, myr_sim *sim, myr_error *error);

// From any thread.
void myr_recorder_set_seats(myr_recorder *recorder, const myr_recorded_seats *seats);
myr_flush_outcome myr_recorder_last_flush(myr_recorder *recorder);
myr_recorder_stats myr_recorder_statistics(myr_recorder *recorder);
const char *myr_recorder_path(const myr_recorder *recorder);
