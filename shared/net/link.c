#include "shared/net/link.h"

#include <fcntl.h>
#include <sodium.h>

#include "shared/base/error.h"
#include "shared/base/fixed.h"
#include "shared/base/limits.h"

enum {
    FRAGMENT_HEADER_BYTES = 28, // ENet cuts up what is within this of the MTU
    SOCKET_BUFFER_BYTES = 4 << 20,
    SHORTEST_RESEND_MS = 200,
    SMALLEST_PIECE_BYTES = 200,
    SILENCE_MS = 10000,
    CALLER_SILENCE_MS = 4000,
};

ENetHost *myr_host_create(const ENetAddress *address, size_t peers) {
    ENetHost *host = enet_host_create(address, peers, MYR_CHANNEL_COUNT, 0, 0);
    if (!host) return NULL;
    host->mtu = MYR_DATAGRAM_BYTES;
    // No packet of ours is ever fragmented, so a peer cannot make us set memory aside for a large one.
    host->maximumPacketSize = MYR_DATAGRAM_BYTES;
    host->maximumWaitingData = MYR_MAX_WAITING_BYTES;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    fcntl(host->socket, F_SETFD, FD_CLOEXEC);
    return host;
}

void myr_link_init(myr_link *link, ENetPeer *peer) {
    *link = (myr_link){.peer = peer};
}

void myr_link_free(myr_link *link) {
    myr_message_buffer_free(&link->outbox);
    myr_message_buffer_free(&link->inbox);
    sodium_memzero(link, sizeof *link);
}

void myr_link_tune(myr_link *link) {
    enet_peer_timeout(link->peer, 0, SILENCE_MS, SILENCE_MS);
    // Without deceleration, ENet never drops state packets because the round trip has grown.
    enet_peer_throttle_configure(link->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
}

static uint32_t resend_interval_ms(const ENetPeer *peer) {
    uint32_t estimate = peer->roundTripTime + 4 * peer->roundTripTimeVariance;
    return MYR_CLAMP(estimate, SHORTEST_RESEND_MS, SILENCE_MS / 10);
}

// ENet resends after one round trip and doubles that each time. On a fast link it then repeats whatever the
// other end takes a frame to acknowledge, and on a lossy one it holds an order up for seconds. It has no
// setting for either, so the timers of its unacknowledged commands are set here. Returns their number.
static uint32_t set_resend_timers(ENetPeer *peer) {
    uint32_t waiting = 0;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListNode *node = enet_list_begin(sent); node != enet_list_end(sent);
         node = enet_list_next(node)) {
        ((ENetOutgoingCommand *)node)->roundTripTimeout = resend_interval_ms(peer);
        waiting++;
    }
    peer->nextTimeout = peer->host->serviceTime;
    return waiting;
}

void myr_link_tend_caller(ENetPeer *peer) {
    enet_peer_timeout(peer, 0, CALLER_SILENCE_MS, CALLER_SILENCE_MS);
    set_resend_timers(peer);
}

uint32_t myr_link_tend(myr_link *link) {
    ENetPeer *peer = link->peer;
    uint32_t waiting = set_resend_timers(peer);
    // ENet zeroes this count now and then.
    uint32_t resends = peer->packetsLost - (peer->packetsLost >= link->resends_seen ? link->resends_seen : 0);
    link->resends_seen = peer->packetsLost;
    return waiting
               ? resends * (peer->reliableDataInTransit / waiting + MYR_RELIABLE_OVERHEAD - MYR_SEAL_BYTES)
               : 0;
}

size_t myr_link_max_payload(const myr_link *link) {
    return MYR_MIN(link->peer->mtu, MYR_DATAGRAM_BYTES) - FRAGMENT_HEADER_BYTES -
           myr_cipher_overhead(MYR_STATE_CHANNEL);
}

static void send_packet(myr_link *link, myr_channel channel, const void *bytes, size_t size) {
    uint32_t flags = channel == MYR_STATE_CHANNEL ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE;
    ENetPacket *packet = enet_packet_create(bytes, size, flags);
    MYR_ASSERT(packet);
    // This fails only on a connection that is closing, which its own event reports.
    if (enet_peer_send(link->peer, (uint8_t)channel, packet) != 0) enet_packet_destroy(packet);
}

