// The server's side of every transport: handshakes, the limits on connections and messages, and decrypted
// messages for its owner. For one thread.
#pragma once

#include "server/net/connection.h"
#include "server/ops/bans.h"
#include "server/ops/metrics.h"
#include "shared/net/disconnect.h"

typedef struct myr_listener myr_listener;

// Each may close any connection.
typedef struct {
    void *context;
    // Admits the client, or closes the connection.
    void (*join)(void *context, myr_connection *connection, const myr_join *join);
    void (*message)(void *context, myr_connection *connection, const myr_client_message *message);
    void (*state)(void *context, myr_connection *connection, const uint8_t *packet, size_t size);
    // For a connection that has an owner, whichever side closed it.
    void (*closed)(void *context, myr_connection *connection, myr_disconnect_reason reason);
} myr_listener_handlers;

typedef struct {
    uint32_t budget;      // bytes a second to each client
    const char *key_path; // of the static key, which is made if it is missing; NULL: one for this run
    myr_bans *bans;
    myr_metrics *metrics;
    myr_listener_handlers handlers;
} myr_listener_config;

// NULL if the key cannot be read.
myr_listener *myr_listener_create(const myr_listener_config *config, myr_error *error);
void myr_listener_destroy(myr_listener *listener);
// Takes the transport over, and destroys it with the listener.
void myr_listener_add_transport(myr_listener *listener, myr_transport *transport);

// Handles a bounded batch of what has arrived. True if there may be more.
bool myr_listener_receive(myr_listener *listener);
// Sends what is queued and closes what is overdue. Call after sending, and about 50 times a second unless
// it is quiet.
void myr_listener_flush(myr_listener *listener);
// Whether nobody is connected, connecting or disconnecting.
bool myr_listener_is_quiet(const myr_listener *listener);

// Tells the client why, and drops what was still queued for it.
void myr_listener_close(myr_listener *listener, myr_connection *connection, myr_disconnect_reason reason);
// The same for its owner. The client is first sent the explanation, if there is one.
void myr_listener_close_explained(myr_listener *listener, myr_connection *connection,
                                  myr_disconnect_reason reason, const char *explanation);
void myr_listener_close_all(myr_listener *listener, myr_disconnect_reason reason);
