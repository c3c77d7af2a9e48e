// What has been decoded and waits for the picture to reach it.
#pragma once

#include "client/replica/shell_tracker.h"
#include "shared/stream/packet.h"

typedef struct {
    uint32_t from, tick; // it takes effect once the picture is past `from`, and is true at `tick`
    bool is_launch;
    union {
        myr_unit_change change;
        myr_launch launch;
    };
} myr_timed_event;

typedef struct {
    myr_timed_event *events; // those from `first` to `end` wait
    uint32_t first, end, capacity;
    myr_effect_list effects;
    myr_interpolator interpolator;
    myr_shell_tracker shell_tracker;
    const myr_player *players;
} myr_timeline;

// `players` gives the teams, and may change.
void myr_timeline_init(myr_timeline *timeline, const myr_physics *physics, const myr_player *players);
void myr_timeline_free(myr_timeline *timeline);
// Takes a packet's changes and launches. If too much is waiting, the oldest is played.
void myr_timeline_add(myr_timeline *timeline, const myr_sent_packet *sent_packet, uint32_t from,
                      uint32_t tick);
// Plays forward to `tick`, and fills the units, shells and effects.
void myr_timeline_show(myr_timeline *timeline, double tick, myr_picture *picture);
