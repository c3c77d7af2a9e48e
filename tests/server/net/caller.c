#include "tests/server/net/caller.h"

#include <arpa/inet.h>

static void on_join(void *context, myr_connection *connection, const myr_join *join) {
    (void)join;
    myr_open_house *house = connection->owner = context;
    house->last_joined = connection;
    house->joins++;
}

static void on_message(void *house, myr_connection *connection, const myr_client_message *message) {
    MYR_ASSERT(connection->owner == house && message->kind != MYR_CLIENT_JOIN);
    ((myr_open_house *)house)->messages++;
}

static void on_state(void *house, myr_connection *connection, const uint8_t *packet, size_t size) {
    MYR_ASSERT(connection->owner == house && packet && size <= MYR_DATAGRAM_BYTES);
    ((myr_open_house *)house)->states++;
}

static void on_closed(void *house, myr_connection *connection, myr_disconnect_reason reason) {
    MYR_ASSERT(connection->owner == house && reason < MYR_DISCONNECT_REASONS);
    ((myr_open_house *)house)->closings++;
}

void myr_open_house_start(myr_open_house *house, uint32_t budget) {
    myr_error error;
    *house = (myr_open_house){.bans = myr_bans_load(NULL, &error), .metrics = myr_metrics_create()};
    myr_listener_config config = {.bind = "127.0.0.1",
                                  .budget = budget,
                                  .bans = house->bans,
                                  .metrics = house->metrics,
                                  .handlers = {house, on_join, on_message, on_state, on_closed}};
    house->listener = myr_listener_open(&config, &(int){0}, &error);
    MYR_ASSERT(house->listener);
}

void myr_open_house_stop(myr_open_house *house) {
    myr_listener_destroy(house->listener);
    myr_bans_destroy(house->bans);
    myr_metrics_destroy(house->metrics);
}

void myr_open_house_serve(myr_open_house *house) {
    while (myr_listener_receive(house->listener)) continue;
    myr_listener_flush(house->listener);
}

myr_caller myr_caller_start(myr_open_house *house, uint32_t machine, uint32_t mark) {
    ENetAddress from = {.host = htonl(INADDR_LOOPBACK - 1 + machine)};
    ENetAddress to = {.host = htonl(INADDR_LOOPBACK), .port = myr_listener_port(house->listener)};
    myr_caller caller = {.house = house, .host = myr_host_create(&from, 1), .key = myr_key_pair_generate()};
    MYR_ASSERT(caller.host);
    myr_link_init(&caller.link, enet_host_connect(caller.host, &to, MYR_CHANNEL_COUNT, mark));
    return caller;
}

void myr_caller_stop(myr_caller *caller) {
    enet_peer_disconnect_now(caller->link.peer, 0);
    myr_open_house_serve(caller->house);
    myr_link_free(&caller->link);
    enet_host_destroy(caller->host);
}

static void take_event(myr_caller *caller, const ENetEvent *event) {
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        caller->is_connected = true;
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        caller->is_parted = true;
        caller->parting = myr_disconnect_reason_of(event->data);
    } else {
        if (!caller->is_secured)
            caller->is_secured = myr_cipher_connect(&caller->link.cipher, &caller->key,
                                                    (myr_server_hello *)event->packet->data);
        else if (event->channelID == MYR_RELIABLE_CHANNEL)
            MYR_ASSERT(myr_link_receive_into_inbox(&caller->link, event->packet));
        else
            caller->states += myr_link_receive_state(&caller->link, event->packet,
                                                     (uint8_t[MYR_DATAGRAM_BYTES]){0}, &(size_t){0});
        enet_packet_destroy(event->packet);
    }
}

myr_caller *myr_caller_pump(myr_caller *caller) {
    if (caller->is_secured && !caller->is_parted) myr_link_send_outbox(&caller->link, SIZE_MAX, UINT32_MAX);
    enet_host_flush(caller->host);
    myr_open_house_serve(caller->house);
    for (ENetEvent event; enet_host_service(caller->host, &event, 0) > 0;) take_event(caller, &event);
    return caller;
}

void myr_caller_send_hello(myr_caller *caller) {
    myr_link_send_hello(&caller->link, caller->key.public_key, sizeof(myr_client_hello));
}

void myr_caller_send_raw(myr_caller *caller, myr_channel channel, const void *bytes, size_t size) {
    ENetPacket *packet = enet_packet_create(
        bytes, size, channel == MYR_STATE_CHANNEL ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE);
    if (enet_peer_send(caller->link.peer, (uint8_t)channel, packet) != 0) enet_packet_destroy(packet);
}
