// Calls the server, keeps the connection going, and calls again when it is lost.
#include "client/session/state.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "shared/base/clock.h"
#include "shared/base/text.h"

enum {
    CONNECT_MS = 4500,
    RECONNECT_DELAY_MS = 500,
    // A server pings twice a second. Calling again is harmless, so it begins long before ENet would give up.
    SUSPICIOUS_SILENCE_MS = 4000,
    UPLOAD_BYTES_PER_SECOND = 400000,
    EVENTS_PER_SERVICE = 4096,
};

static uint64_t in_ms(uint64_t ms) {
    return myr_now_ns() + ms * MYR_NS_PER_MS;
}

bool myr_session_parse_address(myr_session *session, const char *address, myr_error *error) {
    char text[MYR_HOST_NAME_BYTES];
    if (!myr_text_copy(text, sizeof text, address ? address : ""))
        return MYR_FAIL(error, "the address is too long");
    char *name = myr_text_trim(text);
    char *colon = strchr(name, ':');
    int64_t port = MYR_DEFAULT_PORT;
    if (colon) *colon = 0;
    bool valid =
        name[0] && (!colon || (myr_parse_integer(colon + 1, &port) && port > 0 && port <= UINT16_MAX));
    for (char *letter = name; *letter; letter++) {
        valid &= isalnum((unsigned char)*letter) || strchr(".-_", *letter);
        *letter = (char)tolower((unsigned char)*letter);
    }
    if (!valid)
        return MYR_FAIL(
            error,
            "\"%s\" is no address: expected HOST or HOST:PORT, with a port from 1 to 65535 (IPv4 only)",
            address ? address : "");
    myr_text_copy(session->host_name, sizeof session->host_name, name);
    session->address.port = (uint16_t)port;
    snprintf(session->address_text, sizeof session->address_text, "%s:%u", session->host_name,
             session->address.port);
    return true;
}

static void close_connection(myr_session *session) {
    if (session->link.peer)
        enet_peer_disconnect_now(session->link.peer, myr_disconnect_code(MYR_DISCONNECT_SILENCE));
    myr_link_free(&session->link);
    myr_session_stop_streaming(session);
}

void myr_session_end(myr_session *session, myr_end_reason ending, const char *format, ...) {
    if (session->stage == MYR_STAGE_ENDED) return;
    myr_error *reason = &session->status.reason;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason->text, sizeof reason->text, format, arguments);
    va_end(arguments);
    close_connection(session);
    session->stage = MYR_STAGE_ENDED;
    session->status.ending = ending;
    myr_session_add_event(session, MYR_EVENT_ENDED, reason->text);
}

static void connect_to_server(myr_session *session) {
    ENetPeer *peer =
        enet_host_connect(session->host, &session->address, MYR_CHANNEL_COUNT, MYR_PROTOCOL_MARK);
    MYR_ASSERT(peer);
    myr_link_init(&session->link, peer);
    session->stage = MYR_STAGE_CONNECTING;
    session->deadline_ns = in_ms(CONNECT_MS);
}

static void lose_connection(myr_session *session) {
    if (session->has_joined && session->config.reconnect) {
        close_connection(session);
        session->stage = MYR_STAGE_IDLE;
        session->deadline_ns = in_ms(RECONNECT_DELAY_MS);
    } else if (session->stage == MYR_STAGE_CONNECTING) {
        myr_session_end(
            session, MYR_ENDED_UNREACHABLE,
            "no answer from %s: check the address, that the server is running, and that UDP port %u "
            "is open and forwarded",
            session->address_text, session->address.port);
    } else {
        myr_session_end(session, MYR_ENDED_LOST, "the connection to %s was lost", session->address_text);
    }
}

static void take_disconnect(myr_session *session, uint32_t word) {
    myr_error why = myr_disconnect_explain(word);
    switch (myr_disconnect_reason_of(word)) {
    case MYR_DISCONNECT_SILENCE: lose_connection(session); break;
    case MYR_DISCONNECT_STOPPING: myr_session_end(session, MYR_ENDED_BY_SERVER, "%s", why.text); break;
    case MYR_DISCONNECT_PASSWORD:
        myr_session_end(session, MYR_ENDED_WRONG_PASSWORD, "refused by %s: %s", session->address_text,
                        session->join.password[0] ? why.text : "it needs a password");
        break;
    default:
        myr_session_end(session, MYR_ENDED_REFUSED, "%s by %s: %s",
                        session->stage == MYR_STAGE_JOINED ? "dropped" : "refused", session->address_text,
                        why.text);
    }
}

