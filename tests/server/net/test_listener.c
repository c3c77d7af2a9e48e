#include <arpa/inet.h>
#include <criterion/criterion.h>

#include "shared/base/random.h"
#include "tests/server/net/raw_client.h"
#include "tests/support/process.h"

enum { BUDGET = 50000 };
static myr_test_listener server;

static void start_listener(void) {
    myr_test_listener_start(&server, BUDGET);
}

static void stop_listener(void) {
    myr_test_listener_stop(&server);
}

TestSuite(listener, .init = start_listener, .fini = stop_listener);

static myr_raw_client connect_from(uint32_t machine) {
    myr_raw_client client = myr_raw_client_start(&server, machine, MYR_PROTOCOL_MARK);
    MYR_EVENTUALLY(myr_raw_client_pump(&client)->is_connected);
    return client;
}

static myr_raw_client secure_from(uint32_t machine) {
    myr_raw_client client = connect_from(machine);
    myr_raw_client_send_hello(&client);
    MYR_EVENTUALLY(myr_raw_client_pump(&client)->is_secured || client.is_disconnected);
    return client;
}

static void say(myr_raw_client *client, myr_client_message_type kind) {
    myr_client_message_post(&(myr_client_message){.kind = kind}, &client->link.outbox);
}

static myr_raw_client join(void) {
    uint32_t before = server.joins;
    myr_raw_client client = secure_from(1);
    say(&client, MYR_CLIENT_JOIN);
    MYR_EVENTUALLY(myr_raw_client_pump(&client) && server.joins > before);
    return client;
}

static void expect_disconnect(myr_raw_client client, myr_disconnect_reason reason) {
    MYR_EVENTUALLY(myr_raw_client_pump(&client)->is_disconnected);
    cr_assert_eq(client.reason, reason, "%s", myr_disconnect_explain(client.reason).text);
    myr_raw_client_stop(&client);
}

Test(listener, another_version_and_a_banned_address_are_told_why) {
    expect_disconnect(myr_raw_client_start(&server, 1, MYR_PROTOCOL_MARK + 1), MYR_DISCONNECT_VERSION);
    cr_assert(myr_bans_add(
        server.bans, (myr_ban){.address = myr_address_from_ipv4(inet_addr("127.0.0.9")), .name = "pest"},
        &(myr_error){0}));
    expect_disconnect(myr_raw_client_start(&server, 9, MYR_PROTOCOL_MARK), MYR_DISCONNECT_BANNED);
}

Test(listener, each_breach_of_the_protocol_drops_its_sender_alone) {
    myr_raw_client bystander = join();
    myr_raw_client client = connect_from(1);
    myr_raw_client_send_raw(&client, MYR_RELIABLE_CHANNEL, "hello", 5);
    expect_disconnect(client, MYR_DISCONNECT_MALFORMED);

    client = secure_from(1);
    say(&client, MYR_CLIENT_LOADED);
    expect_disconnect(client, MYR_DISCONNECT_MALFORMED);

    client = join();
    say(&client, MYR_CLIENT_JOIN);
    expect_disconnect(client, MYR_DISCONNECT_MALFORMED);

    client = join();
    say(&client, MYR_CLIENT_MESSAGE_TYPES);
    expect_disconnect(client, MYR_DISCONNECT_MALFORMED);

    client = join();
    myr_raw_client_send_raw(&client, MYR_RELIABLE_CHANNEL, "not sealed, but long enough", 27);
    expect_disconnect(client, MYR_DISCONNECT_MALFORMED);

    cr_assert(server.messages == 0 && server.closings == 3);
    say(&bystander, MYR_CLIENT_LOADED);
    MYR_EVENTUALLY(myr_raw_client_pump(&bystander) && server.messages == 1);
    myr_raw_client_stop(&bystander);
}

Test(listener, junk_datagrams_and_forged_state_are_ignored) {
    myr_raw_client client = join();
    myr_rng rng = {3};
    uint8_t junk[5000];
    for (int sent = 0; sent < 300; sent++) {
        size_t size = 1 + myr_rng_below(&rng, sent % 2 ? 60 : sizeof junk);
        for (size_t i = 0; i < size; i++) junk[i] = (uint8_t)myr_rng_below(&rng, 256);
        myr_raw_client_send_datagram(&client, junk, size);
        myr_raw_client_send_raw(&client, MYR_STATE_CHANNEL, junk, size % 100);
        myr_raw_client_pump(&client);
    }
    cr_assert_eq(server.states, 0);
    myr_link_send_state(&client.link, junk, 10);
    MYR_EVENTUALLY(myr_raw_client_pump(&client) && server.states == 1);
    myr_raw_client_stop(&client);
}

