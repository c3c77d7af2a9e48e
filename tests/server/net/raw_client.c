#include "tests/server/net/raw_client.h"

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
    myr_listener_config config = {.bind = "127.0.0.1",
                                  .budget = budget,
                                  .bans = server->bans,
                                  .metrics = server->metrics,
                                  .handlers = {server, on_join, on_message, on_state, on_closed}};
    server->listener = myr_listener_open(&config, &(int){0}, &error);
    MYR_ASSERT(server->listener);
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
    ENetAddress from = {.host = htonl(INADDR_LOOPBACK - 1 + machine)};
    ENetAddress to = {.host = htonl(INADDR_LOOPBACK), .port = myr_listener_port(server->listener)};
    myr_raw_client client = {
        .server = server, .host = myr_host_create(&from, 1), .key = myr_key_pair_generate()};
    MYR_ASSERT(client.host);
    myr_link_init(&client.link, enet_host_connect(client.host, &to, MYR_CHANNEL_COUNT, mark));
    return client;
}

void myr_raw_client_stop(myr_raw_client *client) {
    enet_peer_disconnect_now(client->link.peer, 0);
    myr_test_listener_serve(client->server);
    myr_link_free(&client->link);
    enet_host_destroy(client->host);
}

static void take_event(myr_raw_client *client, const ENetEvent *event) {
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        client->is_connected = true;
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        client->is_disconnected = true;
        client->reason = myr_disconnect_reason_of(event->data);
    } else {
        if (!client->is_secured)
            client->is_secured = myr_cipher_connect(&client->link.cipher, &client->key,
                                                    (myr_server_hello *)event->packet->data);
        else if (event->channelID == MYR_RELIABLE_CHANNEL)
            MYR_ASSERT(myr_link_receive_into_inbox(&client->link, event->packet));
        else
            client->states += myr_link_receive_state(&client->link, event->packet,
                                                     (uint8_t[MYR_DATAGRAM_BYTES]){0}, &(size_t){0});
        enet_packet_destroy(event->packet);
    }
}

myr_raw_client *myr_raw_client_pump(myr_raw_client *client) {
    if (client->is_secured && !client->is_disconnected)
        myr_link_send_outbox(&client->link, SIZE_MAX, UINT32_MAX);
    enet_host_flush(client->host);
    myr_test_listener_serve(client->server);
    for (ENetEvent event; enet_host_service(client->host, &event, 0) > 0;) take_event(client, &event);
    return client;
}

void myr_raw_client_send_hello(myr_raw_client *client) {
    myr_link_send_hello(&client->link, client->key.public_key, sizeof(myr_client_hello));
}

void myr_raw_client_send_raw(myr_raw_client *client, myr_channel channel, const void *bytes, size_t size) {
    ENetPacket *packet = enet_packet_create(
        bytes, size, channel == MYR_STATE_CHANNEL ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE);
    if (enet_peer_send(client->link.peer, (uint8_t)channel, packet) != 0) enet_packet_destroy(packet);
}
