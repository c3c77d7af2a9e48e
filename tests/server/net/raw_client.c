#include "tests/server/net/raw_client.h"

#include "shared/transports/native/enet.h"

static myr_address loopback(uint32_t machine) {
    return myr_address_from_ipv4(htonl(INADDR_LOOPBACK - 1 + machine));
}

#include <arpa/inet.h>

static void on_join(void *context, myr_connection *connection, const myr_join *join) {
    (void)join;
    myr_test_listener *server = connection->owner = context;
    server->last_joined = connection;
    server->joins++;
}

static void on_message(void *server, myr_connection *connection, const myr_client_message *message) {
    MYR_ASSERT(connection->owner == server && message->kind != MYR_CLIENT_JOIN);
    ((myr_test_listener *)server)->messages++;
}

static void on_state(void *server, myr_connection *connection, const uint8_t *packet, size_t size) {
    MYR_ASSERT(connection->owner == server && packet && size <= MYR_DATAGRAM_BYTES);
    ((myr_test_listener *)server)->states++;
}

static void on_closed(void *server, myr_connection *connection, myr_disconnect_reason reason) {
    MYR_ASSERT(connection->owner == server && reason < MYR_DISCONNECT_REASONS);
    ((myr_test_listener *)server)->closings++;
}

void myr_test_listener_start(myr_test_listener *server, uint32_t budget) {
    myr_error error;
    *server = (myr_test_listener){.bans = myr_bans_load(NULL, &error), .metrics = myr_metrics_create()};
    myr_listener_config config = {.budget = budget,
                                  .bans = server->bans,
                                  .metrics = server->metrics,
                                  .handlers = {server, on_join, on_message, on_state, on_closed}};
    server->listener = myr_listener_create(&config, &error);
    myr_transport *udp = myr_enet_listen(loopback(1), 0);
    MYR_ASSERT(server->listener && udp);
    myr_listener_add_transport(server->listener, udp);
    server->port = udp->port;
}

void myr_test_listener_stop(myr_test_listener *server) {
    myr_listener_destroy(server->listener);
    myr_bans_destroy(server->bans);
    myr_metrics_destroy(server->metrics);
}

void myr_test_listener_serve(myr_test_listener *server) {
    while (myr_listener_receive(server->listener)) continue;
    myr_listener_flush(server->listener);
}

myr_raw_client myr_raw_client_start(myr_test_listener *server, uint32_t machine, uint32_t mark) {
    myr_address from = loopback(machine);
    myr_raw_client client = {
        .server = server, .transport = myr_enet_open_client(&from), .key = myr_key_pair_generate()};
    MYR_ASSERT(client.transport);
    client.link.peer = client.transport->ops->connect(client.transport, loopback(1), server->port, mark);
    return client;
}

void myr_raw_client_stop(myr_raw_client *client) {
    myr_peer_disconnect(client->link.peer, 0, true);
    myr_test_listener_serve(client->server);
    myr_link_free(&client->link);
    client->transport->ops->destroy(client->transport);
}

static void take_event(myr_raw_client *client, const myr_transport_event *event) {
    if (event->type == MYR_PEER_CONNECTED) {
        client->is_connected = true;
    } else if (event->type == MYR_PEER_DISCONNECTED) {
        client->is_disconnected = true;
        client->reason = myr_disconnect_reason_of(event->code);
    } else if (!client->is_secured) {
        client->is_secured =
            myr_cipher_connect(&client->link.cipher, &client->key, (const myr_server_hello *)event->data);
    } else if (event->channel == MYR_RELIABLE_CHANNEL) {
        MYR_REQUIRE(myr_link_receive_into_inbox(&client->link, event));
    } else {
        client->states +=
            myr_link_receive_state(&client->link, event, (uint8_t[MYR_DATAGRAM_BYTES]){0}, &(size_t){0});
    }
}

myr_raw_client *myr_raw_client_pump(myr_raw_client *client) {
    myr_transport *transport = client->transport;
    if (client->is_secured && !client->is_disconnected)
        myr_link_send_outbox(&client->link, SIZE_MAX, UINT32_MAX);
    transport->ops->flush(transport);
    myr_test_listener_serve(client->server);
    for (myr_transport_event event; transport->ops->next_event(transport, &event);)
        take_event(client, &event);
    return client;
}

void myr_raw_client_send_hello(myr_raw_client *client) {
    myr_link_send_hello(&client->link, client->key.public_key, sizeof(myr_client_hello));
}

void myr_raw_client_send_raw(myr_raw_client *client, myr_channel channel, const void *bytes, size_t size) {
    client->transport->ops->send(client->link.peer, channel, bytes, size);
}

void myr_raw_client_send_datagram(const myr_raw_client *client, const void *bytes, size_t size) {
    struct sockaddr_in to = {.sin_family = AF_INET,
                             .sin_port = htons(client->server->port),
                             .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    sendto(client->transport->socket, bytes, size, 0, (const struct sockaddr *)&to, sizeof to);
}
