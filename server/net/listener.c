#include "server/net/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/net/key_file.h"

enum {
    EVENTS_PER_BATCH = 256,
    // Above what we admit from any address, so that the ones too many can be told why.
    PEERS_PER_ADDRESS = 160,
    HANDSHAKE_BYTES = 200,      // about what is sent before the first message
    ACKNOWLEDGEMENT_BYTES = 12, // one in a datagram of its own
};

static const myr_rate connecting = {MYR_MAX_CONNECTS_PER_SECOND, 10 * MYR_MAX_CONNECTS_PER_SECOND};
static const myr_rate messaging = {MYR_MAX_MESSAGES_PER_SECOND, 4 * MYR_MAX_MESSAGES_PER_SECOND};

struct myr_listener {
    myr_listener_config config;
    ENetHost *host;
    myr_key_pair key;
    myr_address_buckets connects;
    myr_connection connections[MYR_MAX_CONNECTIONS]; // as ENet numbers its peers
};

// A server that cannot keep its key still serves, but one that cannot read its key must not replace it.
static bool load_key(myr_key_pair *key, const char *path, myr_error *error) {
    *key = myr_key_pair_generate();
    if (path && myr_file_exists(path)) {
        if (!myr_key_file_read(path, key->secret_key, error)) return false;
        *key = myr_key_pair_from_secret(key->secret_key);
    } else if (path && !myr_key_file_write(path, key->secret_key, error)) {
        MYR_WARNING("the server's key will change at the next start: %s", error->text);
    }
    return true;
}

static bool bind_socket(myr_listener *listener, int *status, myr_error *error) {
    const myr_listener_config *config = &listener->config;
    ENetAddress address = {.host = ENET_HOST_ANY, .port = config->port};
    if (config->bind && enet_address_set_host(&address, config->bind) != 0)
        return MYR_FAIL(error, "--bind: \"%s\" is no IPv4 address", config->bind);
    listener->host = myr_host_create(&address, MYR_MAX_CONNECTIONS);
    if (!listener->host) {
        if (errno == EADDRNOTAVAIL)
            return MYR_FAIL(error, "--bind: %s is no address of this machine", config->bind);
        *status = MYR_EXIT_FAILED;
        return MYR_FAIL(error, "--port: cannot listen on UDP port %u: %s", config->port, strerror(errno));
    }
    listener->host->duplicatePeers = PEERS_PER_ADDRESS;
    return true;
}

myr_listener *myr_listener_open(const myr_listener_config *config, int *status, myr_error *error) {
    myr_listener *listener = MYR_NEW(myr_listener);
    listener->config = *config;
    *status = MYR_EXIT_BAD_INPUT;
    if (load_key(&listener->key, config->key_path, error) && bind_socket(listener, status, error))
        return listener;
    myr_listener_destroy(listener);
    return NULL;
}

void myr_listener_destroy(myr_listener *listener) {
    if (!listener) return;
    for (int i = 0; i < MYR_MAX_CONNECTIONS; i++)
        if (listener->connections[i].stage != MYR_CONNECTION_CLOSED)
            myr_link_free(&listener->connections[i].link);
    enet_host_destroy(listener->host);
    sodium_memzero(&listener->key, sizeof listener->key);
    free(listener);
}

int myr_listener_socket(const myr_listener *listener) {
    return listener->host->socket;
}

uint16_t myr_listener_port(const myr_listener *listener) {
    return listener->host->address.port;
}

static void forget(myr_listener *listener, myr_connection *connection, myr_disconnect_reason reason) {
    const myr_listener_handlers *handlers = &listener->config.handlers;
    connection->stage = MYR_CONNECTION_CLOSED;
    if (connection->owner) handlers->closed(handlers->context, connection, reason);
    myr_link_free(&connection->link);
    connection->owner = NULL;
}

void myr_listener_close(myr_listener *listener, myr_connection *connection, myr_disconnect_reason reason) {
    if (connection->stage == MYR_CONNECTION_CLOSED) return;
    if (!connection->owner)
        MYR_DEBUG("refused %s: %s", connection->address_text, myr_disconnect_explain(reason).text);
    enet_peer_disconnect(connection->link.peer, myr_disconnect_code(reason));
    forget(listener, connection, reason);
}

