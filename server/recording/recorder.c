#include "server/recording/recorder.h"

#include "server/recording/record_writer.h"
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/matchfile/head.h"
#include "shared/matchfile/match_folder.h"
#include "shared/matchfile/quantisation.h"
#include "shared/matchfile/scoreboard.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define MOST_BATCHES 16 // eight seconds of play may wait for the disk
#define MOST_STALLING_BATCHES 2
#define CHECKPOINT_TICKS (30 * MYR_TICK_HZ)
#define RETRY_TICKS (5 * MYR_TICK_HZ) // between full states that a full disk has refused
#define MOST_RENUMBERINGS 100000

struct myr_recorder {
    myr_record_writer record_writer;
    uv_thread_t thread;
    bool may_stall;

    // The simulation thread's.
    myr_workers *workers;
    myr_record_batch *batch; // NULL in a gap
    uint32_t batch_count, checkpoint_tick;
    myr_quantisation quantisation;
    myr_writer state; // lent to one batch at a time, where it can be: it is the largest buffer by far
    myr_writer waiting_orders;
    size_t waiting_submitted; // how many of those bytes a batch has taken
    uint64_t flush_number;

    uv_mutex_t seats_lock;
    myr_recorded_seats seats;
    bool seats_changed;
};

// A hash costs a good part of a tick, which only a small match has to spare. A large one's comes just before
// a block's end, in a tick that copies nothing.
static bool hash_is_due(const myr_frame *frame) {
    uint32_t units = frame->units.count;
    if (units > 50000) return frame->tick % (20 * MYR_BLOCK_TICKS) == 10 * MYR_BLOCK_TICKS - 1;
    return units <= 2000 || frame->tick % MYR_BLOCK_TICKS == 0;
}

static void free_batch(myr_record_batch *batch) {
    myr_capture_free(&batch->capture);
    myr_writer_free(&batch->orders);
    myr_writer_free(&batch->hashes);
    myr_writer_free(&batch->scoreboard);
    myr_writer_free(&batch->objectives);
    myr_writer_free(&batch->born_tags);
    myr_writer_free(&batch->living_tags);
    myr_writer_free(&batch->waiting_orders);
    myr_writer_free(&batch->rules);
    myr_writer_free(&batch->state);
    free(batch);
}

static void take_back_state(myr_recorder *recorder, myr_record_batch *batch) {
    if (!batch->state.capacity) return;
    myr_writer_free(&recorder->state);
    recorder->state = batch->state;
    batch->state = (myr_writer){0};
}

static void free_spare(myr_recorder *recorder) {
    myr_record_batch *batch;
    if (!myr_queue_pop_within(recorder->record_writer.spare_batches, &batch, MYR_WAIT_FOREVER)) return;
    take_back_state(recorder, batch);
    free_batch(batch);
    recorder->batch_count--;
}

// Makes another only when all are in use, so a disk that keeps up costs the memory of two.
static myr_record_batch *take_batch(myr_recorder *recorder, uint32_t tick, bool wait) {
    myr_record_batch *batch = NULL;
    if (!myr_queue_pop(recorder->record_writer.spare_batches, &batch)) {
        if (recorder->batch_count < (recorder->may_stall ? MOST_STALLING_BATCHES : MOST_BATCHES)) {
            recorder->batch_count++;
            batch = MYR_NEW(myr_record_batch);
        } else if (!wait ||
                   !myr_queue_pop_within(recorder->record_writer.spare_batches, &batch, MYR_WAIT_FOREVER)) {
            return NULL;
        }
    }
    take_back_state(recorder, batch);
    // Batches pile up while a large checkpoint is written, and are not needed once the writer has caught up.
    if (myr_queue_count(recorder->record_writer.spare_batches) > 1) free_spare(recorder);
    myr_capture_clear(&batch->capture);
    batch->orders.size = batch->hashes.size = batch->scoreboard.size = batch->objectives.size =
        batch->rules.size = 0;
    batch->born_tags.size = batch->living_tags.size = 0;
    batch->has_checkpoint = batch->sync = false;
    batch->from_tick = tick;
    return batch;
}

