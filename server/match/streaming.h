// The streaming thread: it takes frames from the simulation, and hands state packets to the network thread,
// which calls every function here. A slot is a number below MYR_MAX_MEMBERS that stands for one client.
#pragma once

#include <uv.h>

#include "server/match/handoff.h"
#include "server/ops/metrics.h"
#include "server/stream/streamer.h"
#include "shared/net/link.h"

typedef struct myr_streaming myr_streaming;

typedef struct {
    uint32_t slot, generation;
    uint32_t size;
    uint8_t bytes[MYR_DATAGRAM_BYTES];
} myr_state_packet;

typedef struct {
    bool is_settled; // it has acknowledged all that it needs of `tick`
    uint32_t tick;
    myr_viewer_stats stats;
} myr_viewer_progress;

// Sends on `wake` when there are packets to take.
myr_streaming *myr_streaming_start(const myr_frame *model, myr_handoff *handoff, myr_metrics *metrics,
                                   uv_async_t *wake);
void myr_streaming_stop(myr_streaming *streaming);

// The sink in `config` is not used.
void myr_streaming_add(myr_streaming *streaming, uint32_t slot, const myr_viewer_config *config);
void myr_streaming_remove(myr_streaming *streaming, uint32_t slot);
void myr_streaming_pass_feedback(myr_streaming *streaming, uint32_t slot, const uint8_t *packet, size_t size);
void myr_streaming_charge(myr_streaming *streaming, uint32_t slot, uint32_t bytes);
myr_viewer_progress myr_streaming_progress(myr_streaming *streaming, uint32_t slot);

// The next packet for a slot's present client; false if there is none.
bool myr_streaming_take(myr_streaming *streaming, myr_state_packet *packet);
