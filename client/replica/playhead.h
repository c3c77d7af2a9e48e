// The clock of the picture: as close behind the packets as their timing allows, and never past the newest.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MYR_TIMED_ROUNDS = 48 };

typedef struct {
    double first_at, last_at; // of its packets' arrivals
    uint32_t tick;
    uint32_t needed_from; // the tick beyond which the picture needs this round
} myr_round_timing;

typedef struct {
    bool started;
    uint32_t newest_tick;
    double tick, now;
    double speed; // the latest hint that was not a pause
    myr_round_timing rounds[MYR_TIMED_ROUNDS];
    uint32_t round_count;
    // The line that the clock steers for: `goal` at `goal_at`, and on at `rate` ticks a second.
    double goal, goal_at, rate;
    double jitter, delay; // seconds
} myr_playhead;

// Of a packet's first arrival. `span` is its ticks since the round before.
void myr_playhead_hear(myr_playhead *playhead, uint32_t tick, uint32_t span, double now);
void myr_playhead_set_speed(myr_playhead *playhead, double speed);
double myr_playhead_advance(myr_playhead *playhead, double now);
