#include "server/recording/recorder.h"

#include "server/recording/scribe.h"
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/paths.h"
#include "shared/matchfile/head.h"
#include "shared/matchfile/match_folder.h"
#include "shared/matchfile/standing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define MOST_REELS 16 // eight seconds of play may wait for the disk
#define MOST_STALLING_REELS 3
#define CHECKPOINT_TICKS (30 * MYR_TICK_HZ)
#define RETRY_TICKS (5 * MYR_TICK_HZ) // between full states that a full disk has refused
#define MOST_RENUMBERINGS 100000

struct myr_recorder {
    myr_scribe scribe;
    uv_thread_t thread;
    bool may_stall;

    // The simulation thread's.
    myr_reel *reel; // NULL in a gap
    uint32_t reel_count, checkpoint_tick;
    myr_grain grain;
    myr_writer state; // lent to one reel at a time, where it can be: it is the largest buffer by far

    uv_mutex_t seats_lock;
    myr_recorded_seats seats;
    bool seats_changed;
};

// A hash costs a good part of a tick, which only a small match has to spare.
static bool hash_is_due(const myr_frame *frame) {
    uint32_t units = frame->units.count;
    return units <= 2000 || frame->tick % (units <= 50000 ? MYR_BLOCK_TICKS : 20 * MYR_BLOCK_TICKS) == 0;
}

static void free_reel(myr_reel *reel) {
    myr_footage_free(&reel->footage);
    myr_writer_free(&reel->orders);
    myr_writer_free(&reel->hashes);
    myr_writer_free(&reel->standing);
    myr_writer_free(&reel->rules);
    myr_writer_free(&reel->state);
    free(reel);
}

// Makes another only when all are in use, so a disk that keeps up costs the memory of two.
static myr_reel *take_reel(myr_recorder *recorder, uint32_t tick, bool wait) {
    myr_reel *reel = NULL;
    if (!myr_queue_pop(recorder->scribe.spare_reels, &reel)) {
        if (recorder->reel_count < (recorder->may_stall ? MOST_STALLING_REELS : MOST_REELS)) {
            recorder->reel_count++;
            reel = MYR_NEW(myr_reel);
        } else if (!wait || !myr_queue_pop_within(recorder->scribe.spare_reels, &reel, MYR_WAIT_FOREVER)) {
            return NULL;
        }
    }
    if (reel->state.capacity) {
        myr_writer_free(&recorder->state);
        recorder->state = reel->state;
        reel->state = (myr_writer){0};
    }
    myr_footage_clear(&reel->footage);
    reel->orders.size = reel->hashes.size = reel->standing.size = reel->rules.size = 0;
    reel->has_checkpoint = reel->sync = false;
    reel->from_tick = tick;
    return reel;
}

static void add_checkpoint(myr_recorder *recorder, myr_sim *sim) {
    const myr_frame *frame = myr_sim_frame(sim);
    myr_reel *reel = recorder->reel;
    reel->has_checkpoint = true;
    reel->grain = recorder->grain = myr_grain_for(frame->units.count);
    myr_write_varint(&reel->rules, MYR_RULES_VERSION);
    myr_write_u64(&reel->rules, myr_sim_hash(sim));
    reel->state = recorder->state;
    reel->state.size = 0;
    recorder->state = (myr_writer){0};
    myr_sim_save(sim, &reel->state);
    recorder->checkpoint_tick = frame->tick;
}

static void hand_over(myr_recorder *recorder, const myr_frame *frame) {
    myr_reel *reel = recorder->reel;
    reel->tick = frame->tick;
    myr_footage_close(&reel->footage, frame);
    myr_standing_write(frame, &reel->standing);
    uv_mutex_lock(&recorder->seats_lock);
    reel->seats = recorder->seats;
    reel->seats_changed = recorder->seats_changed;
    recorder->seats_changed = false;
    uv_mutex_unlock(&recorder->seats_lock);
    myr_queue_push(recorder->scribe.full_reels, &reel);
    recorder->reel = NULL;
}

// Does nothing while the disk is still too far behind.
static void end_block(myr_recorder *recorder, myr_sim *sim, bool with_checkpoint, bool sync) {
    const myr_frame *frame = myr_sim_frame(sim);
    if (!recorder->reel) {
        if (myr_queue_count(recorder->scribe.full_reels) > MOST_REELS / 2) return;
        recorder->reel = take_reel(recorder, frame->tick, false);
        if (!recorder->reel) return;
        with_checkpoint = true;
    }
    if (with_checkpoint) add_checkpoint(recorder, sim);
    recorder->reel->sync = sync;
    hand_over(recorder, frame);
    recorder->reel = take_reel(recorder, frame->tick, recorder->may_stall);
    if (!recorder->reel)
        MYR_WARNING("%s: the disk is too slow, so the recording has a gap after tick %" PRIu32,
                    myr_recorder_path(recorder), frame->tick);
}

static bool checkpoint_is_due(myr_recorder *recorder, uint32_t tick) {
    return tick - recorder->checkpoint_tick >=
           (recorder->scribe.needs_checkpoint ? RETRY_TICKS : CHECKPOINT_TICKS);
}

