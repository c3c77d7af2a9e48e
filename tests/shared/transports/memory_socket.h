// A framed transport whose one socket is memory, which the test fills and empties.
#pragma once

#include "shared/base/memory.h"
#include "shared/transports/framing.h"

#include <stdlib.h>

static inline void open_in_memory(myr_framed_peer *peer, myr_address address) {
    (void)address;
    peer->socket = peer;
}

static inline void poll_nothing(myr_framed_transport *transport, bool must_write) {
    (void)transport, (void)must_write;
}

static inline void leave_alone(myr_framed_peer *peer) {
    (void)peer;
}

static inline void free_transport(myr_framed_transport *transport) {
    free(transport);
}

// It has queued its CONNECT. Destroy it by its transport.
static inline myr_framed_peer *start_memory_peer(uint32_t code) {
    static const myr_socket_ops ops = {open_in_memory, poll_nothing, leave_alone, leave_alone,
                                       free_transport};
    myr_framed_transport *transport = MYR_NEW(myr_framed_transport);
    myr_framed_init(transport, &ops);
    return (myr_framed_peer *)transport->base.ops->connect(&transport->base, (myr_address){0}, 0, code);
}
