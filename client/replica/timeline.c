#include "client/replica/timeline.h"

#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_BACKLOG_TICKS = 10 * MYR_TICK_HZ, MOST_CUES = 200000 };

void myr_timeline_init(myr_timeline *timeline, const myr_physics *physics, const myr_player *players) {
    timeline->players = players;
    myr_puppets_init(&timeline->puppets, physics, &timeline->effects);
    myr_flights_init(&timeline->flights, physics->defs);
}

void myr_timeline_free(myr_timeline *timeline) {
    myr_puppets_free(&timeline->puppets);
    myr_flights_free(&timeline->flights);
    free(timeline->cues);
}

static void step(myr_timeline *timeline, double tick) {
    myr_puppets_advance(&timeline->puppets, fmax(tick, timeline->puppets.tick));
    myr_flights_advance(&timeline->flights, &timeline->puppets, timeline->players);
}

static void play_cue(myr_timeline *timeline) {
    const myr_cue *cue = &timeline->cues[timeline->first++];
    if (cue->from > timeline->puppets.tick) step(timeline, cue->from);
    if (cue->is_launch)
        myr_flights_add(&timeline->flights, cue->launch);
    else
        myr_puppets_apply(&timeline->puppets, &cue->change, cue->tick);
}

static myr_cue *next_cue(myr_timeline *timeline, uint32_t from, uint32_t tick, bool is_launch) {
    if (timeline->end == timeline->capacity) {
        uint32_t waiting = timeline->end - timeline->first;
        if (waiting) memmove(timeline->cues, timeline->cues + timeline->first, waiting * sizeof(myr_cue));
        timeline->first = 0;
        timeline->end = waiting;
        timeline->capacity = MYR_MAX(timeline->capacity, 3 * waiting + 256);
        timeline->cues = myr_resize(timeline->cues, timeline->capacity, sizeof(myr_cue));
    }
    myr_cue *cue = &timeline->cues[timeline->end++];
    cue->from = from;
    cue->tick = tick;
    cue->is_launch = is_launch;
    return cue;
}

void myr_timeline_add(myr_timeline *timeline, const myr_receipt *receipt, uint32_t from, uint32_t tick) {
    for (uint32_t i = 0; i < receipt->change_count; i++)
        next_cue(timeline, from, tick, false)->change = receipt->changes[i];
    for (uint32_t i = 0; i < receipt->launch_count; i++)
        next_cue(timeline, from, tick, true)->launch = receipt->launches[i];
    while (timeline->first < timeline->end &&
           (timeline->end - timeline->first > MOST_CUES ||
            tick - timeline->cues[timeline->first].tick > LONGEST_BACKLOG_TICKS))
        play_cue(timeline);
}

static bool is_due(const myr_cue *cue, double tick) {
    return cue->from < tick || cue->tick <= tick;
}

void myr_timeline_show(myr_timeline *timeline, double tick, myr_picture *picture) {
    tick = fmax(tick, timeline->puppets.tick);
    while (timeline->first < timeline->end && is_due(&timeline->cues[timeline->first], tick))
        play_cue(timeline);
    step(timeline, tick);

    picture->tick = tick;
    myr_puppets_show(&timeline->puppets, &picture->units);
    myr_flights_show(&timeline->flights, picture);
    picture->effect_count = timeline->effects.count;
    memcpy(picture->effects, timeline->effects.items, picture->effect_count * sizeof(myr_effect));
    timeline->effects.count = 0;
}
