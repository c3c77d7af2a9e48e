#include "shared/transports/native/enet.h"

#include "shared/base/clock.h"
#include "shared/base/error.h"
#include "shared/base/fixed.h"
#include "shared/base/limits.h"
#include "shared/base/memory.h"

#include <enet/enet.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/queue.h>

enum {
    FRAGMENT_HEADER_BYTES = 28, // ENet cuts up what is within this of the MTU
    SOCKET_BUFFER_BYTES = 4 << 20,
    SHORTEST_RESEND_MS = 200,
    TIMEOUT_MS = 10000,
    // For a peer that has not yet shown that its address is really its own.
    UNCONFIRMED_TIMEOUT_MS = 4000,
    // Above what a server admits from one address, so that the ones too many can be told why.
    PEERS_PER_ADDRESS = 4 * MYR_MAX_CONNECTIONS_PER_ADDRESS,
    CLOCK_STEP_MS = 100,
};

// A reliable packet that ENet still holds, because it is not yet sent or not yet acknowledged.
typedef struct pending_packet {
    TAILQ_ENTRY(pending_packet) others;
    struct udp_peer *peer;
    uint64_t offset; // of its first byte in the reliable stream
} pending_packet;

typedef struct udp_peer {
    myr_peer base;
    ENetPeer *enet;
    uint32_t resends_counted;
    TAILQ_HEAD(, pending_packet) pending; // the oldest first
    size_t pending_bytes;
    uint64_t stream_bytes; // ever sent on the reliable channel
} udp_peer;

typedef struct {
    myr_transport base;
    ENetHost *host;
    udp_peer *peers;         // as ENet numbers its own
    ENetPacket *last_packet; // that the last event borrows
} udp_transport;

static ENetPeer *enet_peer_of(const myr_peer *peer) {
    return ((const udp_peer *)peer)->enet;
}

static udp_peer *start_peer(udp_transport *udp, ENetPeer *enet) {
    udp_peer *peer = &udp->peers[enet->incomingPeerID];
    peer->base = (myr_peer){.transport = &udp->base, .address = myr_address_from_ipv4(enet->address.host)};
    peer->enet = enet;
    peer->resends_counted = 0;
    return peer;
}

// ENet times everything by the wall clock, so a step of that would look like a long silence of every peer.
// Its clock is left alone within a margin, since each setting can move it back by a millisecond.
static void follow_steady_clock(void) {
    uint32_t steady_ms = (uint32_t)(myr_now_ns() / MYR_NS_PER_MS);
    if (enet_time_get() - steady_ms + CLOCK_STEP_MS > 2 * CLOCK_STEP_MS)
        enet_time_set((uint32_t)(myr_now_ns() / MYR_NS_PER_MS));
}

// ENet's totals have 32 bits, so they are emptied into ours.
static void count_traffic(udp_transport *udp) {
    udp->base.sent_bytes += udp->host->totalSentData;
    udp->base.received_bytes += udp->host->totalReceivedData;
    udp->host->totalSentData = udp->host->totalReceivedData = 0;
}

static void configure(ENetPeer *peer) {
    peer->mtu = MYR_MIN(peer->mtu, (uint32_t)MYR_DATAGRAM_BYTES); // the other end may have asked for more
    enet_peer_timeout(peer, 0, TIMEOUT_MS, TIMEOUT_MS);
    // Without deceleration, ENet never drops state packets because the round trip has grown.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
}

// An error from ENet means no more than an oversized datagram. Whatever is behind it keeps the socket
// readable.
static bool next_event(myr_transport *transport, myr_transport_event *event) {
    udp_transport *udp = (udp_transport *)transport;
    enet_packet_destroy(udp->last_packet);
    udp->last_packet = NULL;
    follow_steady_clock();
    ENetEvent taken;
    bool is_any =
        enet_host_check_events(udp->host, &taken) > 0 || enet_host_service(udp->host, &taken, 0) > 0;
    count_traffic(udp);
    if (!is_any) return false;
    *event = (myr_transport_event){.peer = &udp->peers[taken.peer->incomingPeerID].base, .code = taken.data};
    if (taken.type == ENET_EVENT_TYPE_CONNECT) {
        event->type = MYR_PEER_CONNECTED;
        start_peer(udp, taken.peer);
        configure(taken.peer);
        // With other channels it speaks another protocol, whatever it claims.
        if (taken.peer->channelCount != MYR_CHANNEL_COUNT) event->code = 0;
    } else if (taken.type == ENET_EVENT_TYPE_RECEIVE) {
        event->type = MYR_PEER_RECEIVED;
        event->channel = taken.channelID;
        event->data = taken.packet->data;
        event->size = taken.packet->dataLength;
        udp->last_packet = taken.packet;
    } else {
        event->type = MYR_PEER_DISCONNECTED;
    }
    return true;
}

