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
#include "shared/base/text.h"
#include "shared/net/key_file.h"

enum {
    EVENTS_PER_BATCH = 256,
    MOST_TRANSPORTS = 2,
    HANDSHAKE_BYTES = 200,      // about what is sent before the first message
    ACKNOWLEDGEMENT_BYTES = 12, // one in a datagram of its own
};

static const myr_rate connecting = {MYR_MAX_CONNECTS_PER_SECOND, 10 * MYR_MAX_CONNECTS_PER_SECOND};
static const myr_rate messaging = {MYR_MAX_MESSAGES_PER_SECOND, 4 * MYR_MAX_MESSAGES_PER_SECOND};

struct myr_listener {
    myr_listener_config config;
    myr_transport *transports[MOST_TRANSPORTS];
    uint32_t transport_count;
    myr_key_pair key;
    myr_address_buckets connects;
    myr_connection connections[MYR_MAX_CONNECTIONS];
};

// Under a lock, so that servers which first start together end up with one key.
static bool create_key_file(const char *path, const myr_key_pair *key, myr_error *error) {
    myr_path folder = myr_path_folder(path);
    if (!myr_make_private_folders(folder.text, error)) return false;
    int lock = myr_folder_lock(folder.text);
    bool exists = myr_file_exists(path) || myr_key_file_write(path, key->secret_key, error);
    myr_folder_unlock(lock);
    return exists;
}

// A server that cannot keep its key still serves, but one that cannot read its key must not replace it.
static bool load_key(myr_key_pair *key, const char *path, myr_error *error) {
    *key = myr_key_pair_generate();
    if (!path) return true;
    if (!myr_file_exists(path) && !create_key_file(path, key, error)) {
        MYR_WARNING("the server's key will change at the next start: %s", error->text);
        return true;
    }
    if (!myr_key_file_read(path, key->secret_key, error)) return false;
    *key = myr_key_pair_from_secret(key->secret_key);
    return true;
}

myr_listener *myr_listener_create(const myr_listener_config *config, myr_error *error) {
    myr_listener *listener = MYR_NEW(myr_listener);
    listener->config = *config;
    if (load_key(&listener->key, config->key_path, error)) return listener;
    myr_listener_destroy(listener);
    return NULL;
}

void myr_listener_destroy(myr_listener *listener) {
    if (!listener) return;
    for (int i = 0; i < MYR_MAX_CONNECTIONS; i++)
        if (listener->connections[i].stage != MYR_CONNECTION_CLOSED)
            myr_link_free(&listener->connections[i].link);
    for (uint32_t i = 0; i < listener->transport_count; i++)
        listener->transports[i]->ops->destroy(listener->transports[i]);
    sodium_memzero(&listener->key, sizeof listener->key);
    free(listener);
}

void myr_listener_add_transport(myr_listener *listener, myr_transport *transport) {
    MYR_ASSERT(listener->transport_count < MOST_TRANSPORTS);
    listener->transports[listener->transport_count++] = transport;
}

static void forget(myr_listener *listener, myr_connection *connection, myr_disconnect_reason reason) {
    const myr_listener_handlers *handlers = &listener->config.handlers;
    connection->stage = MYR_CONNECTION_CLOSED;
    connection->link.peer->owner = NULL;
    if (connection->owner) handlers->closed(handlers->context, connection, reason);
    myr_link_free(&connection->link);
    connection->owner = NULL;
}

void myr_listener_close(myr_listener *listener, myr_connection *connection, myr_disconnect_reason reason) {
    if (connection->stage == MYR_CONNECTION_CLOSED) return;
    if (!connection->owner)
        MYR_DEBUG("refused %s: %s", myr_address_format(connection->address).text,
                  myr_disconnect_explain(reason).text);
    myr_peer_disconnect(connection->link.peer, myr_disconnect_code(reason), false);
    forget(listener, connection, reason);
}

void myr_listener_close_explained(myr_listener *listener, myr_connection *connection,
                                  myr_disconnect_reason reason, const char *explanation) {
    enum { PATIENCE_SECONDS = 2 };
    if (!*explanation) {
        myr_listener_close(listener, connection, reason);
        return;
    }
    myr_server_message farewell = {.kind = MYR_SERVER_FAREWELL};
    myr_text_copy(farewell.text, sizeof farewell.text, explanation);
    myr_connection_send(connection, &farewell);
    connection->stage = MYR_CONNECTION_CLOSING;
    connection->close_reason = reason;
    connection->close_by_ns = myr_now_ns() + (uint64_t)PATIENCE_SECONDS * MYR_NS_PER_SECOND;
    connection->is_held = false;
    listener->config.handlers.closed(listener->config.handlers.context, connection, reason);
    connection->owner = NULL;
}

void myr_listener_close_all(myr_listener *listener, myr_disconnect_reason reason) {
    for (int i = 0; i < MYR_MAX_CONNECTIONS; i++)
        myr_listener_close(listener, &listener->connections[i], reason);
}

static bool is_crowded(myr_listener *listener, myr_address address, uint64_t now) {
    if (!myr_token_bucket_spend(myr_token_bucket_of(&listener->connects, address, connecting, now),
                                connecting, 1, now))
        return true;
    if (myr_address_is_localhost(address)) return false;
    int count = 0;
    for (int i = 0; i < MYR_MAX_CONNECTIONS; i++)
        count += listener->connections[i].stage != MYR_CONNECTION_CLOSED &&
                 myr_addresses_share_site(listener->connections[i].address, address);
    return count > MYR_MAX_CONNECTIONS_PER_ADDRESS;
}

