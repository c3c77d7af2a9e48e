#include "client/session/pump.h"

#include "client/session/connection.h"
#include "client/session/joining.h"
#include "client/session/server_messages.h"

#include "shared/base/clock.h"

#include <netinet/in.h>

enum {
    CONNECT_MS = 4500,
    RECONNECT_DELAY_MS = 500,
    // A server pings twice a second. Reconnecting is harmless, so it begins long before the transport would
    // give up.
    SUSPICIOUS_SILENCE_MS = 4000,
    LONGEST_COUNTED_GAP_MS = 1000,
    EVENTS_PER_SERVICE = 4096,
};

static uint64_t in_ms(uint64_t ms) {
    return myr_now_ns() + ms * MYR_NS_PER_MS;
}

// A name server may be out of reach for the same reason as the server, so the last address is tried then.
void myr_session_connect(myr_session *session, const myr_address *address) {
    if (!address && !session->has_joined) {
        myr_session_end(session, MYR_ENDED_UNREACHABLE, "no %saddress is known for %s: check its spelling",
                        session->server.scheme == MYR_SCHEME_UDP ? "IPv4 " : "", session->server.host);
        return;
    }
    // A server that listens on all addresses prints 0.0.0.0, but can answer only from a real one.
    if (address)
        session->address =
            myr_address_is_any(*address) ? myr_address_from_ipv4(htonl(INADDR_LOOPBACK)) : *address;
    myr_transport *transport = session->transport;
    session->link.peer =
        transport->ops->connect(transport, session->address, session->server.port, MYR_PROTOCOL_MARK);
    session->stage = MYR_STAGE_CONNECTING;
    session->deadline_ns = in_ms(CONNECT_MS);
}

static void begin_reconnecting(myr_session *session) {
    session->give_up_ns = in_ms(session->config.reconnect_seconds * 1000ULL);
    myr_session_add_event(session, MYR_EVENT_NOTICE,
                          "the connection was lost, and the last orders may be too; reconnecting");
}

static void end_unanswered(myr_session *session) {
    const myr_endpoint *server = &session->server;
    const char *failure = session->link.peer ? session->link.peer->failure : "";
    myr_session_end(
        session, MYR_ENDED_UNREACHABLE,
        "no answer from %s%s%s%s: check the address, that the server is running, and that %s port %u "
        "is open and forwarded",
        server->text, *failure ? " (" : "", failure, *failure ? ")" : "",
        server->scheme == MYR_SCHEME_UDP ? "UDP" : "TCP", server->port);
}

static void lose_connection(myr_session *session) {
    if (session->stage == MYR_STAGE_JOINED && session->config.reconnect_seconds) begin_reconnecting(session);
    if (session->give_up_ns > myr_now_ns()) {
        myr_session_close_connection(session);
        session->stage = MYR_STAGE_IDLE;
        session->deadline_ns = in_ms(RECONNECT_DELAY_MS);
    } else if (session->give_up_ns) {
        myr_session_end(session, MYR_ENDED_LOST,
                        "the connection to %s was lost, and did not come back in %u s", session->server.text,
                        session->config.reconnect_seconds);
    } else if (session->stage == MYR_STAGE_CONNECTING) {
        end_unanswered(session);
    } else {
        myr_session_end(session, MYR_ENDED_LOST, "the connection to %s was lost", session->server.text);
    }
}

static void take_disconnect(myr_session *session, uint32_t word) {
    myr_error why = myr_disconnect_explain(word);
    myr_disconnect_reason reason = myr_disconnect_reason_of(word);
    // A link that is still bad is no refusal.
    if (reason == MYR_DISCONNECT_SLOW_HANDSHAKE && session->has_joined) reason = MYR_DISCONNECT_SILENCE;
    switch (reason) {
    case MYR_DISCONNECT_SILENCE: lose_connection(session); break;
    case MYR_DISCONNECT_STOPPING: myr_session_end(session, MYR_ENDED_BY_SERVER, "%s", why.text); break;
    case MYR_DISCONNECT_PASSWORD:
        myr_session_end(session, MYR_ENDED_WRONG_PASSWORD, "refused by %s: %s", session->server.text,
                        session->join.password[0] ? why.text : "it needs a password");
        break;
    default:
        myr_session_end(session,
                        reason == MYR_DISCONNECT_VERSION ? MYR_ENDED_OTHER_VERSION : MYR_ENDED_REFUSED,
                        "%s by %s: %s%s%s", session->stage == MYR_STAGE_JOINED ? "dropped" : "refused",
                        session->server.text, why.text, session->farewell[0] ? ", " : "", session->farewell);
    }
}