static const char *find_tag(const void *sim, myr_id unit) {
    return myr_sim_tag(sim, unit);
}

static void add_checkpoint(myr_recorder *recorder, myr_sim *sim) {
    const myr_frame *frame = myr_sim_frame(sim);
    myr_record_batch *batch = recorder->batch;
    batch->has_checkpoint = true;
    batch->quantisation = recorder->quantisation = myr_quantisation_for(frame->units.count);
    myr_write_varint(&batch->rules, MYR_RULES_VERSION);
    myr_write_u64(&batch->rules, myr_sim_hash(sim));
    batch->state = recorder->state;
    batch->state.size = 0;
    recorder->state = (myr_writer){0};
    myr_sim_save(sim, &batch->state);
    if (myr_sim_is_scripted(sim)) myr_tags_write(&frame->units, find_tag, sim, &batch->living_tags);
    recorder->checkpoint_tick = frame->tick;
}

static void add_waiting_orders(myr_recorder *recorder) {
    myr_record_batch *batch = recorder->batch;
    const myr_writer *waiting = &recorder->waiting_orders;
    size_t from = batch->has_checkpoint ? 0 : recorder->waiting_submitted;
    batch->waiting_orders.size = 0;
    if (waiting->size) myr_write_bytes(&batch->waiting_orders, waiting->data + from, waiting->size - from);
    batch->has_new_orders = waiting->size > recorder->waiting_submitted;
    recorder->waiting_submitted = waiting->size;
}

static void submit_batch(myr_recorder *recorder, const myr_frame *frame) {
    myr_record_batch *batch = recorder->batch;
    batch->tick = frame->tick;
    batch->flush_number = recorder->flush_number;
    add_waiting_orders(recorder);
    if (batch->has_checkpoint || batch->tick > batch->from_tick)
        myr_capture_close(&batch->capture, frame, recorder->workers);
    myr_scoreboard_write(frame, &batch->scoreboard);
    if (!myr_objectives_are_empty(&frame->objectives))
        myr_objectives_write(&frame->objectives, &batch->objectives);
    uv_mutex_lock(&recorder->seats_lock);
    batch->seats = recorder->seats;
    batch->seats_changed = recorder->seats_changed;
    recorder->seats_changed = false;
    uv_mutex_unlock(&recorder->seats_lock);
    myr_queue_push(recorder->record_writer.full_batches, &batch);
    recorder->batch = NULL;
}

// False, having done nothing, while the disk is still too far behind.
static bool end_block(myr_recorder *recorder, myr_sim *sim, bool with_checkpoint, bool sync) {
    const myr_frame *frame = myr_sim_frame(sim);
    if (!recorder->batch) {
        if (myr_queue_count(recorder->record_writer.full_batches) > MOST_BATCHES / 2) return false;
        recorder->batch = take_batch(recorder, frame->tick, false);
        if (!recorder->batch) return false;
        with_checkpoint = true;
    }
    if (with_checkpoint) add_checkpoint(recorder, sim);
    recorder->batch->sync = sync;
    submit_batch(recorder, frame);
    recorder->batch = take_batch(recorder, frame->tick, recorder->may_stall);
    if (!recorder->batch)
        MYR_WARNING("%s: the disk is too slow, so the recording has a gap after tick %" PRIu32,
                    myr_recorder_path(recorder), frame->tick);
    return true;
}

// A huge match's full state is as large as ten seconds of its picture, and holds its tick up, so it comes
// half as often.
static bool checkpoint_is_due(myr_recorder *recorder, const myr_frame *frame) {
    uint32_t period = frame->units.count > MYR_HUGE_MATCH_UNITS ? 2 * CHECKPOINT_TICKS : CHECKPOINT_TICKS;
    return frame->tick - recorder->checkpoint_tick >=
           (recorder->record_writer.needs_checkpoint ? RETRY_TICKS : period);
}

