// Bad links on loopback. Each client talks to a port of its own here, and a thread passes the datagrams on
// to the server and back: late, out of order, or not at all.
#pragma once

#include "shared/base/error.h"

#include <stdint.h>

typedef struct myr_relay myr_relay;

typedef struct {
    double loss;            // a share
    double latency, jitter; // seconds; the jitter adds anything up to itself
} myr_link_faults;

// The links start without faults. NULL on failure.
myr_relay *myr_relay_start(uint16_t server_port, uint32_t link_count, uint64_t seed, myr_error *error);
void myr_relay_stop(myr_relay *relay);
uint16_t myr_relay_port(const myr_relay *relay, uint32_t link);
void myr_relay_set_faults(myr_relay *relay, uint32_t link, myr_link_faults faults);
// UDP payload that the server has sent to the link, lost or not.
uint64_t myr_relay_bytes(myr_relay *relay, uint32_t link);
