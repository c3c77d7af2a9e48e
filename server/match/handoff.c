#include "server/match/handoff.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

#include "server/stream/streamer.h"
#include "shared/base/clock.h"
#include "shared/base/memory.h"

struct myr_handoff {
    atomic_bool watched;
    myr_frame frames[2];

    uv_mutex_t lock;
    uv_cond_t filled;
    myr_frame *reading, *filling;
    bool is_filled;
    atomic_bool is_stale; // ticks have gone by unwatched since the last copy

    // The simulation thread's alone.
    myr_workers *workers;
    myr_events unpassed;
    uint32_t copied_tick;
};

myr_handoff *myr_handoff_create(const myr_frame *model, myr_workers *workers) {
    myr_handoff *handoff = MYR_NEW(myr_handoff);
    handoff->workers = workers;
    handoff->reading = &handoff->frames[0];
    handoff->filling = &handoff->frames[1];
    myr_frame_init_like(handoff->reading, model);
    myr_frame_init_like(handoff->filling, model);
    myr_events_init(&handoff->unpassed, handoff->filling->events.capacity);
    handoff->is_stale = true;
    MYR_REQUIRE(uv_mutex_init(&handoff->lock) == 0 && uv_cond_init(&handoff->filled) == 0);
    return handoff;
}

void myr_handoff_destroy(myr_handoff *handoff) {
    if (!handoff) return;
    myr_frame_free(handoff->reading);
    myr_frame_free(handoff->filling);
    myr_events_free(&handoff->unpassed);
    uv_cond_destroy(&handoff->filled);
    uv_mutex_destroy(&handoff->lock);
    free(handoff);
}

void myr_handoff_set_watched(myr_handoff *handoff, bool watched) {
    handoff->watched = watched;
}

bool myr_handoff_is_watched(const myr_handoff *handoff) {
    return handoff->watched;
}

// The reader holds the lock only to swap two pointers.
static void copy(myr_handoff *handoff, const myr_frame *frame, bool reveals) {
    uv_mutex_lock(&handoff->lock);
    if (!handoff->is_filled || handoff->is_stale) myr_events_clear(&handoff->filling->events);
    myr_frame_copy(handoff->filling, frame, handoff->workers);
    handoff->filling->fog &= !reveals;
    if (myr_events_are_empty(&handoff->filling->events)) {
        myr_events emptied = handoff->filling->events;
        handoff->filling->events = handoff->unpassed;
        handoff->unpassed = emptied;
    } else {
        myr_events_append(&handoff->filling->events, &handoff->unpassed);
    }
    handoff->is_filled = true;
    handoff->is_stale = false;
    uv_mutex_unlock(&handoff->lock);
    uv_cond_signal(&handoff->filled);
    myr_events_clear(&handoff->unpassed);
    handoff->copied_tick = frame->tick;
}

void myr_handoff_pass_tick(myr_handoff *handoff, const myr_frame *frame) {
    if (!handoff->watched) {
        handoff->is_stale = true;
        myr_events_clear(&handoff->unpassed);
        return;
    }
    myr_events_append(&handoff->unpassed, &frame->events);
    if (frame->tick % MYR_SNAPSHOT_TICKS == 0) copy(handoff, frame, false);
}

void myr_handoff_pass_paused(myr_handoff *handoff, const myr_frame *frame) {
    if (handoff->watched && (handoff->is_stale || handoff->copied_tick != frame->tick))
        copy(handoff, frame, false);
}

void myr_handoff_pass_again(myr_handoff *handoff, const myr_frame *frame, bool reveals) {
    if (handoff->watched) copy(handoff, frame, reveals);
}

const myr_frame *myr_handoff_take(myr_handoff *handoff, uint32_t wait_ms) {
    uv_mutex_lock(&handoff->lock);
    if (!handoff->is_filled)
        uv_cond_timedwait(&handoff->filled, &handoff->lock, (uint64_t)wait_ms * MYR_NS_PER_MS);
    if (handoff->is_filled) {
        myr_frame *newest = handoff->filling;
        handoff->filling = handoff->reading;
        handoff->reading = newest;
        handoff->is_filled = false;
    }
    const myr_frame *frame = handoff->is_stale ? NULL : handoff->reading;
    uv_mutex_unlock(&handoff->lock);
    return frame;
}
