#include "server/match/handoff.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

#include "server/stream/streamer.h"
#include "shared/base/clock.h"
#include "shared/base/memory.h"

struct myr_handoff {
    atomic_bool watched;

    uv_mutex_t lock; // the reader holds it for as long as it has the frame
    uv_cond_t filled;
    myr_frame frame;
    bool is_filled;       // since the reader last took it
    atomic_bool is_stale; // ticks have gone by unwatched since the last copy

    // The simulation thread's alone.
    myr_workers *workers;
    myr_events unpassed;
    uint32_t copied_tick;
    bool is_due;
};

myr_handoff *myr_handoff_create(const myr_frame *model, myr_workers *workers) {
    myr_handoff *handoff = MYR_NEW(myr_handoff);
    handoff->workers = workers;
    myr_frame_init_like(&handoff->frame, model);
    myr_events_init(&handoff->unpassed, handoff->frame.events.capacity);
    handoff->is_stale = true;
    MYR_REQUIRE(uv_mutex_init(&handoff->lock) == 0 && uv_cond_init(&handoff->filled) == 0);
    return handoff;
}

void myr_handoff_destroy(myr_handoff *handoff) {
    if (!handoff) return;
    myr_frame_free(&handoff->frame);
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

static void copy_and_unlock(myr_handoff *handoff, const myr_frame *frame, bool reveals) {
    myr_frame *copy = &handoff->frame;
    if (!handoff->is_filled || handoff->is_stale) myr_events_clear(&copy->events);
    myr_frame_copy(copy, frame, handoff->workers);
    copy->fog &= !reveals;
    if (myr_events_are_empty(&copy->events)) {
        myr_events emptied = copy->events;
        copy->events = handoff->unpassed;
        handoff->unpassed = emptied;
    } else {
        myr_events_append(&copy->events, &handoff->unpassed);
    }
    handoff->is_filled = true;
    handoff->is_stale = false;
    uv_mutex_unlock(&handoff->lock);
    uv_cond_signal(&handoff->filled);
    myr_events_clear(&handoff->unpassed);
    handoff->copied_tick = frame->tick;
    handoff->is_due = false;
}

static void copy_unless_taken(myr_handoff *handoff, const myr_frame *frame) {
    if (uv_mutex_trylock(&handoff->lock) == 0) copy_and_unlock(handoff, frame, false);
}

void myr_handoff_pass_tick(myr_handoff *handoff, const myr_frame *frame) {
    if (!handoff->watched) {
        handoff->is_stale = true;
        myr_events_clear(&handoff->unpassed);
        return;
    }
    myr_events_append(&handoff->unpassed, &frame->events);
    handoff->is_due |= frame->tick % MYR_SNAPSHOT_TICKS == 0;
    if (handoff->is_due) copy_unless_taken(handoff, frame);
}

void myr_handoff_pass_paused(myr_handoff *handoff, const myr_frame *frame) {
    if (handoff->watched && (handoff->is_stale || handoff->copied_tick != frame->tick))
        copy_unless_taken(handoff, frame);
}

void myr_handoff_pass_again(myr_handoff *handoff, const myr_frame *frame, bool reveals) {
    if (!handoff->watched) return;
    uv_mutex_lock(&handoff->lock);
    copy_and_unlock(handoff, frame, reveals);
}

const myr_frame *myr_handoff_take(myr_handoff *handoff, uint32_t wait_ms) {
    uv_mutex_lock(&handoff->lock);
    if (!handoff->is_filled)
        uv_cond_timedwait(&handoff->filled, &handoff->lock, (uint64_t)wait_ms * MYR_NS_PER_MS);
    handoff->is_filled = false;
    return handoff->is_stale ? NULL : &handoff->frame;
}

void myr_handoff_give_back(myr_handoff *handoff) {
    uv_mutex_unlock(&handoff->lock);
}