static void send_sealed(myr_link *link, myr_channel channel, const uint8_t *plain, size_t size) {
    MYR_ASSERT(size <= myr_link_max_payload(link));
    uint8_t sealed[MYR_DATAGRAM_BYTES];
    myr_cipher_seal(&link->cipher, channel, plain, size, sealed);
    send_packet(link, channel, sealed, size + myr_cipher_overhead(channel));
}

void myr_link_send_hello(myr_link *link, const void *hello, size_t size) {
    send_packet(link, MYR_RELIABLE_CHANNEL, hello, size);
}

void myr_link_send_state(myr_link *link, const uint8_t *packet, size_t size) {
    send_sealed(link, MYR_STATE_CHANNEL, packet, size);
}

// What ENet holds back for its own window counts too: its queue has no bound.
static size_t unacknowledged_bytes(const myr_link *link) {
    size_t bytes = link->peer->reliableDataInTransit;
    ENetList *queued = &link->peer->outgoingCommands;
    for (ENetListNode *node = enet_list_begin(queued); node != enet_list_end(queued);
         node = enet_list_next(node)) {
        const ENetOutgoingCommand *command = (const ENetOutgoingCommand *)node;
        if (command->command.header.command & ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE)
            bytes += command->fragmentLength;
    }
    return bytes;
}

size_t myr_link_send_outbox(myr_link *link, size_t allowance, uint32_t bytes_per_second) {
    if (!myr_message_buffer_size(&link->outbox)) return 0;
    size_t window = (size_t)bytes_per_second * resend_interval_ms(link->peer) / 1000 * 3 / 4;
    window = MYR_MIN(window, (size_t)ENET_PROTOCOL_MAXIMUM_WINDOW_SIZE);
    size_t unacknowledged = unacknowledged_bytes(link);
    allowance = MYR_MIN(allowance, window - MYR_MIN(window, unacknowledged));

    size_t spent = 0;
    while (myr_message_buffer_size(&link->outbox) && spent + MYR_RELIABLE_OVERHEAD < allowance) {
        size_t wanted = MYR_MIN(myr_message_buffer_size(&link->outbox), myr_link_max_payload(link));
        size_t size = MYR_MIN(wanted, allowance - spent - MYR_RELIABLE_OVERHEAD);
        if (size < MYR_MIN(wanted, (size_t)SMALLEST_PIECE_BYTES)) break;
        send_sealed(link, MYR_RELIABLE_CHANNEL, myr_message_buffer_take_bytes(&link->outbox, size), size);
        spent += size + MYR_RELIABLE_OVERHEAD;
    }
    return spent;
}

bool myr_link_is_drained(const myr_link *link) {
    return !myr_message_buffer_size(&link->outbox) && !unacknowledged_bytes(link);
}

static bool open_packet(myr_link *link, myr_channel channel, const ENetPacket *packet, uint8_t *plain,
                        size_t *size) {
    if (packet->dataLength > MYR_DATAGRAM_BYTES ||
        !myr_cipher_open(&link->cipher, channel, packet->data, packet->dataLength, plain))
        return false;
    *size = packet->dataLength - myr_cipher_overhead(channel);
    // ENet takes only acknowledgements as signs of life, and a lossy link can lose many of those in a row.
    link->peer->earliestTimeout = 0;
    return true;
}

bool myr_link_receive_state(myr_link *link, const ENetPacket *packet, uint8_t plain[MYR_DATAGRAM_BYTES],
                            size_t *size) {
    return open_packet(link, MYR_STATE_CHANNEL, packet, plain, size);
}

bool myr_link_receive_into_inbox(myr_link *link, const ENetPacket *packet) {
    uint8_t plain[MYR_DATAGRAM_BYTES];
    size_t size = 0;
    if (!open_packet(link, MYR_RELIABLE_CHANNEL, packet, plain, &size)) return false;
    myr_message_buffer_put_bytes(&link->inbox, plain, size);
    return true;
}
