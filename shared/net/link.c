#include "shared/net/link.h"

#include "shared/base/error.h"
#include "shared/base/fixed.h"
#include "shared/base/limits.h"

#include <sodium.h>

enum {
    SMALLEST_PIECE_BYTES = 200,
    LARGEST_WINDOW_BYTES = 65536,
    // A receiver that holds its limit behind a lost packet refuses even that packet, and so for ever.
    MOST_UNDELIVERED_BYTES = MYR_MAX_WAITING_BYTES / 2,
};

void myr_link_free(myr_link *link) {
    myr_message_buffer_free(&link->outbox);
    myr_message_buffer_free(&link->inbox);
    sodium_memzero(link, sizeof *link);
}

static size_t max_payload(myr_peer_status status) {
    return status.max_packet_bytes - myr_cipher_overhead(MYR_STATE_CHANNEL);
}

size_t myr_link_max_payload(const myr_link *link) {
    return max_payload(myr_peer_get_status(link->peer));
}

static void send_sealed(myr_link *link, myr_channel channel, const uint8_t *plain, size_t size) {
    uint8_t sealed[MYR_DATAGRAM_BYTES];
    MYR_ASSERT(size + myr_cipher_overhead(channel) <= sizeof sealed);
    myr_cipher_seal(&link->cipher, channel, plain, size, sealed);
    link->peer->transport->ops->send(link->peer, channel, sealed, size + myr_cipher_overhead(channel));
}

void myr_link_send_hello(myr_link *link, const void *hello, size_t size) {
    link->peer->transport->ops->send(link->peer, MYR_RELIABLE_CHANNEL, hello, size);
}

void myr_link_send_state(myr_link *link, const uint8_t *packet, size_t size) {
    send_sealed(link, MYR_STATE_CHANNEL, packet, size);
}

static size_t room_below(size_t limit, size_t used) {
    return limit - MYR_MIN(limit, used);
}

size_t myr_link_send_outbox(myr_link *link, size_t max_bytes, uint32_t bytes_per_second) {
    if (!myr_message_buffer_size(&link->outbox)) return 0;
    myr_peer_status status = myr_peer_get_status(link->peer);
    size_t window = (size_t)bytes_per_second * status.resend_interval_ms / 1000 * 3 / 4;
    window = MYR_MIN(window, (size_t)LARGEST_WINDOW_BYTES);
    max_bytes = MYR_MIN(max_bytes, room_below(window, status.unacknowledged_bytes));
    max_bytes = MYR_MIN(max_bytes, room_below(MOST_UNDELIVERED_BYTES, status.undelivered_bytes));
    size_t spent = 0;
    while (myr_message_buffer_size(&link->outbox) && spent + MYR_RELIABLE_OVERHEAD < max_bytes) {
        size_t wanted = MYR_MIN(myr_message_buffer_size(&link->outbox), max_payload(status));
        size_t size = MYR_MIN(wanted, max_bytes - spent - MYR_RELIABLE_OVERHEAD);
        if (size < MYR_MIN(wanted, (size_t)SMALLEST_PIECE_BYTES)) break;
        send_sealed(link, MYR_RELIABLE_CHANNEL, myr_message_buffer_take_bytes(&link->outbox, size), size);
        spent += size + MYR_RELIABLE_OVERHEAD;
    }
    return spent;
}

bool myr_link_is_drained(const myr_link *link) {
    return !myr_message_buffer_size(&link->outbox) && !myr_peer_get_status(link->peer).unacknowledged_bytes;
}

static bool open_packet(myr_link *link, myr_channel channel, const myr_transport_event *packet,
                        uint8_t *plain, size_t *size) {
    if (packet->size > MYR_DATAGRAM_BYTES ||
        !myr_cipher_open(&link->cipher, channel, packet->data, packet->size, plain))
        return false;
    *size = packet->size - myr_cipher_overhead(channel);
    link->peer->transport->ops->keep_alive(link->peer);
    return true;
}

bool myr_link_receive_state(myr_link *link, const myr_transport_event *packet,
                            uint8_t plain[MYR_DATAGRAM_BYTES], size_t *size) {
    return open_packet(link, MYR_STATE_CHANNEL, packet, plain, size);
}

bool myr_link_receive_into_inbox(myr_link *link, const myr_transport_event *packet) {
    uint8_t plain[MYR_DATAGRAM_BYTES];
    size_t size = 0;
    if (!open_packet(link, MYR_RELIABLE_CHANNEL, packet, plain, &size)) return false;
    myr_message_buffer_put_bytes(&link->inbox, plain, size);
    return true;
}