static void receive_state(myr_session *session, const ENetPacket *packet) {
    uint8_t plain[MYR_DATAGRAM_BYTES];
    size_t size = 0;
    if (session->streaming && myr_link_receive_state(&session->link, packet, plain, &size) &&
        !myr_replica_receive(session->replica, plain, size, myr_session_now()))
        myr_session_end(session, MYR_ENDED_LOST, "%s sent a state packet that makes no sense",
                        session->address_text);
}

static void receive_reliable(myr_session *session, const ENetPacket *packet) {
    if (session->stage == MYR_STAGE_KEY_EXCHANGE && packet->dataLength == sizeof(myr_server_hello))
        myr_session_join(session, (const myr_server_hello *)packet->data);
    else if (session->stage != MYR_STAGE_KEY_EXCHANGE && myr_link_receive_into_inbox(&session->link, packet))
        myr_session_read_inbox(session);
    else
        myr_session_end(session, MYR_ENDED_LOST, "%s sent a packet that is not authentic",
                        session->address_text);
}

static void take_event(myr_session *session, const ENetEvent *event) {
    if (event->peer != session->link.peer) {
        // Whoever calls a client is not answered.
        if (event->type == ENET_EVENT_TYPE_CONNECT) enet_peer_reset(event->peer);
    } else if (event->type == ENET_EVENT_TYPE_CONNECT) {
        session->deadline_ns = in_ms(MYR_MAX_HANDSHAKE_SECONDS * 1000);
        myr_session_send_hello(session);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        take_disconnect(session, event->data);
    } else if (event->channelID == MYR_STATE_CHANNEL) {
        receive_state(session, event->packet);
    } else {
        receive_reliable(session, event->packet);
    }
}

static void measure_rate(myr_session *session, uint64_t now) {
    const uint64_t interval = MYR_NS_PER_SECOND / MYR_RATE_SAMPLES;
    myr_session_status *status = &session->status;
    for (; now - session->rate_sampled_ns >= interval; session->rate_sampled_ns += interval) {
        uint64_t *second_ago = &session->received_before[session->rate_samples++ % MYR_RATE_SAMPLES];
        status->kilobytes_per_second = (float)(status->bytes_received - *second_ago) / 1000;
        status->peak_kilobytes_per_second =
            MYR_MAX(status->peak_kilobytes_per_second, status->kilobytes_per_second);
        *second_ago = status->bytes_received;
    }
}

// ENet's totals have 32 bits, so they are emptied into ours.
static void count_traffic(myr_session *session, uint64_t now) {
    ENetHost *host = session->host;
    if (host->totalReceivedData) session->last_received_ns = now;
    session->status.bytes_received += host->totalReceivedData;
    session->status.bytes_sent += host->totalSentData;
    host->totalReceivedData = host->totalSentData = 0;
    if (session->link.peer) session->status.ping_ms = session->link.peer->roundTripTime;
    measure_rate(session, now);
}

static void watch_deadlines(myr_session *session, uint64_t now) {
    if (session->stage == MYR_STAGE_JOINED) {
        if (session->config.reconnect &&
            now - session->last_received_ns > (uint64_t)SUSPICIOUS_SILENCE_MS * MYR_NS_PER_MS)
            lose_connection(session);
    } else if (session->stage != MYR_STAGE_ENDED && now >= session->deadline_ns) {
        if (session->stage == MYR_STAGE_IDLE)
            connect_to_server(session);
        else
            lose_connection(session);
    }
}

static void send_feedback(myr_session *session) {
    uint8_t packet[MYR_FEEDBACK_BYTES];
    size_t size = myr_replica_feedback(session->replica, myr_session_now(), packet);
    if (size) myr_link_send_state(&session->link, packet, size);
}

void myr_session_send(myr_session *session, const myr_client_message *message) {
    myr_client_message_post(message, &session->link.outbox);
}

void myr_session_flush(myr_session *session) {
    if (!session->link.peer) return;
    myr_link_send_outbox(&session->link, SIZE_MAX, UPLOAD_BYTES_PER_SECOND);
    enet_host_flush(session->host);
    myr_link_tend(&session->link);
}

void myr_session_service(myr_session *session) {
    ENetEvent event;
    for (int taken = 0; taken < EVENTS_PER_SERVICE && enet_host_service(session->host, &event, 0) > 0;
         taken++) {
        take_event(session, &event);
        if (event.type == ENET_EVENT_TYPE_RECEIVE) enet_packet_destroy(event.packet);
    }
    uint64_t now = myr_now_ns();
    count_traffic(session, now);
    watch_deadlines(session, now);
    if (session->streaming) send_feedback(session);
    myr_session_flush(session);
}
