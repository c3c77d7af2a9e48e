// How many bytes a second a client's link is trusted to carry.
#pragma once

#include "shared/stream/feedback.h"

typedef struct {
    double rate, most;
    double ceiling;             // what the link delivered when it was last full
    double shortest_round_trip; // with its queues empty
    uint32_t backoffs;          // in a row

    // The interval that is being watched.
    double began_at, quickest_round_trip;
    uint64_t sent_before;
    uint32_t received_before;
} myr_congestion;

void myr_congestion_init(myr_congestion *congestion, double most);
// Call with each round trip that is measured. `sent` counts the bytes of all state packets so far.
void myr_congestion_update(myr_congestion *congestion, const myr_feedback *feedback, uint64_t sent,
                           double round_trip, double now);
