// The clock of the picture: as close behind the packets as their timing allows, and never past the newest.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MYR_TIMED_SNAPSHOTS = 48 };

typedef struct {
    double first_at, last_at; // of its packets' arrivals
    uint32_t tick;
    uint32_t needed_from; // the tick beyond which the picture needs this snapshot
} myr_snapshot_timing;

typedef struct {
    bool started;
    uint32_t newest_tick;
    double newest_at; // when that tick first arrived
    double tick, now;
    double speed; // the latest hint that was not a pause
    myr_snapshot_timing snapshots[MYR_TIMED_SNAPSHOTS];
    uint32_t snapshot_count;
    // The line that the clock steers for: `goal` at `goal_at`, and on at `rate` ticks a second.
    double goal, goal_at, rate;
    double jitter, delay; // seconds
} myr_playout_clock;

// Of a packet's first arrival. `span` is its ticks since the snapshot before.
void myr_playout_clock_note_arrival(myr_playout_clock *playout_clock, uint32_t tick, uint32_t span,
                                    double now);
void myr_playout_clock_set_speed(myr_playout_clock *playout_clock, double speed);
double myr_playout_clock_advance(myr_playout_clock *playout_clock, double now);
