// What carries packets between two programs. A connection has one reliable, ordered channel and one of
// datagrams. The handshake, encryption, limits and bans lie above this interface, and shared/transports holds
// its back ends. A transport and its peers are for one thread.
#pragma once

#include "shared/net/address.h"

#include <stddef.h>

// The most that a datagram may hold, with the transport's own headers. Tunnels and IPv6 promise only 1,280
// bytes with the IP headers, and many drop what is larger without a word.
#define MYR_DATAGRAM_BYTES 1200
// What a transport is expected to add to a packet that travels alone.
#define MYR_TRANSPORT_OVERHEAD 10

typedef enum { MYR_RELIABLE_CHANNEL, MYR_STATE_CHANNEL, MYR_CHANNEL_COUNT } myr_channel;

typedef struct myr_transport myr_transport;

// The other end of one connection. Its transport may use it for another once it is disconnected.
typedef struct {
    myr_transport *transport;
    myr_address address;
    uint32_t resent_bytes; // the transport adds to this, and whoever keeps a budget empties it
    char failure[96];      // why connecting failed, where the transport knows
    void *owner;           // for the layer above
} myr_peer;

typedef struct {
    size_t max_packet_bytes;
    size_t unacknowledged_bytes; // of the reliable channel, sent or still queued
    // The same, with all that was sent after the oldest of them. The other end may have acknowledged those
    // later bytes, but must hold them until the gap is filled.
    size_t undelivered_bytes;
    uint32_t round_trip_ms, resend_interval_ms;
} myr_peer_status;

typedef struct {
    enum { MYR_PEER_CONNECTED, MYR_PEER_RECEIVED, MYR_PEER_DISCONNECTED } type;
    myr_peer *peer;
    uint32_t code; // that the other end gave when connecting or disconnecting; 0 after a timeout
    myr_channel channel;
    const uint8_t *data; // good until the next event is taken
    size_t size;
} myr_transport_event;

typedef struct {
    // Never waits. False if nothing has happened.
    bool (*next_event)(myr_transport *transport, myr_transport_event *event);
    // Sends what is queued, and what must be sent again. Call about 50 times a second unless it is idle.
    void (*flush)(myr_transport *transport);
    // Whether nobody is connected, connecting or disconnecting.
    bool (*is_idle)(const myr_transport *transport);
    void (*destroy)(myr_transport *transport);

    myr_peer *(*connect)(myr_transport *transport, myr_address address, uint16_t port, uint32_t code);
    void (*send)(myr_peer *peer, myr_channel channel, const void *bytes, size_t size);
    // Repeats the code until it is acknowledged, or with `at_once` sends it once and forgets the peer.
    void (*disconnect)(myr_peer *peer, uint32_t code, bool at_once);
    // A packet has proved to be authentic, so the peer must not time out yet.
    void (*keep_alive)(myr_peer *peer);
    myr_peer_status (*status)(const myr_peer *peer);
} myr_transport_ops;

// The first member of each back end's own struct.
struct myr_transport {
    const myr_transport_ops *ops;
    int socket; // readable when there may be events; -1 where nothing can wait for that
    // Without a socket, it calls this when something has arrived, if it is set.
    void (*on_arrival)(void *context);
    void *arrival_context;
    uint16_t port;
    uint64_t sent_bytes, received_bytes; // in all
};

static inline myr_peer_status myr_peer_get_status(const myr_peer *peer) {
    return peer->transport->ops->status(peer);
}

static inline void myr_peer_disconnect(myr_peer *peer, uint32_t code, bool at_once) {
    peer->owner = NULL;
    peer->transport->ops->disconnect(peer, code, at_once);
}
