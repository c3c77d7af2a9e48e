// A transport over any ordered stream of bytes, which a back end supplies: both channels travel in it as
// records. docs/protocol.md has their format.
//
// Such a stream loses nothing, so a slow link would only grow a queue. State packets are dropped before
// they enter it instead, while the socket or the other end is behind, and the state stream takes that for
// loss.
#pragma once

#include "shared/net/message_buffer.h"
#include "shared/net/transport.h"

typedef struct myr_framed_transport myr_framed_transport;

typedef struct {
    myr_peer base;
    void *socket; // the back end's; NULL once it is closed

    // Private.
    enum { MYR_FRAMED_OPENING, MYR_FRAMED_CONNECTED, MYR_FRAMED_CLOSING } stage;
    bool is_held; // by the layer above, which must be told when it ends
    myr_message_buffer input, output;
    uint64_t deadline_ns, output_since_ns;
    uint64_t pinged_ns, reliable_bytes, pinged_bytes, acknowledged_bytes;
    bool awaits_pong, owes_pong;
    uint32_t round_trip_ms, best_round_trip_ms;
} myr_framed_peer;

// What a back end does. None of it waits.
typedef struct {
    // Only for a client. Sets the peer's socket, unless it fails at once.
    void (*open)(myr_framed_peer *peer, myr_address address);
    // Passes on what has arrived. With `must_write`, it has just been asked to write.
    void (*poll)(myr_framed_transport *transport, bool must_write);
    // The peer has output: write it now, or in a poll when the socket has room.
    void (*write)(myr_framed_peer *peer);
    // Forgets the peer.
    void (*close)(myr_framed_peer *peer);
    // Frees the transport, which has no peers left.
    void (*destroy)(myr_framed_transport *transport);
} myr_socket_ops;

// The first member of each back end's own struct.
struct myr_framed_transport {
    myr_transport base;
    const myr_socket_ops *sockets;

    // Private.
    myr_framed_peer **peers;
    uint32_t peer_count, next_peer;
    uint8_t packet[MYR_DATAGRAM_BYTES]; // that the last event borrows
};

void myr_framed_init(myr_framed_transport *transport, const myr_socket_ops *sockets);
// A socket that a server has accepted.
myr_framed_peer *myr_framed_accept(myr_framed_transport *transport, myr_address address, void *socket);
// False if the other end sends faster than it is read; the back end then closes the socket.
bool myr_framed_receive(myr_framed_peer *peer, const uint8_t *bytes, size_t size);
// The next bytes to write, at most MYR_MAX_FRAME_BYTES; NULL if there are none.
const uint8_t *myr_framed_take_output(myr_framed_peer *peer, size_t *size);