void myr_recorder_before_tick(myr_recorder *recorder) {
    if (recorder && !recorder->may_stall) myr_deferral_set_ticking(&recorder->record_writer.deferral, true);
}

void myr_recorder_tick(myr_recorder *recorder, myr_sim *sim, const myr_order *orders, uint32_t order_count) {
    if (!recorder) return;
    const myr_frame *frame = myr_sim_frame(sim);
    recorder->waiting_orders.size = recorder->waiting_submitted = 0;
    bool ends_block = frame->tick % MYR_BLOCK_TICKS == 0;
    bool with_checkpoint = ends_block && checkpoint_is_due(recorder, frame);
    myr_record_batch *batch = recorder->batch;
    if (batch) {
        uint8_t offset = (uint8_t)(frame->tick - batch->from_tick);
        for (uint32_t index = 0; index < order_count; index++) {
            myr_write_u8(&batch->orders, offset);
            myr_order_write(&orders[index], &batch->orders);
        }
        if (hash_is_due(frame) && !with_checkpoint) {
            myr_write_u8(&batch->hashes, offset);
            myr_write_u64(&batch->hashes, myr_sim_hash(sim));
        }
        myr_tags_write_births(&frame->events, find_tag, sim, &batch->born_tags);
        myr_capture_add_events(&batch->capture, &frame->events);
        if (frame->tick % recorder->quantisation.stride == 0)
            myr_capture_add_sample(&batch->capture, frame, recorder->workers);
    }
    if (ends_block) end_block(recorder, sim, with_checkpoint, false);
    myr_deferral_set_ticking(&recorder->record_writer.deferral, false);
}

void myr_recorder_add_waiting_orders(myr_recorder *recorder, const myr_writer *orders) {
    if (recorder) myr_write_bytes(&recorder->waiting_orders, orders->data, orders->size);
}

bool myr_recorder_flush(myr_recorder *recorder, myr_sim *sim, uint64_t number, bool with_checkpoint) {
    if (!recorder) return true;
    // Flushes must not use up the batches, and so cause a gap.
    if (myr_queue_count(recorder->record_writer.full_batches) > MOST_BATCHES / 2) return false;
    recorder->flush_number = number;
    return end_block(recorder, sim, with_checkpoint || recorder->record_writer.needs_checkpoint, true);
}

static bool create_numbered(myr_record_writer *record_writer, const char *path, bool renumber,
                            myr_error *error) {
    for (int number = 1; number <= MOST_RENUMBERINGS; number++) {
        myr_path candidate =
            number == 1 ? myr_path_format("%s", path) : myr_path_numbered(path, (uint64_t)number);
        if (myr_appender_create(&record_writer->file, candidate.text, &record_writer->parts, error))
            return true;
        if (!renumber || !myr_file_exists(candidate.text)) break;
    }
    return false;
}

static bool open_file(myr_record_writer *record_writer, const myr_recorder_config *config, myr_sim *sim,
                      myr_error *error) {
    if (config->append) return myr_appender_reopen(&record_writer->file, config->path, error);
    const char *title = myr_path_name(config->title ? config->title : "");
    myr_head_write(myr_sim_frame(sim), title, find_tag, sim, &record_writer->parts);
    if (config->path) return create_numbered(record_writer, config->path, config->renumber, error);

    myr_match_folder_prune(config->folder, config->keep_bytes ? config->keep_bytes
                                                              : MYR_DEFAULT_MATCH_FOLDER_MB * 1000000ULL);
    char *path = myr_match_folder_new_path(config->folder, error);
    bool created = path && create_numbered(record_writer, path, true, error);
    free(path);
    return created;
}