void myr_listener_close_all(myr_listener *listener, myr_disconnect_reason reason) {
    for (int i = 0; i < MYR_MAX_CONNECTIONS; i++)
        myr_listener_close(listener, &listener->connections[i], reason);
}

static bool is_crowded(myr_listener *listener, uint32_t address, uint64_t now) {
    if (!myr_token_bucket_spend(myr_token_bucket_of(&listener->connects, address, connecting, now),
                                connecting, 1, now))
        return true;
    if (ntohl(address) == INADDR_LOOPBACK) return false;
    int count = 0;
    for (int i = 0; i < MYR_MAX_CONNECTIONS; i++)
        count += listener->connections[i].stage != MYR_CONNECTION_CLOSED &&
                 listener->connections[i].address == address;
    return count > MYR_MAX_CONNECTIONS_PER_ADDRESS;
}

static void take_call(myr_listener *listener, myr_connection *connection, const ENetEvent *event,
                      uint64_t now) {
    ENetPeer *peer = event->peer;
    *connection = (myr_connection){.stage = MYR_CONNECTION_KEY_EXCHANGE,
                                   .address = peer->address.host,
                                   .opened_ns = now,
                                   .budget = myr_usable_budget(listener->config.budget)};
    enet_address_get_host_ip(&peer->address, connection->address_text, sizeof connection->address_text);
    myr_link_init(&connection->link, peer);
    myr_link_tune(&connection->link);
    myr_connection_charge(connection, HANDSHAKE_BYTES, now);

    if (event->data != MYR_PROTOCOL_MARK)
        myr_listener_close(listener, connection, MYR_DISCONNECT_VERSION);
    else if (peer->channelCount != MYR_CHANNEL_COUNT)
        myr_listener_close(listener, connection, MYR_DISCONNECT_MALFORMED);
    else if (myr_bans_has(listener->config.bans, connection->address))
        myr_listener_close(listener, connection, MYR_DISCONNECT_BANNED);
    else if (is_crowded(listener, connection->address, now))
        myr_listener_close(listener, connection, MYR_DISCONNECT_CROWDED_ADDRESS);
}

static bool take_hello(myr_listener *listener, myr_connection *connection, const ENetPacket *packet) {
    myr_server_hello answer;
    if (packet->dataLength != sizeof(myr_client_hello) ||
        !myr_cipher_accept(&connection->link.cipher, &listener->key, (const myr_client_hello *)packet->data,
                           &answer))
        return false;
    myr_link_send_hello(&connection->link, &answer, sizeof answer);
    connection->stage = MYR_CONNECTION_JOINING;
    return true;
}

// False, having closed the connection, if the client sends too much.
static bool count_message(myr_listener *listener, myr_connection *connection, uint64_t now) {
    if (myr_token_bucket_spend(&connection->messages, messaging, 1, now)) return true;
    myr_listener_close(listener, connection, MYR_DISCONNECT_FLOODING);
    return false;
}

static bool take_message(myr_listener *listener, myr_connection *connection, myr_reader *reader) {
    const myr_listener_handlers *handlers = &listener->config.handlers;
    bool is_first = connection->stage == MYR_CONNECTION_JOINING;
    myr_client_message message;
    if (!myr_client_message_read(&message, reader) || is_first != (message.kind == MYR_CLIENT_JOIN))
        return false;
    if (is_first) {
        connection->stage = MYR_CONNECTION_JOINED;
        handlers->join(handlers->context, connection, &message.join);
    } else {
        handlers->message(handlers->context, connection, &message);
    }
    return true;
}

// Closing empties the inbox, which ends the loop.
static bool take_reliable(myr_listener *listener, myr_connection *connection, const ENetPacket *packet,
                          uint64_t now) {
    myr_connection_charge(connection, ACKNOWLEDGEMENT_BYTES, now);
    if (connection->stage == MYR_CONNECTION_KEY_EXCHANGE) return take_hello(listener, connection, packet);
    if (!myr_link_receive_into_inbox(&connection->link, packet)) return false;
    myr_reader reader;
    // The packet itself has been counted for the first.
    for (bool first = true; myr_message_buffer_take(&connection->link.inbox, &reader); first = false) {
        if (!first && !count_message(listener, connection, now)) break;
        if (!take_message(listener, connection, &reader)) return false;
    }
    return !connection->link.inbox.failed;
}

