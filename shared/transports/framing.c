#include "shared/transports/framing.h"

#include "shared/base/clock.h"
#include "shared/base/error.h"
#include "shared/base/fixed.h"
#include "shared/base/limits.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

// CONNECT and DISCONNECT never change, so that any two versions can tell each other why they cannot talk.
typedef enum { CONNECT, DISCONNECT, PING, PONG, RELIABLE, STATE } record_type;

enum {
    PING_MS = 250,
    TIMEOUT_MS = 10000,
    // Whoever disconnects lets the other end close the socket, since closing first can discard the reason.
    LINGER_MS = 2000,
    // State packets are dropped while output has waited this long for the socket,
    LONGEST_WRITE_MS = 50,
    // or a pong is this late. Only the second shows a queue that lies in a proxy.
    LONGEST_QUEUE_MS = 300,
    SHORTEST_RESEND_MS = 200,
};

static uint64_t in_ms(uint64_t ms) {
    return myr_now_ns() + ms * MYR_NS_PER_MS;
}

static uint64_t ms_since(uint64_t then_ns) {
    return (myr_now_ns() - then_ns) / MYR_NS_PER_MS;
}

static myr_framed_transport *transport_of(const myr_framed_peer *peer) {
    return (myr_framed_transport *)peer->base.transport;
}

static void put_record(myr_framed_peer *peer, record_type type, const void *bytes, size_t size) {
    if (!peer->socket) return;
    uint8_t record[1 + MYR_DATAGRAM_BYTES] = {(uint8_t)type};
    MYR_ASSERT(size < sizeof record);
    if (size) memcpy(record + 1, bytes, size);
    if (!myr_message_buffer_size(&peer->output)) peer->output_since_ns = myr_now_ns();
    myr_message_buffer_put(&peer->output, record, 1 + size);
}

static void put_code(myr_framed_peer *peer, record_type type, uint32_t code) {
    uint8_t bytes[sizeof code];
    myr_writer writer = myr_writer_over(bytes, sizeof bytes);
    myr_write_u32(&writer, code);
    put_record(peer, type, bytes, sizeof bytes);
}

static void close_socket(myr_framed_peer *peer) {
    if (peer->socket) transport_of(peer)->sockets->close(peer);
    peer->socket = NULL;
}

static myr_framed_peer *add_peer(myr_framed_transport *transport, myr_address address) {
    myr_framed_peer *peer = MYR_NEW(myr_framed_peer);
    *peer = (myr_framed_peer){.base = {.transport = &transport->base, .address = address},
                              .deadline_ns = in_ms(TIMEOUT_MS)};
    transport->peers = myr_resize(transport->peers, transport->peer_count + 1, sizeof(myr_framed_peer *));
    return transport->peers[transport->peer_count++] = peer;
}

static void remove_peer(myr_framed_transport *transport, uint32_t index) {
    myr_framed_peer *peer = transport->peers[index];
    close_socket(peer);
    myr_message_buffer_free(&peer->input);
    myr_message_buffer_free(&peer->output);
    free(peer);
    transport->peers[index] = transport->peers[--transport->peer_count];
}

myr_framed_peer *myr_framed_accept(myr_framed_transport *transport, myr_address address, void *socket) {
    myr_framed_peer *peer = add_peer(transport, address);
    peer->socket = socket;
    put_code(peer, CONNECT, 0);
    return peer;
}

bool myr_framed_receive(myr_framed_peer *peer, const uint8_t *bytes, size_t size) {
    peer->base.transport->received_bytes += size;
    if (peer->stage == MYR_FRAMED_CLOSING) return true;
    myr_message_buffer_put_bytes(&peer->input, bytes, size);
    return myr_message_buffer_size(&peer->input) <= MYR_MAX_WAITING_BYTES;
}

const uint8_t *myr_framed_take_output(myr_framed_peer *peer, size_t *size) {
    *size = MYR_MIN(myr_message_buffer_size(&peer->output), (size_t)MYR_MAX_FRAME_BYTES);
    peer->base.transport->sent_bytes += *size;
    return *size ? myr_message_buffer_take_bytes(&peer->output, *size) : NULL;
}

