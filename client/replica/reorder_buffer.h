// Puts state packets back in order, gives up on those that stay away, and keeps the score for feedback.
#pragma once

#include "shared/stream/feedback.h"
#include "shared/stream/packet.h"

typedef struct {
    bool waiting;
    uint32_t seen; // the number of the last packet that came to this place, plus one
    double arrived_at;
    myr_packet_header header;
    size_t size, body_at;
    uint8_t bytes[MYR_MAX_STATE_BYTES];
} myr_buffered_packet;

typedef struct {
    myr_buffered_packet entries[MYR_MAX_PACKETS_IN_FLIGHT]; // by number
    uint32_t next_undecided, end; // of the numbers that are decided, and of those seen
    uint32_t taken_tick;
    double first_copies_sent, first_copies_come; // both fade with time
    uint64_t packets, packets_lost;
    myr_feedback feedback; // its part about packets
} myr_reorder_buffer;

// `packet` has been read as far as the end of the header. True if this is the first copy to come.
bool myr_reorder_buffer_add(myr_reorder_buffer *reorder_buffer, myr_packet_header header, myr_reader packet,
                            double now);
// The next packet in order, good until the next call; or NULL. One is taken ahead of missing ones if it
// came before `overdue_at`, or if a picture of `shown_tick` needs it.
const myr_buffered_packet *myr_reorder_buffer_take(myr_reorder_buffer *reorder_buffer, double overdue_at,
                                                   double shown_tick);