// One that does not open may be a copy that the network made, so it is only ignored.
static void take_state(myr_listener *listener, myr_connection *connection, const ENetPacket *packet) {
    const myr_listener_handlers *handlers = &listener->config.handlers;
    uint8_t plain[MYR_DATAGRAM_BYTES];
    size_t size = 0;
    if (connection->stage == MYR_CONNECTION_JOINED &&
        myr_link_receive_state(&connection->link, packet, plain, &size))
        handlers->state(handlers->context, connection, plain, size);
}

static void take_event(myr_listener *listener, const ENetEvent *event, uint64_t now) {
    myr_connection *connection = &listener->connections[event->peer->incomingPeerID];
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        take_call(listener, connection, event, now);
        return;
    }
    if (connection->stage == MYR_CONNECTION_CLOSED) return;
    if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        bool on_purpose = myr_disconnect_reason_of(event->data) == MYR_DISCONNECT_LEAVING;
        forget(listener, connection, on_purpose ? MYR_DISCONNECT_LEAVING : MYR_DISCONNECT_SILENCE);
        return;
    }
    if (!count_message(listener, connection, now)) return;
    if (event->channelID == MYR_STATE_CHANNEL)
        take_state(listener, connection, event->packet);
    else if (!take_reliable(listener, connection, event->packet, now))
        myr_listener_close(listener, connection, MYR_DISCONNECT_MALFORMED);
}

// An error from ENet means no more than an oversized datagram. Whatever is behind it keeps the socket
// readable.
bool myr_listener_receive(myr_listener *listener) {
    uint64_t now = myr_now_ns();
    for (int taken = 0; taken < EVENTS_PER_BATCH; taken++) {
        ENetEvent event;
        if (enet_host_check_events(listener->host, &event) <= 0 &&
            enet_host_service(listener->host, &event, 0) <= 0)
            return false;
        take_event(listener, &event, now);
        if (event.type == ENET_EVENT_TYPE_RECEIVE) enet_packet_destroy(event.packet);
    }
    return true;
}

static void flush_connection(myr_listener *listener, myr_connection *connection, uint64_t now) {
    if (connection->stage != MYR_CONNECTION_JOINED &&
        now > connection->opened_ns + (uint64_t)MYR_MAX_HANDSHAKE_SECONDS * MYR_NS_PER_SECOND)
        myr_listener_close(listener, connection, MYR_DISCONNECT_SLOW_HANDSHAKE);
    else if (myr_connection_backlog(connection) > MYR_MAX_BACKLOG_BYTES)
        myr_listener_close(listener, connection, MYR_DISCONNECT_SLOW_READING);
    else
        myr_connection_flush(connection, now);
}

void myr_listener_flush(myr_listener *listener) {
    ENetHost *host = listener->host;
    uint64_t now = myr_now_ns();
    myr_connection *end = listener->connections + MYR_MAX_CONNECTIONS;
    for (myr_connection *connection = listener->connections; connection < end; connection++)
        if (connection->stage != MYR_CONNECTION_CLOSED) flush_connection(listener, connection, now);
    enet_host_flush(host);
    for (int i = 0; i < MYR_MAX_CONNECTIONS; i++) {
        myr_connection *connection = &listener->connections[i];
        if (connection->stage != MYR_CONNECTION_CLOSED)
            myr_connection_charge(connection, myr_link_tend(&connection->link), now);
        else if (host->peers[i].state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT)
            myr_link_tend_caller(&host->peers[i]);
    }
    // ENet's totals have 32 bits, so they are emptied into ours.
    myr_metrics_add(listener->config.metrics, MYR_METRIC_SENT_BYTES, host->totalSentData);
    myr_metrics_add(listener->config.metrics, MYR_METRIC_RECEIVED_BYTES, host->totalReceivedData);
    host->totalSentData = host->totalReceivedData = 0;
}

bool myr_listener_is_quiet(const myr_listener *listener) {
    for (int i = 0; i < MYR_MAX_CONNECTIONS; i++)
        if (listener->host->peers[i].state != ENET_PEER_STATE_DISCONNECTED) return false;
    return true;
}