static void receive_state(myr_session *session, const myr_transport_event *packet) {
    uint8_t plain[MYR_DATAGRAM_BYTES];
    size_t size = 0;
    if (session->streaming && myr_link_receive_state(&session->link, packet, plain, &size) &&
        !myr_replica_receive(session->replica, plain, size, myr_session_now()))
        myr_session_end(session, MYR_ENDED_LOST, "%s sent a state packet that makes no sense",
                        session->server.text);
}

static void receive_reliable(myr_session *session, const myr_transport_event *packet) {
    if (session->stage == MYR_STAGE_KEY_EXCHANGE && packet->size == sizeof(myr_server_hello))
        myr_session_join(session, (const myr_server_hello *)packet->data);
    else if (session->stage != MYR_STAGE_KEY_EXCHANGE && myr_link_receive_into_inbox(&session->link, packet))
        myr_session_read_inbox(session);
    else
        myr_session_end(session, MYR_ENDED_LOST, "%s sent a packet that is not authentic",
                        session->server.text);
}

static void take_event(myr_session *session, const myr_transport_event *event) {
    if (event->peer != session->link.peer) return;
    if (event->type == MYR_PEER_CONNECTED) {
        session->deadline_ns = in_ms(MYR_MAX_HANDSHAKE_SECONDS * 1000);
        myr_session_send_hello(session);
    } else if (event->type == MYR_PEER_DISCONNECTED) {
        take_disconnect(session, event->code);
    } else if (event->channel == MYR_STATE_CHANNEL) {
        receive_state(session, event);
    } else {
        receive_reliable(session, event);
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

static void count_traffic(myr_session *session, uint64_t now) {
    const myr_transport *transport = session->transport;
    if (transport->received_bytes > session->status.bytes_received) session->last_received_ns = now;
    session->status.bytes_received = transport->received_bytes;
    session->status.bytes_sent = transport->sent_bytes;
    if (session->link.peer) session->status.ping_ms = myr_peer_get_status(session->link.peer).round_trip_ms;
    measure_rate(session, now);
}

// A browser runs nothing else while it loads a map, and hands over what arrived meanwhile only later. So a
// time in which the session was not pumped counts for little of the server's silence.
static void excuse_own_stall(myr_session *session, uint64_t now) {
    uint64_t gap = session->serviced_ns ? now - session->serviced_ns : 0;
    uint64_t excused = gap - MYR_MIN(gap, (uint64_t)LONGEST_COUNTED_GAP_MS * MYR_NS_PER_MS);
    session->last_received_ns = MYR_MIN(session->last_received_ns + excused, now);
    session->deadline_ns += session->stage == MYR_STAGE_IDLE ? 0 : excused;
    session->serviced_ns = now;
}

static void watch_deadlines(myr_session *session, uint64_t now) {
    if (session->stage == MYR_STAGE_JOINED) {
        if (session->config.reconnect_seconds &&
            now - session->last_received_ns > (uint64_t)SUSPICIOUS_SILENCE_MS * MYR_NS_PER_MS)
            lose_connection(session);
    } else if (session->stage != MYR_STAGE_IDLE && session->stage != MYR_STAGE_ENDED &&
               now >= session->deadline_ns) {
        lose_connection(session);
    }
}

static void send_feedback(myr_session *session) {
    uint8_t packet[MYR_FEEDBACK_BYTES];
    size_t size = myr_replica_feedback(session->replica, myr_session_now(), packet);
    if (size) myr_link_send_state(&session->link, packet, size);
}

void myr_session_service(myr_session *session) {
    myr_transport *transport = session->transport;
    myr_transport_event event;
    for (int taken = 0; taken < EVENTS_PER_SERVICE && transport->ops->next_event(transport, &event); taken++)
        take_event(session, &event);
    uint64_t now = myr_now_ns();
    excuse_own_stall(session, now);
    count_traffic(session, now);
    watch_deadlines(session, now);
    if (session->streaming) send_feedback(session);
    myr_session_flush(session);
}
