#include "server/recording/scribe.h"

#include "shared/base/clock.h"
#include "shared/base/log.h"

#include <inttypes.h>
#include <signal.h>

static void swap_writers(myr_writer *a, myr_writer *b) {
    myr_writer held = *a;
    *a = *b;
    *b = held;
}

static void copy_part(myr_parts *parts, myr_part part, const myr_writer *from) {
    myr_write_bytes(&parts->of[part], from->data, from->size);
}

static bool add_record(myr_scribe *scribe, myr_record_header header) {
    bool added = myr_appender_add(&scribe->file, header, &scribe->parts, &scribe->error);
    if (!added && !scribe->failing)
        MYR_ERROR("cannot record past tick %" PRIu32
                  ": %s; the match goes on, and so will the recording when "
                  "it can",
                  scribe->file.last_tick, scribe->error.text);
    scribe->failing = !added;
    scribe->ends_with_checkpoint = added && header.type == MYR_CHECKPOINT_RECORD;
    scribe->needs_checkpoint = !added;
    scribe->bytes = scribe->file.end.offset;
    scribe->written_tick = scribe->file.last_tick;
    return added;
}

static void write_block(myr_scribe *scribe, const myr_reel *reel) {
    myr_parts *parts = &scribe->parts;
    myr_parts_clear(parts);
    copy_part(parts, MYR_PART_ORDERS, &reel->orders);
    copy_part(parts, MYR_PART_HASHES, &reel->hashes);
    copy_part(parts, MYR_PART_STANDING, &reel->standing);
    if (reel->seats_changed) myr_recorded_seats_write(&reel->seats, &parts->of[MYR_PART_SEATS]);
    myr_scene_write_block(&scribe->tracker, &reel->footage, parts);
    add_record(scribe, (myr_record_header){
                           .type = MYR_BLOCK_RECORD, .from_tick = reel->from_tick, .tick = reel->tick});
}

static void write_checkpoint(myr_scribe *scribe, myr_reel *reel) {
    myr_parts *parts = &scribe->parts;
    myr_parts_clear(parts);
    copy_part(parts, MYR_PART_RULES, &reel->rules);
    copy_part(parts, MYR_PART_STANDING, &reel->standing);
    myr_recorded_seats_write(&reel->seats, &parts->of[MYR_PART_SEATS]);
    myr_scene_write_key(&scribe->tracker, &reel->footage, reel->grain, parts);

    uint32_t written_tick = scribe->file.last_tick;
    bool after_gap = scribe->file.last_checkpoint && reel->tick > written_tick;
    swap_writers(&parts->of[MYR_PART_STATE], &reel->state);
    bool added = add_record(scribe, (myr_record_header){.type = MYR_CHECKPOINT_RECORD,
                                                        .after_gap = after_gap,
                                                        .from_tick = reel->tick,
                                                        .tick = reel->tick});
    swap_writers(&parts->of[MYR_PART_STATE], &reel->state);
    if (!added || !after_gap) return;
    scribe->gaps++;
    MYR_WARNING("%s: recording again, after a gap from tick %" PRIu32 " to %" PRIu32, scribe->file.path,
                written_tick, reel->tick);
}

static void write_reel(myr_scribe *scribe, myr_reel *reel) {
    if (reel->tick > reel->from_tick && !scribe->failing) write_block(scribe, reel);
    // As when a paused match is stopped.
    bool is_repeat =
        scribe->ends_with_checkpoint && scribe->file.last_tick == reel->tick && !reel->seats_changed;
    if (reel->has_checkpoint && !(reel->last && is_repeat)) write_checkpoint(scribe, reel);
    if (reel->last && !scribe->failing) {
        myr_parts_clear(&scribe->parts);
        add_record(scribe,
                   (myr_record_header){.type = MYR_END_RECORD, .from_tick = reel->tick, .tick = reel->tick});
    }
    myr_error error;
    if (reel->sync && !myr_appender_sync(&scribe->file, &error)) MYR_WARNING("%s", error.text);
}

void myr_scribe_run(void *context) {
    // Past a limit on file size, a write must fail instead of ending the process.
    sigset_t too_large;
    sigemptyset(&too_large);
    sigaddset(&too_large, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &too_large, NULL);

    myr_scribe *scribe = context;
    myr_reel *reel;
    for (bool last = false; !last && myr_queue_pop_within(scribe->full_reels, &reel, MYR_WAIT_FOREVER);) {
        write_reel(scribe, reel);
        last = reel->last;
        scribe->cpu_ns = myr_thread_cpu_ns();
        myr_queue_push(scribe->spare_reels, &reel);
    }
}
