// One end of an encrypted connection: state packets, and a stream of reliable messages.
#pragma once

#include "shared/net/cipher.h"
#include "shared/net/message_buffer.h"
#include "shared/net/transport.h"

// What the transport and the encryption add to a packet that travels alone.
#define MYR_STATE_OVERHEAD (MYR_TRANSPORT_OVERHEAD + MYR_STATE_NUMBER_BYTES + MYR_SEAL_BYTES)
#define MYR_RELIABLE_OVERHEAD (MYR_TRANSPORT_OVERHEAD + MYR_SEAL_BYTES)

// Zeroed, with a peer, it is ready for the key exchange.
typedef struct {
    myr_peer *peer;
    myr_cipher cipher;
    myr_message_buffer outbox, inbox;
} myr_link;

void myr_link_free(myr_link *link);

// The most plain bytes that one packet holds.
size_t myr_link_max_payload(const myr_link *link);
void myr_link_send_hello(myr_link *link, const void *hello, size_t size);
void myr_link_send_state(myr_link *link, const uint8_t *packet, size_t size);
// Sends from the outbox. It spends at most `max_bytes` of UDP payload, and leaves so little unacknowledged
// that resending all of it stays under `bytes_per_second`. Returns what it spent.
size_t myr_link_send_outbox(myr_link *link, size_t max_bytes, uint32_t bytes_per_second);
// Whether the other end has acknowledged every message.
bool myr_link_is_drained(const myr_link *link);

// Both are false for a packet that is forged, replayed or too long.
bool myr_link_receive_state(myr_link *link, const myr_transport_event *packet,
                            uint8_t plain[MYR_DATAGRAM_BYTES], size_t *size);
bool myr_link_receive_into_inbox(myr_link *link, const myr_transport_event *packet);
