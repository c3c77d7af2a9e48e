#include "server/recording/record_writer.h"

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

static bool add_record(myr_record_writer *record_writer, myr_record_header header) {
    bool added = myr_appender_add(&record_writer->file, header, &record_writer->parts, &record_writer->error);
    if (!added && !record_writer->failing)
        MYR_ERROR("cannot record past tick %" PRIu32
                  ": %s; the match goes on, and so will the recording when "
                  "it can",
                  record_writer->file.last_tick, record_writer->error.text);
    record_writer->failing = !added;
    record_writer->ends_with_checkpoint = added && header.type == MYR_CHECKPOINT_RECORD;
    record_writer->needs_checkpoint = !added;
    record_writer->bytes = record_writer->file.end.offset;
    record_writer->written_tick = record_writer->file.last_tick;
    return added;
}

static void yield_to_tick(void *deferral) {
    myr_deferral_wait(deferral);
}

static void write_block(myr_record_writer *record_writer, const myr_record_batch *batch) {
    myr_deferral *deferral = &record_writer->deferral;
    myr_deferral_begin_block(deferral, batch->sync || batch->has_checkpoint ||
                                           myr_queue_count(record_writer->full_batches));
    myr_parts *parts = &record_writer->parts;
    myr_parts_clear(parts);
    copy_part(parts, MYR_PART_ORDERS, &batch->orders);
    copy_part(parts, MYR_PART_NEW_TAGS, &batch->born_tags);
    copy_part(parts, MYR_PART_HASHES, &batch->hashes);
    copy_part(parts, MYR_PART_SCOREBOARD, &batch->scoreboard);
    copy_part(parts, MYR_PART_OBJECTIVES, &batch->objectives);
    if (batch->seats_changed) myr_recorded_seats_write(&batch->seats, &parts->of[MYR_PART_SEATS]);
    myr_block_write(&record_writer->tracker, &batch->capture, parts);
    myr_deferral_wait(deferral);
    add_record(
        record_writer,
        (myr_record_header){.type = MYR_BLOCK_RECORD, .from_tick = batch->from_tick, .tick = batch->tick});
    myr_deferral_end_block(deferral);
}

static void write_checkpoint(myr_record_writer *record_writer, myr_record_batch *batch) {
    myr_parts *parts = &record_writer->parts;
    myr_parts_clear(parts);
    copy_part(parts, MYR_PART_NEW_TAGS, &batch->living_tags);
    copy_part(parts, MYR_PART_RULES, &batch->rules);
    copy_part(parts, MYR_PART_ORDERS, &batch->waiting_orders);
    copy_part(parts, MYR_PART_SCOREBOARD, &batch->scoreboard);
    copy_part(parts, MYR_PART_OBJECTIVES, &batch->objectives);
    myr_recorded_seats_write(&batch->seats, &parts->of[MYR_PART_SEATS]);
    myr_block_write_checkpoint(&record_writer->tracker, &batch->capture, batch->quantisation, parts);

    uint32_t written_tick = record_writer->file.last_tick;
    bool after_gap = record_writer->file.last_checkpoint && batch->tick > written_tick;
    swap_writers(&parts->of[MYR_PART_STATE], &batch->state);
    bool added = add_record(record_writer, (myr_record_header){.type = MYR_CHECKPOINT_RECORD,
                                                               .after_gap = after_gap,
                                                               .from_tick = batch->tick,
                                                               .tick = batch->tick});
    swap_writers(&parts->of[MYR_PART_STATE], &batch->state);
    if (!added || !after_gap) return;
    record_writer->gaps++;
    MYR_WARNING("%s: recording again, after a gap from tick %" PRIu32 " to %" PRIu32,
                record_writer->file.path, written_tick, batch->tick);
}

static void write_interim(myr_record_writer *record_writer, const myr_record_batch *batch) {
    myr_parts *parts = &record_writer->parts;
    myr_parts_clear(parts);
    copy_part(parts, MYR_PART_ORDERS, &batch->waiting_orders);
    if (batch->seats_changed) myr_recorded_seats_write(&batch->seats, &parts->of[MYR_PART_SEATS]);
    add_record(record_writer, (myr_record_header){
                                  .type = MYR_INTERIM_RECORD, .from_tick = batch->tick, .tick = batch->tick});
}

static void finish_flush(myr_record_writer *record_writer, const myr_record_batch *batch) {
    myr_flush_outcome outcome = {.number = batch->flush_number, .tick = batch->tick};
    outcome.failed = !myr_appender_sync(&record_writer->file, &outcome.error);
    if (outcome.failed) MYR_WARNING("%s", outcome.error.text);
    if (record_writer->failing) {
        outcome.failed = true;
        outcome.error = record_writer->error;
    }
    uv_mutex_lock(&record_writer->flush_lock);
    record_writer->last_flush = outcome;
    uv_mutex_unlock(&record_writer->flush_lock);
}

static void write_batch(myr_record_writer *record_writer, myr_record_batch *batch) {
    bool has_block = batch->tick > batch->from_tick;
    if (has_block && !record_writer->failing) write_block(record_writer, batch);
    bool has_changes = batch->has_new_orders || (batch->seats_changed && !has_block);
    if (has_changes && !batch->has_checkpoint && !record_writer->failing) write_interim(record_writer, batch);
    // As when a paused match is stopped.
    bool is_repeat =
        record_writer->ends_with_checkpoint && record_writer->file.last_tick == batch->tick && !has_changes;
    if (batch->has_checkpoint && !(batch->last && is_repeat)) write_checkpoint(record_writer, batch);
    if (batch->last && !record_writer->failing) {
        myr_parts_clear(&record_writer->parts);
        add_record(record_writer, (myr_record_header){
                                      .type = MYR_END_RECORD, .from_tick = batch->tick, .tick = batch->tick});
    }
    if (batch->sync) finish_flush(record_writer, batch);
}

void myr_record_writer_run(void *context) {
    // Past a limit on file size, a write must fail instead of ending the process.
    sigset_t too_large;
    sigemptyset(&too_large);
    sigaddset(&too_large, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &too_large, NULL);

    myr_lower_thread_priority();
    myr_record_writer *record_writer = context;
    record_writer->tracker.yield = yield_to_tick;
    record_writer->tracker.yield_context = &record_writer->deferral;
    myr_record_batch *batch;
    for (bool last = false;
         !last && myr_queue_pop_within(record_writer->full_batches, &batch, MYR_WAIT_FOREVER);) {
        record_writer->is_busy = true;
        write_batch(record_writer, batch);
        record_writer->is_busy = false;
        record_writer->batches_written++;
        last = batch->last;
        record_writer->cpu_ns = myr_thread_cpu_ns();
        myr_queue_push(record_writer->spare_batches, &batch);
    }
}