static myr_connection *find_free_connection(myr_listener *listener) {
    for (int i = 0; i < MYR_MAX_CONNECTIONS; i++)
        if (listener->connections[i].stage == MYR_CONNECTION_CLOSED) return &listener->connections[i];
    return NULL;
}

static void accept_peer(myr_listener *listener, myr_peer *peer, uint32_t code, uint64_t now) {
    myr_connection *connection = find_free_connection(listener);
    if (!connection) {
        myr_peer_disconnect(peer, myr_disconnect_code(MYR_DISCONNECT_FULL), false);
        return;
    }
    *connection = (myr_connection){.stage = MYR_CONNECTION_KEY_EXCHANGE,
                                   .address = peer->address,
                                   .opened_ns = now,
                                   .link.peer = peer,
                                   .budget = myr_usable_budget(listener->config.budget)};
    peer->owner = connection;
    myr_connection_charge(connection, HANDSHAKE_BYTES, now);
    if (code != MYR_PROTOCOL_MARK)
        myr_listener_close(listener, connection, MYR_DISCONNECT_VERSION);
    else if (myr_bans_has(listener->config.bans, connection->address))
        myr_listener_close(listener, connection, MYR_DISCONNECT_BANNED);
    else if (is_crowded(listener, connection->address, now))
        myr_listener_close(listener, connection, MYR_DISCONNECT_CROWDED_ADDRESS);
}

static bool take_hello(myr_listener *listener, myr_connection *connection,
                       const myr_transport_event *packet) {
    myr_server_hello answer;
    if (packet->size != sizeof(myr_client_hello) ||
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
    if (connection->stage == MYR_CONNECTION_CLOSING) return true;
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
static bool take_reliable(myr_listener *listener, myr_connection *connection,
                          const myr_transport_event *packet, uint64_t now) {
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
static void take_state(myr_listener *listener, myr_connection *connection,
                       const myr_transport_event *packet) {
    const myr_listener_handlers *handlers = &listener->config.handlers;
    uint8_t plain[MYR_DATAGRAM_BYTES];
    size_t size = 0;
    if (connection->stage == MYR_CONNECTION_JOINED &&
        myr_link_receive_state(&connection->link, packet, plain, &size))
        handlers->state(handlers->context, connection, plain, size);
}

static void take_event(myr_listener *listener, const myr_transport_event *event, uint64_t now) {
    if (event->type == MYR_PEER_CONNECTED) {
        accept_peer(listener, event->peer, event->code, now);
        return;
    }
    myr_connection *connection = event->peer->owner;
    if (!connection) return;
    if (event->type == MYR_PEER_DISCONNECTED) {
        bool on_purpose = myr_disconnect_reason_of(event->code) == MYR_DISCONNECT_LEAVING;
        forget(listener, connection, on_purpose ? MYR_DISCONNECT_LEAVING : MYR_DISCONNECT_SILENCE);
        return;
    }
    if (!count_message(listener, connection, now)) return;
    if (event->channel == MYR_STATE_CHANNEL)
        take_state(listener, connection, event);
    else if (!take_reliable(listener, connection, event, now))
        myr_listener_close(listener, connection, MYR_DISCONNECT_MALFORMED);
}

bool myr_listener_receive(myr_listener *listener) {
    uint64_t now = myr_now_ns();
    bool may_be_more = false;
    for (uint32_t i = 0; i < listener->transport_count; i++) {
        myr_transport *transport = listener->transports[i];
        myr_transport_event event;
        int taken = 0;
        for (; taken < EVENTS_PER_BATCH && transport->ops->next_event(transport, &event); taken++)
            take_event(listener, &event, now);
        may_be_more |= taken == EVENTS_PER_BATCH;
    }
    return may_be_more;
}

static void flush_connection(myr_listener *listener, myr_connection *connection, uint64_t now) {
    myr_connection_charge(connection, connection->link.peer->resent_bytes, now);
    connection->link.peer->resent_bytes = 0;
    if (connection->stage == MYR_CONNECTION_CLOSING &&
        (myr_link_is_drained(&connection->link) || now > connection->close_by_ns))
        myr_listener_close(listener, connection, connection->close_reason);
    else if (connection->stage < MYR_CONNECTION_JOINED &&
             now > connection->opened_ns + (uint64_t)MYR_MAX_HANDSHAKE_SECONDS * MYR_NS_PER_SECOND)
        myr_listener_close(listener, connection, MYR_DISCONNECT_SLOW_HANDSHAKE);
    else if (myr_connection_backlog(connection) > MYR_MAX_BACKLOG_BYTES)
        myr_listener_close(listener, connection, MYR_DISCONNECT_SLOW_READING);
    else
        myr_connection_flush(connection, now);
}

void myr_listener_flush(myr_listener *listener) {
    uint64_t now = myr_now_ns();
    myr_connection *end = listener->connections + MYR_MAX_CONNECTIONS;
    for (myr_connection *connection = listener->connections; connection < end; connection++)
        if (connection->stage != MYR_CONNECTION_CLOSED) flush_connection(listener, connection, now);
    uint64_t sent = 0, received = 0;
    for (uint32_t i = 0; i < listener->transport_count; i++) {
        myr_transport *transport = listener->transports[i];
        transport->ops->flush(transport);
        sent += transport->sent_bytes;
        received += transport->received_bytes;
    }
    myr_metrics_set(listener->config.metrics, MYR_METRIC_SENT_BYTES, sent);
    myr_metrics_set(listener->config.metrics, MYR_METRIC_RECEIVED_BYTES, received);
}

bool myr_listener_is_quiet(const myr_listener *listener) {
    for (uint32_t i = 0; i < listener->transport_count; i++)
        if (!listener->transports[i]->ops->is_idle(listener->transports[i])) return false;
    return true;
}
