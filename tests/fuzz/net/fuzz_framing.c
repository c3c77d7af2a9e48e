// The bytes that a WebSocket delivers, from either end.
#include "shared/base/error.h"
#include "shared/base/fixed.h"
#include "tests/fuzz/fuzz.h"
#include "tests/shared/transports/memory_socket.h"

enum { PIECE_BYTES = 7 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    myr_framed_peer *peer = start_memory_peer(0);
    myr_transport *transport = peer->base.transport;
    bool is_connected = false, has_ended = false;
    for (size_t at = 0; at < size && !has_ended; at += PIECE_BYTES) {
        MYR_ASSERT(myr_framed_receive(peer, data + at, MYR_MIN(size - at, (size_t)PIECE_BYTES)));
        for (myr_transport_event event; transport->ops->next_event(transport, &event);) {
            MYR_ASSERT(!has_ended && event.size <= MYR_DATAGRAM_BYTES);
            has_ended = event.type == MYR_PEER_DISCONNECTED;
            MYR_ASSERT(has_ended || is_connected == (event.type == MYR_PEER_RECEIVED));
            is_connected = true;
        }
        transport->ops->flush(transport);
    }
    transport->ops->destroy(transport);
    return 0;
}

void myr_fuzz_make_seeds(void) {
    myr_framed_peer *peer = start_memory_peer(1);
    myr_transport *transport = peer->base.transport;
    transport->ops->send(&peer->base, MYR_RELIABLE_CHANNEL, "a message", 9);
    transport->ops->send(&peer->base, MYR_STATE_CHANNEL, "a state", 7);
    myr_peer_disconnect(&peer->base, 2, false);
    size_t size = 0;
    const uint8_t *bytes = myr_framed_take_output(peer, &size);
    myr_fuzz_seed(bytes, size);
    transport->ops->destroy(transport);
}