// The stream keeps its order, so a pong also acknowledges all that was sent before its ping.
static void take_pong(myr_framed_peer *peer) {
    peer->awaits_pong = false;
    peer->acknowledged_bytes = peer->pinged_bytes;
    uint32_t sample = (uint32_t)ms_since(peer->pinged_ns) + 1; // rounded up, so that zero means none yet
    bool is_first = !peer->best_round_trip_ms;
    peer->best_round_trip_ms = is_first ? sample : MYR_MIN(peer->best_round_trip_ms, sample);
    peer->round_trip_ms = is_first ? sample : (3 * peer->round_trip_ms + sample) / 4;
    peer->deadline_ns = in_ms(TIMEOUT_MS);
}

typedef enum { HAS_EVENT, NO_EVENT, HAS_ENDED } record_outcome;

// Each end has one ping under way at most, so pings and pongs cannot be used to flood.
static record_outcome take_record(myr_framed_peer *peer, myr_reader *record, myr_transport_event *event) {
    record_type type = myr_read_u8(record);
    size_t size = myr_reader_left(record);
    if (type == DISCONNECT) {
        event->code = myr_read_u32(record);
    } else if (peer->stage == MYR_FRAMED_OPENING) {
        if (type != CONNECT) return HAS_ENDED;
        event->type = MYR_PEER_CONNECTED;
        event->code = myr_read_u32(record);
        peer->stage = MYR_FRAMED_CONNECTED;
        peer->is_held = true;
        return HAS_EVENT;
    } else if (type == PING && !peer->owes_pong) {
        peer->owes_pong = true;
        return NO_EVENT;
    } else if (type == PONG && peer->awaits_pong) {
        take_pong(peer);
        return NO_EVENT;
    } else if ((type == RELIABLE || type == STATE) && size <= MYR_DATAGRAM_BYTES) {
        event->type = MYR_PEER_RECEIVED;
        event->channel = type == STATE ? MYR_STATE_CHANNEL : MYR_RELIABLE_CHANNEL;
        event->data = memcpy(transport_of(peer)->packet, myr_read_span(record, size), size);
        event->size = size;
        return HAS_EVENT;
    }
    return HAS_ENDED;
}

// What arrived before the socket closed is still passed on, since it may say why.
static bool next_event_of(myr_framed_peer *peer, myr_transport_event *event) {
    if (peer->stage == MYR_FRAMED_CLOSING) return false;
    *event = (myr_transport_event){.type = MYR_PEER_DISCONNECTED, .peer = &peer->base};
    record_outcome outcome = NO_EVENT;
    for (myr_reader record; outcome == NO_EVENT && myr_message_buffer_take(&peer->input, &record);)
        outcome = take_record(peer, &record, event);
    if (outcome == HAS_EVENT) return true;
    if (outcome == NO_EVENT && peer->socket && !peer->input.failed) return false;
    close_socket(peer);
    bool was_held = peer->is_held;
    peer->is_held = false;
    peer->stage = MYR_FRAMED_CLOSING;
    return was_held;
}

// The peers take turns, so that a busy one cannot keep the others waiting.
static bool next_waiting_event(myr_framed_transport *transport, myr_transport_event *event) {
    for (uint32_t tried = 0; tried < transport->peer_count; tried++)
        if (next_event_of(transport->peers[transport->next_peer++ % transport->peer_count], event))
            return true;
    return false;
}

// A peer is freed only here, and only once nobody is handling an event of it.
static bool next_event(myr_transport *base, myr_transport_event *event) {
    myr_framed_transport *transport = (myr_framed_transport *)base;
    if (next_waiting_event(transport, event)) return true;
    for (uint32_t i = transport->peer_count; i-- > 0;)
        if (transport->peers[i]->stage == MYR_FRAMED_CLOSING && !transport->peers[i]->socket)
            remove_peer(transport, i);
    transport->sockets->poll(transport, false);
    return next_waiting_event(transport, event);
}

static void exchange_pings(myr_framed_peer *peer) {
    if (peer->owes_pong) put_record(peer, PONG, NULL, 0);
    peer->owes_pong = false;
    // A ping that is nearly due joins other output, which saves a packet.
    uint32_t interval_ms = myr_message_buffer_size(&peer->output) ? PING_MS : 2 * PING_MS;
    bool is_due = peer->reliable_bytes > peer->acknowledged_bytes || ms_since(peer->pinged_ns) >= interval_ms;
    if (peer->awaits_pong || !is_due) return;
    put_record(peer, PING, NULL, 0);
    peer->awaits_pong = true;
    peer->pinged_ns = myr_now_ns();
    peer->pinged_bytes = peer->reliable_bytes;
    // A program that was itself held up must first give the other end time to answer.
    peer->deadline_ns = in_ms(TIMEOUT_MS);
}

