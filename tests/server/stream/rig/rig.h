// A simulation, a streamer and some mirrors in one thread, joined by simulated links on a simulated clock.
#pragma once

#include "client/replica/replica.h"
#include "server/setup/setup.h"
#include "server/sim/sim.h"
#include "server/stream/streamer.h"
#include "shared/base/limits.h"
#include "shared/base/random.h"
#include "tools/soak/clients/accuracy.h"
#include "tools/soak/clients/relay.h"

enum {
    RIG_CLIENTS = 16,
    RIG_STEPS_PER_TICK = 4,
    RIG_STEPS_PER_SECOND = RIG_STEPS_PER_TICK * MYR_TICK_HZ,
    RIG_OVERHEAD = 30, // bytes on each datagram
    RIG_HISTORY = 64,  // ticks
    RIG_IN_FLIGHT = 1024,
};

#define RIG_BAD_LINK ((myr_link_faults){.loss = 0.2, .latency = 0.1, .jitter = 0.1})

typedef struct {
    double due;
    bool to_server;
    size_t size;
    uint8_t bytes[MYR_MAX_STATE_BYTES];
} rig_datagram;

typedef struct {
    struct stream_rig *rig;
    int player;
    myr_view view;
    myr_link_faults faults;
    double line_rate, line_free_at; // a bottleneck toward the client, in bytes a second; zero: none
    bool stalled;
    uint32_t warm_up_ticks; // before which nothing is measured

    myr_viewer *viewer;
    myr_replica *replica;
    myr_picture picture;
    myr_rng rng;
    rig_datagram *in_flight;
    uint32_t in_flight_count;

    myr_accuracy accuracy;
    myr_truth_sample *samples[RIG_HISTORY];
    uint32_t joined_tick, compared_tick, shots[RIG_HISTORY];
    uint32_t effects[MYR_EFFECT_DEATH + 1];
    uint64_t bytes, digest;                          // of all that the server has sent
    uint32_t recent[RIG_STEPS_PER_SECOND + 1], peak; // bytes by step, and the most in any second
} rig_client;

typedef struct stream_rig {
    myr_scenario *scenario;
    myr_sim *sim;
    myr_streamer *streamer;
    myr_sight *sight;
    uint64_t step;
    double now, tick_times[RIG_HISTORY];
    uint32_t steps_per_tick, sample_ticks; // no sample is taken if the latter is zero
    bool paused;
    const myr_frame *shown_frame; // unless NULL, streamed in place of the simulation's
    myr_order orders[8];          // for the next tick
    uint32_t order_count, client_count;
    rig_client *clients[RIG_CLIENTS];
    double seconds_per_packet; // that encoding is taken to cost
    uint32_t packets_in_step;
} stream_rig;

stream_rig *rig_open(myr_setup_options options);
void rig_close(stream_rig *rig);
const myr_frame *rig_frame(const stream_rig *rig);

// `view` is as --view takes it.
rig_client *rig_join(stream_rig *rig, int player, const char *view, uint32_t bytes_per_second);
void rig_order(stream_rig *rig, myr_order order);
void rig_step(stream_rig *rig);
void rig_run(stream_rig *rig, double seconds);
// Pauses the match, and runs until the server takes every client to be settled. False if that takes longer.
bool rig_settle(stream_rig *rig, double seconds);

// The client's picture, brought up to its clock.
const myr_picture *rig_picture(rig_client *client);
myr_soak_client_report rig_report(const rig_client *client);
// Of a paused match. If not, the error says why.
bool rig_has_converged(rig_client *client, myr_error *error);