static uint32_t resend_interval_ms(const ENetPeer *peer) {
    // Nothing is measured yet, and a server on all addresses lets the first request to each go by.
    if (peer->state == ENET_PEER_STATE_CONNECTING) return SHORTEST_RESEND_MS;
    uint32_t estimate = peer->roundTripTime + 4 * peer->roundTripTimeVariance;
    return MYR_CLAMP(estimate, SHORTEST_RESEND_MS, TIMEOUT_MS / 10);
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

// ENet counts resent packets and not their bytes, and zeroes that count now and then.
static void count_resends(udp_peer *peer, uint32_t waiting) {
    uint32_t lost = peer->enet->packetsLost;
    uint32_t resends = lost - (lost >= peer->resends_counted ? peer->resends_counted : 0);
    peer->resends_counted = lost;
    if (waiting)
        peer->base.resent_bytes +=
            resends * (peer->enet->reliableDataInTransit / waiting + MYR_TRANSPORT_OVERHEAD);
}

static void flush(myr_transport *transport) {
    udp_transport *udp = (udp_transport *)transport;
    follow_steady_clock();
    enet_host_flush(udp->host);
    for (size_t i = 0; i < udp->host->peerCount; i++) {
        ENetPeer *peer = &udp->host->peers[i];
        if (peer->state == ENET_PEER_STATE_CONNECTED) {
            count_resends(&udp->peers[i], set_resend_timers(peer));
        } else if (peer->state == ENET_PEER_STATE_CONNECTING) {
            set_resend_timers(peer);
        } else if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            enet_peer_timeout(peer, 0, UNCONFIRMED_TIMEOUT_MS, UNCONFIRMED_TIMEOUT_MS);
            set_resend_timers(peer);
        }
    }
    count_traffic(udp);
}

static bool is_idle(const myr_transport *transport) {
    const ENetHost *host = ((const udp_transport *)transport)->host;
    for (size_t i = 0; i < host->peerCount; i++)
        if (host->peers[i].state != ENET_PEER_STATE_DISCONNECTED) return false;
    return true;
}

static void destroy(myr_transport *transport) {
    udp_transport *udp = (udp_transport *)transport;
    enet_packet_destroy(udp->last_packet);
    enet_host_destroy(udp->host);
    free(udp->peers);
    free(udp);
}

static myr_peer *connect_to(myr_transport *transport, myr_address address, uint16_t port, uint32_t code) {
    udp_transport *udp = (udp_transport *)transport;
    ENetPeer *peer = enet_host_connect(udp->host, &(ENetAddress){myr_address_ipv4(address), port},
                                       MYR_CHANNEL_COUNT, code);
    MYR_ASSERT(peer);
    return &start_peer(udp, peer)->base;
}

// ENet frees a reliable packet when it is acknowledged, or when its connection ends.
static void forget_pending(ENetPacket *packet) {
    pending_packet *pending = packet->userData;
    TAILQ_REMOVE(&pending->peer->pending, pending, others);
    pending->peer->pending_bytes -= packet->dataLength;
    free(pending);
}

static void note_pending(udp_peer *peer, ENetPacket *packet) {
    pending_packet *pending = MYR_NEW(pending_packet);
    *pending = (pending_packet){.peer = peer, .offset = peer->stream_bytes};
    TAILQ_INSERT_TAIL(&peer->pending, pending, others);
    peer->pending_bytes += packet->dataLength;
    peer->stream_bytes += packet->dataLength;
    packet->userData = pending;
    packet->freeCallback = forget_pending;
}

