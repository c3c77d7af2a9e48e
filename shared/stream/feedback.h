// What a client tells the stream. Each one is complete, so any may be lost.
#pragma once

#include "shared/base/bytes.h"
#include "shared/base/limits.h"
#include "shared/stream/view.h"

typedef struct {
    uint8_t epoch;
    uint16_t number;         // of this feedback
    uint16_t next_undecided; // every state packet before this one has been decoded or given up for good
    uint8_t lost[MYR_MAX_PACKETS_IN_FLIGHT / 8]; // a bit for each of the latest of those, by number
    uint8_t loss;                                // the share of datagrams that never come, in 1/256
    uint32_t bytes_received;                     // of all state packets and their copies; it wraps
    myr_view view;
} myr_feedback;

void myr_feedback_write(const myr_feedback *feedback, myr_writer *writer);
// False if the bytes are no feedback.
bool myr_feedback_read(myr_feedback *feedback, const uint8_t *bytes, size_t size);

void myr_feedback_set_lost(myr_feedback *feedback, uint32_t number, bool lost);
bool myr_feedback_is_lost(const myr_feedback *feedback, uint32_t number);