void myr_recorder_tick(myr_recorder *recorder, myr_sim *sim, const myr_order *orders, uint32_t order_count) {
    if (!recorder) return;
    const myr_frame *frame = myr_sim_frame(sim);
    bool ends_block = frame->tick % MYR_BLOCK_TICKS == 0;
    bool with_checkpoint = ends_block && checkpoint_is_due(recorder, frame->tick);
    myr_reel *reel = recorder->reel;
    if (reel) {
        uint8_t offset = (uint8_t)(frame->tick - reel->from_tick);
        for (uint32_t index = 0; index < order_count; index++) {
            myr_write_u8(&reel->orders, offset);
            myr_order_write(&orders[index], &reel->orders);
        }
        if (hash_is_due(frame) && !with_checkpoint) {
            myr_write_u8(&reel->hashes, offset);
            myr_write_u64(&reel->hashes, myr_sim_hash(sim));
        }
        myr_footage_add_events(&reel->footage, &frame->events);
        if (frame->tick % recorder->grain.stride == 0) myr_footage_add_sample(&reel->footage, frame);
    }
    if (ends_block) end_block(recorder, sim, with_checkpoint, false);
}

void myr_recorder_save(myr_recorder *recorder, myr_sim *sim) {
    if (recorder) end_block(recorder, sim, true, true);
}

static const char *find_tag(const void *sim, myr_id unit) {
    return myr_sim_tag(sim, unit);
}

// "a/b.myriad" becomes "a/b-2.myriad".
static myr_path numbered_path(const char *path, int number) {
    const char *name = myr_path_name(path), *dot = strrchr(name, '.');
    if (!dot || dot == name) dot = name + strlen(name);
    return number == 1 ? myr_path_format("%s", path)
                       : myr_path_format("%.*s-%d%s", (int)(dot - path), path, number, dot);
}

static bool create_numbered(myr_scribe *scribe, const char *path, bool renumber, myr_error *error) {
    for (int number = 1; number <= MOST_RENUMBERINGS; number++) {
        myr_path candidate = numbered_path(path, number);
        if (myr_appender_create(&scribe->file, candidate.text, &scribe->parts, error)) return true;
        if (!renumber || !myr_file_exists(candidate.text)) break;
    }
    return false;
}

static bool open_file(myr_scribe *scribe, const myr_recorder_config *config, myr_sim *sim, myr_error *error) {
    if (config->append) return myr_appender_reopen(&scribe->file, config->path, error);
    const char *title = myr_path_name(config->title ? config->title : "");
    myr_head_write(myr_sim_frame(sim), title, find_tag, sim, &scribe->parts);
    if (config->path) return create_numbered(scribe, config->path, config->renumber, error);

    myr_match_folder_prune(config->folder, config->keep_bytes ? config->keep_bytes
                                                              : MYR_DEFAULT_MATCH_FOLDER_MB * 1000000ULL);
    char *path = myr_match_folder_new_path(config->folder, error);
    bool created = path && create_numbered(scribe, path, true, error);
    free(path);
    return created;
}

myr_recorder *myr_recorder_start(const myr_recorder_config *config, myr_sim *sim, myr_error *error) {
    myr_recorder *recorder = MYR_NEW(myr_recorder);
    myr_scribe *scribe = &recorder->scribe;
    if (!open_file(scribe, config, sim, error)) {
        myr_parts_free(&scribe->parts);
        free(recorder);
        return NULL;
    }
    const myr_frame *frame = myr_sim_frame(sim);
    myr_tracker_init(&scribe->tracker, frame->defs, frame->map->size);
    scribe->full_reels = myr_queue_create(MOST_REELS, sizeof(myr_reel *));
    scribe->spare_reels = myr_queue_create(MOST_REELS, sizeof(myr_reel *));
    recorder->may_stall = config->may_stall;
    if (config->seats) recorder->seats = *config->seats;
    MYR_REQUIRE(uv_mutex_init(&recorder->seats_lock) == 0);
    MYR_REQUIRE(uv_thread_create(&recorder->thread, myr_scribe_run, scribe) == 0);
    end_block(recorder, sim, true, false);
    return recorder;
}

static void destroy(myr_recorder *recorder) {
    myr_scribe *scribe = &recorder->scribe;
    for (myr_reel *reel; myr_queue_pop(scribe->spare_reels, &reel);) free_reel(reel);
    myr_queue_destroy(scribe->full_reels);
    myr_queue_destroy(scribe->spare_reels);
    myr_appender_close(&scribe->file);
    myr_tracker_free(&scribe->tracker);
    myr_parts_free(&scribe->parts);
    myr_writer_free(&recorder->state);
    uv_mutex_destroy(&recorder->seats_lock);
    free(recorder);
}

bool myr_recorder_finish(myr_recorder *recorder, myr_sim *sim, myr_error *error) {
    if (!recorder) return true;
    const myr_frame *frame = myr_sim_frame(sim);
    if (!recorder->reel) recorder->reel = take_reel(recorder, frame->tick, true);
    add_checkpoint(recorder, sim);
    recorder->reel->sync = recorder->reel->last = true;
    hand_over(recorder, frame);
    uv_thread_join(&recorder->thread);

    bool whole = !recorder->scribe.failing;
    if (!whole) *error = recorder->scribe.error;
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

myr_recorder_stats myr_recorder_statistics(myr_recorder *recorder) {
    const myr_scribe *scribe = &recorder->scribe;
    return (myr_recorder_stats){.bytes = scribe->bytes,
                                .written_tick = scribe->written_tick,
                                .gaps = scribe->gaps,
                                .cpu_seconds = (double)scribe->cpu_ns / MYR_NS_PER_SECOND};
}

const char *myr_recorder_path(const myr_recorder *recorder) {
    return recorder->scribe.file.path;
}