myr_recorder *myr_recorder_start(const myr_recorder_config *config, myr_sim *sim, myr_error *error) {
    myr_recorder *recorder = MYR_NEW(myr_recorder);
    myr_record_writer *record_writer = &recorder->record_writer;
    if (!open_file(record_writer, config, sim, error)) {
        myr_parts_free(&record_writer->parts);
        free(recorder);
        return NULL;
    }
    const myr_frame *frame = myr_sim_frame(sim);
    myr_tracker_init(&record_writer->tracker, frame->defs, frame->map->size);
    record_writer->full_batches = myr_queue_create(MOST_BATCHES, sizeof(myr_record_batch *));
    record_writer->spare_batches = myr_queue_create(MOST_BATCHES, sizeof(myr_record_batch *));
    myr_deferral_init(&record_writer->deferral);
    recorder->may_stall = config->may_stall;
    recorder->workers = myr_sim_workers(sim);
    if (config->seats) recorder->seats = *config->seats;
    if (config->waiting_orders) myr_recorder_add_waiting_orders(recorder, config->waiting_orders);
    MYR_REQUIRE(uv_mutex_init(&recorder->seats_lock) == 0 && uv_mutex_init(&record_writer->flush_lock) == 0);
    MYR_REQUIRE(uv_thread_create(&recorder->thread, myr_record_writer_run, record_writer) == 0);
    end_block(recorder, sim, true, false);
    return recorder;
}

static void destroy(myr_recorder *recorder) {
    myr_record_writer *record_writer = &recorder->record_writer;
    for (myr_record_batch *batch; myr_queue_pop(record_writer->spare_batches, &batch);) free_batch(batch);
    myr_queue_destroy(record_writer->full_batches);
    myr_queue_destroy(record_writer->spare_batches);
    myr_deferral_free(&record_writer->deferral);
    myr_appender_close(&record_writer->file);
    myr_tracker_free(&record_writer->tracker);
    myr_parts_free(&record_writer->parts);
    myr_writer_free(&recorder->state);
    myr_writer_free(&recorder->waiting_orders);
    uv_mutex_destroy(&record_writer->flush_lock);
    uv_mutex_destroy(&recorder->seats_lock);
    free(recorder);
}

bool myr_recorder_finish(myr_recorder *recorder, myr_sim *sim, myr_error *error) {
    if (!recorder) return true;
    const myr_frame *frame = myr_sim_frame(sim);
    if (!recorder->batch) recorder->batch = take_batch(recorder, frame->tick, true);
    while (recorder->batch_count > 1) free_spare(recorder); // makes room for the state
    add_checkpoint(recorder, sim);
    recorder->batch->sync = recorder->batch->last = true;
    submit_batch(recorder, frame);
    uv_thread_join(&recorder->thread);
    myr_match_folder_mark_newest(myr_recorder_path(recorder));

    bool whole = !recorder->record_writer.last_flush.failed;
    if (!whole) *error = recorder->record_writer.last_flush.error;
    destroy(recorder);
    return whole;
}

void myr_recorder_set_seats(myr_recorder *recorder, const myr_recorded_seats *seats) {
    if (!recorder) return;
    uv_mutex_lock(&recorder->seats_lock);
    recorder->seats = *seats;
    recorder->seats_changed = true;
    uv_mutex_unlock(&recorder->seats_lock);
}

myr_flush_outcome myr_recorder_last_flush(myr_recorder *recorder) {
    uv_mutex_lock(&recorder->record_writer.flush_lock);
    myr_flush_outcome outcome = recorder->record_writer.last_flush;
    uv_mutex_unlock(&recorder->record_writer.flush_lock);
    return outcome;
}

myr_recorder_stats myr_recorder_statistics(myr_recorder *recorder) {
    const myr_record_writer *record_writer = &recorder->record_writer;
    return (myr_recorder_stats){.bytes = record_writer->bytes,
                                .batches_written = record_writer->batches_written,
                                .is_idle = !record_writer->is_busy,
                                .written_tick = record_writer->written_tick,
                                .gaps = record_writer->gaps,
                                .cpu_seconds = (double)record_writer->cpu_ns / MYR_NS_PER_SECOND};
}

const char *myr_recorder_path(const myr_recorder *recorder) {
    return recorder->record_writer.file.path;
}
