// A bare client that can break the protocol, and a listener that admits everyone, driven on one thread.
#pragma once

#include "server/net/listener.h"

#include <arpa/inet.h>

typedef struct {
    myr_listener *listener;
    uint16_t port;
    myr_bans *bans;
    myr_metrics *metrics;
    myr_connection *last_joined;
    uint32_t joins, messages, states, closings;
} myr_test_listener;

typedef struct {
    myr_test_listener *server;
    myr_transport *transport;
    myr_link link;
    myr_key_pair key;
    bool is_connected, is_secured, is_disconnected;
    myr_disconnect_reason reason;
    uint32_t states; // that have opened
} myr_raw_client;

void myr_test_listener_start(myr_test_listener *server, uint32_t budget);
void myr_test_listener_stop(myr_test_listener *server);
void myr_test_listener_serve(myr_test_listener *server);

// Connects from the loopback address 127.0.0.0 + `machine`.
myr_raw_client myr_raw_client_start(myr_test_listener *server, uint32_t machine, uint32_t mark);
void myr_raw_client_stop(myr_raw_client *client);
// Lets both ends send and receive once, and returns the caller.
myr_raw_client *myr_raw_client_pump(myr_raw_client *client);
void myr_raw_client_send_hello(myr_raw_client *client);
void myr_raw_client_send_raw(myr_raw_client *client, myr_channel channel, const void *bytes, size_t size);
// Past the transport, from the client's own socket.
void myr_raw_client_send_datagram(const myr_raw_client *client, const void *bytes, size_t size);
