// Turns frames into each client's state packets. It knows no socket or clock, and one thread calls it.
// Times are seconds on any steady clock.
#pragma once

#include "shared/stream/player_state.h"
#include "shared/world/frame.h"

#define MYR_SNAPSHOT_TICKS 3

typedef struct myr_streamer myr_streamer;
typedef struct myr_viewer myr_viewer; // one client of a streamer

// The bytes are good during the call. Send each packet as one unsequenced datagram.
typedef void myr_packet_sink(void *context, const uint8_t *packet, size_t size);

typedef struct {
    int player;                // or MYR_SPECTATOR, who sees everything
    uint8_t epoch;             // as its replica's; change it with each new replica on one connection
    uint32_t bytes_per_second; // of UDP payload, in any one second; at least 900
    uint32_t max_packet_bytes; // handed to `send`; at least 400
    uint32_t packet_overhead;  // what the transport and the encryption add to each
    myr_packet_sink *send;
    void *context;
} myr_viewer_config;

typedef struct {
    uint64_t packets, bytes, packets_lost;
    uint32_t units_held, tick_acknowledged;
    double round_trip;
} myr_viewer_stats;

// Reads the time in the middle of a call.
typedef struct {
    double (*now)(void *context);
    void *context;
} myr_stopwatch;

// One for each match. The model gives the map and definitions, which must outlive it, and the capacities.
// With a stopwatch, spectators take turns when serving them all would make the players' next snapshot late.
myr_streamer *myr_streamer_create(const myr_frame *model, const myr_stopwatch *stopwatch);
void myr_streamer_destroy(myr_streamer *streamer); // with its viewers

// Nothing is sent until the first feedback arrives, so add a client as soon as it is admitted.
myr_viewer *myr_streamer_add(myr_streamer *streamer, const myr_viewer_config *config);
void myr_streamer_remove(myr_streamer *streamer, myr_viewer *viewer);

// Call about 30 times a second with the newest frame, also while that stays the same: events up to a tick
// already seen are ignored. It needs only the frames whose tick is a multiple of MYR_SNAPSHOT_TICKS, and the
// one at which the match pauses or ends; the events of skipped ones must be carried over (myr_events_append).
// The frame is only read, during the call, and its index may be stale.
void myr_streamer_encode(myr_streamer *streamer, const myr_frame *frame, double now);

// A packet from myr_replica_feedback. False if it is malformed.
bool myr_viewer_receive(myr_viewer *viewer, const uint8_t *packet, size_t size, double now);
// Counts bytes that went to the client outside the stream (handshake, map, chat) against its budget.
void myr_viewer_charge(myr_viewer *viewer, uint32_t bytes, double now);
// True once the client has acknowledged all that it needs of the last frame encoded. Before exiting, go on
// encoding the last frame until this holds for everyone, or a few seconds have passed.
bool myr_viewer_is_up_to_date(const myr_viewer *viewer);
myr_viewer_stats myr_viewer_statistics(const myr_viewer *viewer);