Test(listener, a_message_in_a_packet_of_its_own_counts_once) {
    enum { COUNT = 4 * MYR_MAX_MESSAGES_PER_SECOND - 10, BATCH = 799 };
    myr_raw_client client = join();
    for (uint32_t sent = 1; sent <= COUNT; sent++) {
        say(&client, MYR_CLIENT_LOADED);
        myr_link_send_outbox(&client.link, SIZE_MAX, UINT32_MAX);
        if (sent % BATCH == 0)
            MYR_EVENTUALLY(myr_raw_client_pump(&client)->is_disconnected || server.messages == sent);
    }
    cr_assert_eq(server.messages, COUNT);
    myr_raw_client_stop(&client);
}

Test(listener, a_flood_of_messages_drops_its_sender) {
    myr_raw_client client = join();
    for (int i = 0; i < 100 * MYR_MAX_MESSAGES_PER_SECOND; i++) say(&client, MYR_CLIENT_LOADED);
    expect_disconnect(client, MYR_DISCONNECT_FLOODING);
    cr_assert_geq(server.messages, 3 * MYR_MAX_MESSAGES_PER_SECOND);
}

Test(listener, one_connection_too_many_from_an_address_is_refused) {
    myr_raw_client clients[MYR_MAX_CONNECTIONS_PER_ADDRESS];
    for (size_t i = 0; i < MYR_COUNT_OF(clients); i++) {
        clients[i] = secure_from(2);
        cr_assert_not(clients[i].is_disconnected);
        say(&clients[i], MYR_CLIENT_JOIN);
        myr_raw_client_pump(&clients[i]);
    }
    expect_disconnect(myr_raw_client_start(&server, 2, MYR_PROTOCOL_MARK), MYR_DISCONNECT_CROWDED_ADDRESS);
    myr_raw_client neighbour = secure_from(3);
    cr_assert_not(neighbour.is_disconnected);
    myr_raw_client_stop(&neighbour);
    for (size_t i = 0; i < MYR_COUNT_OF(clients); i++) myr_raw_client_stop(&clients[i]);
}

Test(listener, a_handshake_just_past_its_time_is_closed) {
    myr_raw_client client = join();
    server.last_joined->stage = MYR_CONNECTION_JOINING;
    server.last_joined->opened_ns -= (uint64_t)MYR_MAX_HANDSHAKE_SECONDS * MYR_NS_PER_SECOND;
    expect_disconnect(client, MYR_DISCONNECT_SLOW_HANDSHAKE);
}

static void queue_for_client(size_t bytes) {
    static const uint8_t piece[1000];
    while (myr_connection_backlog(server.last_joined) <= bytes)
        myr_connection_send(server.last_joined, &(myr_server_message){.kind = MYR_SERVER_CONTENT,
                                                                      .content = {piece, sizeof piece}});
}

Test(listener, a_backlog_just_past_the_limit_drops_the_client) {
    myr_raw_client client = join();
    queue_for_client(MYR_MAX_BACKLOG_BYTES);
    expect_disconnect(client, MYR_DISCONNECT_SLOW_READING);
}

Test(listener, messages_and_state_together_keep_to_the_budget_from_the_first_second) {
    static const uint8_t state[1000];
    uint64_t began = myr_now_ns();
    myr_raw_client client = join();
    queue_for_client(BUDGET * 3 / 2);
    size_t queued = myr_connection_backlog(server.last_joined);
    while (myr_message_buffer_size(&client.link.inbox) < queued) {
        for (int i = 0; i < 4; i++)
            myr_connection_send_state(server.last_joined, state, sizeof state, myr_now_ns());
        myr_raw_client_pump(&client);
        uint64_t seconds_begun = 1 + (myr_now_ns() - began) / MYR_NS_PER_SECOND;
        cr_assert_leq(client.transport->received_bytes, seconds_begun * BUDGET);
        myr_check_patience(began, "the messages");
        myr_sleep_ms(10);
    }
    myr_raw_client_stop(&client);
}

Test(listener, both_channels_go_on_past_the_wrap_of_their_sequence_numbers) {
    enum { PACKETS = 70000, BATCH = 500 };
    myr_raw_client client = join();
    myr_link *link = &server.last_joined->link;
    const uint8_t byte = 1;
    for (uint32_t sent = BATCH; sent <= PACKETS; sent += BATCH) {
        for (int i = 0; i < BATCH; i++) {
            myr_link_send_state(link, &byte, 1);
            myr_message_buffer_put_bytes(&link->outbox, &byte, 1);
            myr_link_send_outbox(link, SIZE_MAX, UINT32_MAX);
        }
        MYR_EVENTUALLY(myr_raw_client_pump(&client)->states == sent && myr_link_is_drained(link));
    }
    cr_assert_eq(myr_message_buffer_size(&client.link.inbox), PACKETS);
    cr_assert_gt(client.link.cipher.next_received[MYR_RELIABLE_CHANNEL], UINT16_MAX);
    myr_raw_client_stop(&client);
}