static void flush(myr_transport *base) {
    myr_framed_transport *transport = (myr_framed_transport *)base;
    bool must_write = false;
    for (uint32_t i = 0; i < transport->peer_count; i++) {
        myr_framed_peer *peer = transport->peers[i];
        if (peer->stage == MYR_FRAMED_CONNECTED) exchange_pings(peer);
        if (myr_now_ns() > peer->deadline_ns) close_socket(peer);
        if (!peer->socket || !myr_message_buffer_size(&peer->output)) continue;
        transport->sockets->write(peer);
        must_write = true;
    }
    if (must_write) transport->sockets->poll(transport, true);
}

static bool is_idle(const myr_transport *base) {
    return !((const myr_framed_transport *)base)->peer_count;
}

static void destroy(myr_transport *base) {
    myr_framed_transport *transport = (myr_framed_transport *)base;
    while (transport->peer_count) remove_peer(transport, 0);
    free(transport->peers);
    transport->sockets->destroy(transport);
}

// The back end knows the port from the link.
static myr_peer *connect_to(myr_transport *base, myr_address address, uint16_t port, uint32_t code) {
    (void)port;
    myr_framed_transport *transport = (myr_framed_transport *)base;
    myr_framed_peer *peer = add_peer(transport, address);
    peer->is_held = true;
    transport->sockets->open(peer, address);
    put_code(peer, CONNECT, code);
    return &peer->base;
}

static bool is_behind(const myr_framed_peer *peer) {
    return (myr_message_buffer_size(&peer->output) && ms_since(peer->output_since_ns) > LONGEST_WRITE_MS) ||
           (peer->awaits_pong && ms_since(peer->pinged_ns) > peer->best_round_trip_ms + LONGEST_QUEUE_MS);
}

static void send_packet(myr_peer *base, myr_channel channel, const void *bytes, size_t size) {
    myr_framed_peer *peer = (myr_framed_peer *)base;
    if (channel == MYR_RELIABLE_CHANNEL) {
        peer->reliable_bytes += size;
        put_record(peer, RELIABLE, bytes, size);
    } else if (!is_behind(peer)) {
        put_record(peer, STATE, bytes, size);
    }
}

static void disconnect(myr_peer *base, uint32_t code, bool at_once) {
    myr_framed_peer *peer = (myr_framed_peer *)base;
    put_code(peer, DISCONNECT, code);
    peer->stage = MYR_FRAMED_CLOSING;
    peer->is_held = false;
    peer->deadline_ns = in_ms(LINGER_MS);
    if (!at_once) return;
    flush(base->transport);
    close_socket(peer);
}

static void keep_alive(myr_peer *base) {
    myr_framed_peer *peer = (myr_framed_peer *)base;
    // An end that sends but never reads would otherwise hold its connection for ever.
    if (!myr_message_buffer_size(&peer->output)) peer->deadline_ns = in_ms(TIMEOUT_MS);
}

// Nothing is resent. The interval still sizes the sender's window, which must last until the second pong.
static myr_peer_status status(const myr_peer *base) {
    const myr_framed_peer *peer = (const myr_framed_peer *)base;
    size_t unacknowledged = (size_t)(peer->reliable_bytes - peer->acknowledged_bytes);
    return (myr_peer_status){.max_packet_bytes = MYR_DATAGRAM_BYTES,
                             .unacknowledged_bytes = unacknowledged,
                             .undelivered_bytes = unacknowledged,
                             .round_trip_ms = peer->round_trip_ms,
                             .resend_interval_ms = SHORTEST_RESEND_MS + 3 * peer->best_round_trip_ms};
}

void myr_framed_init(myr_framed_transport *transport, const myr_socket_ops *sockets) {
    static const myr_transport_ops ops = {next_event,  flush,      is_idle,    destroy, connect_to,
                                          send_packet, disconnect, keep_alive, status};
    *transport = (myr_framed_transport){.base = {.ops = &ops, .socket = -1}, .sockets = sockets};
}
