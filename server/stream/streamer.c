#include "server/stream/streamer.h"

#include "server/stream/viewer.h"
#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>

// Seconds between rounds: at least, however fast the match runs; at most, however slowly; and once it stands.
#define SHORTEST_WAIT 0.045
#define LONGEST_WAIT 0.24
#define STANDING_WAIT 0.09
#define LONGEST_WORK 0.06 // seconds into a round, after which no further spectator is served

struct myr_streamer {
    myr_commons commons;
    myr_stopwatch stopwatch;
    myr_viewer *viewers; // the players, then the spectators in the order of their turns
    bool started;
    uint32_t round_tick;
};

myr_streamer *myr_streamer_create(const myr_frame *model, const myr_stopwatch *stopwatch) {
    myr_streamer *streamer = MYR_NEW(myr_streamer);
    myr_commons *commons = &streamer->commons;
    if (stopwatch) streamer->stopwatch = *stopwatch;
    myr_round_init(&commons->round, model);
    commons->round.now = -INFINITY;
    commons->census = myr_census_create(model->defs);
    commons->slot_count = model->units.slot_count;
    commons->rows = MYR_RESERVE(uint32_t, MYR_MAX_HELD_UNITS);
    commons->due = MYR_RESERVE(myr_correction, MYR_MAX_HELD_UNITS);
    return streamer;
}

void myr_streamer_destroy(myr_streamer *streamer) {
    if (!streamer) return;
    while (streamer->viewers) myr_streamer_remove(streamer, streamer->viewers);
    myr_commons *commons = &streamer->commons;
    myr_round_free(&commons->round);
    myr_census_destroy(commons->census);
    myr_release(commons->rows);
    myr_release(commons->due);
    free(streamer);
}

static myr_viewer **first_spectator(myr_streamer *streamer) {
    myr_viewer **place = &streamer->viewers;
    while (*place && (*place)->link.config.player != MYR_SPECTATOR) place = &(*place)->next;
    return place;
}

myr_viewer *myr_streamer_add(myr_streamer *streamer, const myr_viewer_config *config) {
    MYR_ASSERT(config->player >= MYR_SPECTATOR && config->player < MYR_MAX_PLAYERS);
    myr_viewer *viewer = myr_viewer_create(config, &streamer->commons);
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

static bool round_is_due(const myr_streamer *streamer, uint32_t tick, double now) {
    const myr_round *round = &streamer->commons.round;
    double waited = now - round->now;
    if (tick / MYR_SNAPSHOT_TICKS != streamer->round_tick / MYR_SNAPSHOT_TICKS)
        return waited >= SHORTEST_WAIT;
    return waited >= (round->span || tick != streamer->round_tick ? LONGEST_WAIT : STANDING_WAIT);
}

static bool is_out_of_time(const myr_streamer *streamer) {
    const myr_stopwatch *watch = &streamer->stopwatch;
    return watch->now && watch->now(watch->context) - streamer->commons.round.now > LONGEST_WORK;
}

// Spectators who are passed over go first in the next round.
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

static void run_round(myr_streamer *streamer, const myr_frame *frame, double now) {
    myr_round *round = &streamer->commons.round;
    round->frame = frame;
    round->number++;
    round->span = frame->tick - streamer->round_tick;
    round->now = now;
    streamer->round_tick = frame->tick;

    bool anyone = false, any_player = false;
    for (const myr_viewer *viewer = streamer->viewers; viewer; viewer = viewer->next) {
        anyone |= viewer->heard;
        any_player |= viewer->heard && viewer->link.config.player != MYR_SPECTATOR;
    }
    if (anyone) myr_round_prepare(round, any_player && frame->fog);
    if (any_player) myr_muster_take(&streamer->commons.muster, round);
    serve_viewers(streamer);
    myr_events_clear(&round->events);
    round->frame = NULL;
}

void myr_streamer_encode(myr_streamer *streamer, const myr_frame *frame, double now) {
    myr_commons *commons = &streamer->commons;
    if (!streamer->started) streamer->round_tick = commons->newest_tick = frame->tick;
    streamer->started = true;
    MYR_ASSERT(frame->tick >= commons->newest_tick);
    if (frame->tick > commons->newest_tick) myr_events_append(&commons->round.events, &frame->events);
    commons->newest_tick = frame->tick;

    if (round_is_due(streamer, frame->tick, now)) run_round(streamer, frame, now);
    for (myr_viewer *viewer = streamer->viewers; viewer; viewer = viewer->next)
        myr_downlink_repeat(&viewer->link, now);
}
