#include "server/stream/streamer.h"

#include "server/stream/viewer.h"
#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>

// Seconds between snapshots: at least, however fast the match runs; at most, however slowly; and once it
// stands.
#define SHORTEST_WAIT 0.045
#define LONGEST_WAIT 0.24
#define STANDING_WAIT 0.09
#define LONGEST_WORK 0.06 // seconds into a snapshot, after which no further spectator is served

struct myr_streamer {
    myr_stream_context common;
    myr_stopwatch stopwatch;
    myr_viewer *viewers; // the players, then the spectators in the order of their turns
    bool started;
    uint32_t snapshot_tick;
};

myr_streamer *myr_streamer_create(const myr_frame *model, const myr_stopwatch *stopwatch) {
    myr_streamer *streamer = MYR_NEW(myr_streamer);
    myr_stream_context *common = &streamer->common;
    if (stopwatch) streamer->stopwatch = *stopwatch;
    myr_snapshot_init(&common->snapshot, model);
    common->snapshot.now = -INFINITY;
    common->density_cache = myr_density_cache_create(model->defs);
    common->slot_count = model->units.slot_count;
    common->rows = MYR_RESERVE(uint32_t, MYR_MAX_HELD_UNITS);
    common->due = MYR_RESERVE(myr_correction, MYR_MAX_HELD_UNITS);
    return streamer;
}

void myr_streamer_destroy(myr_streamer *streamer) {
    if (!streamer) return;
    while (streamer->viewers) myr_streamer_remove(streamer, streamer->viewers);
    myr_stream_context *common = &streamer->common;
    myr_snapshot_free(&common->snapshot);
    myr_density_cache_destroy(common->density_cache);
    myr_release(common->rows);
    myr_release(common->due);
    free(streamer);
}

static myr_viewer **first_spectator(myr_streamer *streamer) {
    myr_viewer **place = &streamer->viewers;
    while (*place && (*place)->link.config.player != MYR_SPECTATOR) place = &(*place)->next;
    return place;
}

myr_viewer *myr_streamer_add(myr_streamer *streamer, const myr_viewer_config *config) {
    MYR_ASSERT(config->player >= MYR_SPECTATOR && config->player < MYR_MAX_PLAYERS);
    myr_viewer *viewer = myr_viewer_create(config, &streamer->common);
    myr_viewer **place = first_spectator(streamer);
    viewer->next = *place;
    *place = viewer;
    return viewer;
}

void myr_streamer_remove(myr_streamer *streamer, myr_viewer *viewer) {
    myr_viewer **place = &streamer->viewers;
    while (*place != viewer) place = &(*place)->next;
    *place = viewer->next;
    myr_viewer_destroy(viewer);
}

static bool snapshot_is_due(const myr_streamer *streamer, uint32_t tick, double now) {
    const myr_snapshot *snapshot = &streamer->common.snapshot;
    double waited = now - snapshot->now;
    if (tick / MYR_SNAPSHOT_TICKS != streamer->snapshot_tick / MYR_SNAPSHOT_TICKS)
        return waited >= SHORTEST_WAIT;
    return waited >= (snapshot->span || tick != streamer->snapshot_tick ? LONGEST_WAIT : STANDING_WAIT);
}

static bool is_out_of_time(const myr_streamer *streamer) {
    const myr_stopwatch *watch = &streamer->stopwatch;
    return watch->now && watch->now(watch->context) - streamer->common.snapshot.now > LONGEST_WORK;
}

// Spectators who are passed over go first in the next snapshot.
static void serve_viewers(myr_streamer *streamer) {
    myr_viewer **spectators = first_spectator(streamer), **place = &streamer->viewers;
    for (bool optional = false; *place && !(optional && is_out_of_time(streamer)); place = &(*place)->next) {
        myr_viewer_serve(*place);
        optional |= place == spectators;
    }
    myr_viewer *passed_over = *place, **end = place;
    if (!passed_over) return;
    for (; *end; end = &(*end)->next) myr_viewer_pass_over(*end);
    *end = *spectators;
    *place = NULL;
    *spectators = passed_over;
}

static void run_snapshot(myr_streamer *streamer, const myr_frame *frame, double now) {
    myr_snapshot *snapshot = &streamer->common.snapshot;
    snapshot->frame = frame;
    snapshot->number++;
    snapshot->span = frame->tick - streamer->snapshot_tick;
    snapshot->now = now;
    streamer->snapshot_tick = frame->tick;

    bool anyone = false, any_player = false;
    for (const myr_viewer *viewer = streamer->viewers; viewer; viewer = viewer->next) {
        anyone |= viewer->has_feedback;
        any_player |= viewer->has_feedback && viewer->link.config.player != MYR_SPECTATOR;
    }
    if (anyone) myr_snapshot_prepare(snapshot, any_player && frame->fog);
    if (anyone) myr_loss_sampler_update(&streamer->common.loss_sampler, snapshot, any_player && frame->fog);
    if (any_player) myr_army_summary_update(&streamer->common.army_summary, snapshot);
    serve_viewers(streamer);
    myr_events_clear(&snapshot->events);
    snapshot->frame = NULL;
}

void myr_streamer_encode(myr_streamer *streamer, const myr_frame *frame, double now) {
    myr_stream_context *common = &streamer->common;
    if (!streamer->started) streamer->snapshot_tick = common->newest_tick = frame->tick;
    streamer->started = true;
    MYR_ASSERT(frame->tick >= common->newest_tick);
    if (frame->tick > common->newest_tick) myr_events_append(&common->snapshot.events, &frame->events);
    common->newest_tick = frame->tick;

    if (snapshot_is_due(streamer, frame->tick, now)) run_snapshot(streamer, frame, now);
    for (myr_viewer *viewer = streamer->viewers; viewer; viewer = viewer->next)
        myr_downlink_repeat(&viewer->link, now);
}
