// The server's end of one connection, and the budget that everything sent on it must fit.
#pragma once

#include "server/net/meter.h"
#include "server/net/token_bucket.h"
#include "shared/net/disconnect.h"
#include "shared/net/link.h"
#include "shared/net/messages.h"

typedef enum {
    MYR_CONNECTION_CLOSED,
    MYR_CONNECTION_KEY_EXCHANGE,
    MYR_CONNECTION_JOINING,
    MYR_CONNECTION_JOINED,
    MYR_CONNECTION_CLOSING, // has no owner, and waits for its last message to arrive
} myr_connection_stage;

typedef struct {
    myr_connection_stage stage;
    myr_address address;
    uint64_t opened_ns;
    uint64_t close_by_ns;
    myr_disconnect_reason close_reason;
    myr_link link;
    myr_token_bucket messages;

    uint32_t budget; // bytes in any second
    myr_meter meter;
    uint32_t side_bytes; // sent outside the state stream, since the stream was last told
    bool is_starved;     // reliable messages wait for room in the budget
    bool is_held;        // they wait for its owner

    void *owner; // for whoever admits it
} myr_connection;

// Of a client's budget in bytes a second, what is left beside the transport's own pings and acknowledgements.
uint32_t myr_usable_budget(uint32_t budget);

// What the state stream may plan with, so that its packets are seldom dropped here.
uint32_t myr_connection_stream_budget(const myr_connection *connection);

// Queues it for myr_connection_flush.
void myr_connection_send(myr_connection *connection, const myr_server_message *message);
size_t myr_connection_backlog(const myr_connection *connection);
void myr_connection_flush(myr_connection *connection, uint64_t now_ns);
// Drops the packet, as the network might, if the budget has no room for it.
void myr_connection_send_state(myr_connection *connection, const uint8_t *packet, size_t size,
                               uint64_t now_ns);
// Counts bytes that are no state packet.
void myr_connection_charge(myr_connection *connection, uint32_t bytes, uint64_t now_ns);
