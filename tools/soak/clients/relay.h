// Bad links on loopback. Each client talks to a port of its own here, and a thread passes the datagrams on
// to the server and back: late, out of order, or not at all.
#pragma once

#include "shared/base/error.h"

#include <stdint.h>

typedef struct myr_relay myr_relay;

typedef struct {
    double loss;            // a share
    double latency, jitter; // seconds; the jitter adds anything up to itself
    uint32_t path_bytes;    // as a tunnel does, drops what is larger with its IP and UDP headers; 0: no limit
} myr_link_faults;

// The links start without faults. NULL on failure.
myr_relay *myr_relay_start(uint16_t server_port, uint32_t link_count, uint64_t seed, myr_error *error);
void myr_relay_stop(myr_relay *relay);
uint16_t myr_relay_port(const myr_relay *relay, uint32_t link);
void myr_relay_set_faults(myr_relay *relay, uint32_t link, myr_link_faults faults);
// Loses the next `count` datagrams each way that are nearly full, as those of a large message are.
void myr_relay_lose_burst(myr_relay *relay, uint32_t link, uint32_t count);
// The server sees the client's next datagram come from a new port, as when a router forgets a mapping.
void myr_relay_change_port(myr_relay *relay, uint32_t link);
// The largest UDP payload that either side has sent to the link.
uint32_t myr_relay_largest_datagram(myr_relay *relay, uint32_t link);
// UDP payload that the server has sent to the link, lost or not.
uint64_t myr_relay_bytes(myr_relay *relay, uint32_t link);
