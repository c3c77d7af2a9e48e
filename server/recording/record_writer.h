// The recorder's own thread: codes each batch that the simulation has filled, and writes it.
#pragma once

#include "server/recording/deferral.h"
#include "server/recording/recorder.h"
#include "shared/base/queue.h"
#include "shared/matchfile/appender.h"
#include "shared/matchfile/block_write.h"

#include <stdatomic.h>
#include <uv.h>

// The copies of one block of ticks, or of none, and perhaps a checkpoint at its end.
typedef struct {
    uint32_t from_tick, tick;
    myr_capture capture;
    myr_writer orders, hashes, scoreboard, objectives, born_tags, living_tags;
    myr_recorded_seats seats;
    myr_writer waiting_orders; // all of them with a checkpoint, and else those since the last batch
    bool seats_changed, has_new_orders;

    bool has_checkpoint;
    myr_quantisation quantisation; // of what follows the checkpoint
    myr_writer rules, state;

    bool sync, last;
    uint64_t flush_number;
} myr_record_batch;

typedef struct {
    myr_queue *full_batches, *spare_batches; // of pointers
    myr_deferral deferral;

    // The thread's own while it runs.
    myr_appender file;
    myr_tracker tracker;
    myr_parts parts;
    bool ends_with_checkpoint;
    bool failing; // the last write failed, and `error` says why
    myr_error error;

    uv_mutex_t flush_lock;
    myr_flush_outcome last_flush;

    atomic_bool needs_checkpoint; // no block can be written before the next one
    _Atomic uint64_t bytes, cpu_ns, batches_written;
    atomic_bool is_busy;
    _Atomic uint32_t written_tick, gaps;
} myr_record_writer;

// Runs until it has written the last batch.
void myr_record_writer_run(void *context);