static void send_packet(myr_peer *peer, myr_channel channel, const void *bytes, size_t size) {
    uint32_t flags = channel == MYR_STATE_CHANNEL ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE;
    ENetPacket *packet = enet_packet_create(bytes, size, flags);
    MYR_ASSERT(packet);
    if (channel == MYR_RELIABLE_CHANNEL) note_pending((udp_peer *)peer, packet);
    // This fails only on a connection that is closing, which its own event reports.
    if (enet_peer_send(enet_peer_of(peer), (uint8_t)channel, packet) != 0) enet_packet_destroy(packet);
}

static void disconnect(myr_peer *peer, uint32_t code, bool at_once) {
    follow_steady_clock();
    (at_once ? enet_peer_disconnect_now : enet_peer_disconnect)(enet_peer_of(peer), code);
}

// ENet takes only acknowledgements as signs of life, and a lossy link can lose many of those in a row.
static void keep_alive(myr_peer *peer) {
    enet_peer_of(peer)->earliestTimeout = 0;
}

static myr_peer_status status(const myr_peer *base) {
    const udp_peer *peer = (const udp_peer *)base;
    const pending_packet *oldest = TAILQ_FIRST(&peer->pending);
    return (myr_peer_status){.max_packet_bytes = peer->enet->mtu - FRAGMENT_HEADER_BYTES,
                             .unacknowledged_bytes = peer->pending_bytes,
                             .undelivered_bytes = oldest ? peer->stream_bytes - oldest->offset : 0,
                             .round_trip_ms = peer->enet->roundTripTime,
                             .resend_interval_ms = resend_interval_ms(peer->enet)};
}

static const myr_transport_ops udp_ops = {next_event,  flush,      is_idle,    destroy, connect_to,
                                          send_packet, disconnect, keep_alive, status};

static myr_transport *open_host(const ENetAddress *address, size_t peers, size_t incoming_per_address) {
    ENetHost *host = enet_host_create(address, peers, MYR_CHANNEL_COUNT, 0, 0);
    if (!host) return NULL;
    host->mtu = MYR_DATAGRAM_BYTES;
    // No packet of ours is ever fragmented, so a peer cannot make us set memory aside for a large one.
    host->maximumPacketSize = MYR_DATAGRAM_BYTES;
    host->maximumWaitingData = MYR_MAX_WAITING_BYTES;
    host->duplicatePeers = incoming_per_address;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    fcntl(host->socket, F_SETFD, FD_CLOEXEC);
    udp_transport *udp = MYR_NEW(udp_transport);
    *udp = (udp_transport){{.ops = &udp_ops, .socket = host->socket, .port = host->address.port},
                           .host = host,
                           .peers = MYR_NEW_ARRAY(udp_peer, peers)};
    for (size_t i = 0; i < peers; i++) {
        enet_peer_reset(&host->peers[i]); // which gives it the host's MTU
        TAILQ_INIT(&udp->peers[i].pending);
        start_peer(udp, &host->peers[i]);
    }
    return &udp->base;
}

myr_transport *myr_enet_listen(myr_address address, uint16_t port) {
    return open_host(&(ENetAddress){myr_address_ipv4(address), port}, MYR_MAX_CONNECTIONS, PEERS_PER_ADDRESS);
}

myr_transport *myr_enet_listen_beside(myr_address address, uint16_t port) {
    myr_transport *transport = open_host(NULL, MYR_MAX_CONNECTIONS, PEERS_PER_ADDRESS);
    if (!transport) return NULL;
    transport->port = port;
    if (setsockopt(transport->socket, SOL_SOCKET, SO_REUSEPORT, &(int){1}, sizeof(int)) == 0 &&
        enet_socket_bind(transport->socket, &(ENetAddress){myr_address_ipv4(address), port}) == 0)
        return transport;
    destroy(transport);
    return NULL;
}

myr_transport *myr_enet_open_client(const myr_address *from) {
    return open_host(from ? &(ENetAddress){myr_address_ipv4(*from), 0} : NULL, 1, 0);
}
