#include "client/replica/timeline.h"

#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_BACKLOG_TICKS = 10 * MYR_TICK_HZ, MOST_EVENTS = 200000 };

void myr_timeline_init(myr_timeline *timeline, const myr_physics *physics, const myr_player *players) {
    timeline->players = players;
    myr_interpolator_init(&timeline->interpolator, physics, &timeline->effects);
    myr_shell_tracker_init(&timeline->shell_tracker, physics->defs);
}

void myr_timeline_free(myr_timeline *timeline) {
    myr_interpolator_free(&timeline->interpolator);
    myr_shell_tracker_free(&timeline->shell_tracker);
    free(timeline->events);
}

static void step(myr_timeline *timeline, double tick) {
    myr_interpolator_advance(&timeline->interpolator, fmax(tick, timeline->interpolator.tick));
    myr_shell_tracker_advance(&timeline->shell_tracker, &timeline->interpolator, timeline->players);
}

static void play_event(myr_timeline *timeline) {
    const myr_timed_event *event = &timeline->events[timeline->first++];
    if (event->from > timeline->interpolator.tick) step(timeline, event->from);
    if (event->is_launch)
        myr_shell_tracker_add(&timeline->shell_tracker, event->launch);
    else
        myr_interpolator_apply(&timeline->interpolator, &event->change, event->tick);
}

static myr_timed_event *next_event(myr_timeline *timeline, uint32_t from, uint32_t tick, bool is_launch) {
    if (timeline->end == timeline->capacity) {
        uint32_t waiting = timeline->end - timeline->first;
        if (waiting)
            memmove(timeline->events, timeline->events + timeline->first, waiting * sizeof(myr_timed_event));
        timeline->first = 0;
        timeline->end = waiting;
        timeline->capacity = MYR_MAX(timeline->capacity, 3 * waiting + 256);
        timeline->events = myr_resize(timeline->events, timeline->capacity, sizeof(myr_timed_event));
    }
    myr_timed_event *event = &timeline->events[timeline->end++];
    event->from = from;
    event->tick = tick;
    event->is_launch = is_launch;
    return event;
}

void myr_timeline_add(myr_timeline *timeline, const myr_sent_packet *sent_packet, uint32_t from,
                      uint32_t tick) {
    for (uint32_t i = 0; i < sent_packet->change_count; i++)
        next_event(timeline, from, tick, false)->change = sent_packet->changes[i];
    for (uint32_t i = 0; i < sent_packet->launch_count; i++)
        next_event(timeline, from, tick, true)->launch = sent_packet->launches[i];
    while (timeline->first < timeline->end &&
           (timeline->end - timeline->first > MOST_EVENTS ||
            tick - timeline->events[timeline->first].tick > LONGEST_BACKLOG_TICKS))
        play_event(timeline);
}

static bool is_due(const myr_timed_event *event, double tick) {
    return event->from < tick || event->tick <= tick;
}

void myr_timeline_show(myr_timeline *timeline, double tick, myr_picture *picture) {
    tick = fmax(tick, timeline->interpolator.tick);
    while (timeline->first < timeline->end && is_due(&timeline->events[timeline->first], tick))
        play_event(timeline);
    step(timeline, tick);

    picture->tick = tick;
    myr_interpolator_show(&timeline->interpolator, &picture->units);
    myr_shell_tracker_show(&timeline->shell_tracker, picture);
    picture->effect_count = timeline->effects.count;
    memcpy(picture->effects, timeline->effects.items, picture->effect_count * sizeof(myr_effect));
    timeline->effects.count = 0;
}
