// One end of a connection over ENet: sealed state packets, and a sealed stream of reliable messages.
#pragma once

#include <enet/enet.h>

#include "shared/net/cipher.h"
#include "shared/net/message_buffer.h"

#define MYR_DATAGRAM_BYTES 1400
// What ENet and the seal add to a packet that travels alone.
#define MYR_STATE_OVERHEAD (10 + MYR_STATE_NUMBER_BYTES + MYR_SEAL_BYTES)
#define MYR_RELIABLE_OVERHEAD (10 + MYR_SEAL_BYTES)

typedef struct {
    ENetPeer *peer;
    myr_cipher cipher;
    myr_message_buffer outbox, inbox;
    uint32_t resends_seen;
} myr_link;

// Without an address the host only connects. NULL on failure, with errno set.
ENetHost *myr_host_create(const ENetAddress *address, size_t peers);

void myr_link_init(myr_link *link, ENetPeer *peer);
void myr_link_free(myr_link *link);
// Call when ENet reports the connection.
void myr_link_tune(myr_link *link);
// Call after each flush of the host. Returns about how many bytes ENet has resent since the last call.
uint32_t myr_link_tend(myr_link *link);
// The same for a peer that has called, and not yet shown that its address is really its own.
void myr_link_tend_caller(ENetPeer *peer);

// The most that one packet holds before ENet would cut it up.
size_t myr_link_max_payload(const myr_link *link);
void myr_link_send_hello(myr_link *link, const void *hello, size_t size);
void myr_link_send_state(myr_link *link, const uint8_t *packet, size_t size);
// Sends from the outbox. It spends at most `allowance` bytes of UDP payload, and leaves so little
// unacknowledged that resending all of it stays under `bytes_per_second`. Returns what it spent.
size_t myr_link_send_outbox(myr_link *link, size_t allowance, uint32_t bytes_per_second);
// Whether the other end has acknowledged every message.
bool myr_link_is_drained(const myr_link *link);

// Both are false for a packet that is forged, replayed or too long.
bool myr_link_receive_state(myr_link *link, const ENetPacket *packet, uint8_t plain[MYR_DATAGRAM_BYTES],
                            size_t *size);
bool myr_link_receive_into_inbox(myr_link *link, const ENetPacket *packet);
