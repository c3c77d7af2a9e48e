#include <arpa/inet.h>
#include <criterion/criterion.h>

#include "shared/base/random.h"
#include "tests/server/net/caller.h"
#include "tests/support/process.h"

enum { BUDGET = 50000 };
static myr_open_house house;

static void open_house(void) {
    myr_open_house_start(&house, BUDGET);
}

static void close_house(void) {
    myr_open_house_stop(&house);
}

TestSuite(listener, .init = open_house, .fini = close_house);

static myr_caller call_from(uint32_t machine) {
    myr_caller caller = myr_caller_start(&house, machine, MYR_PROTOCOL_MARK);
    MYR_EVENTUALLY(myr_caller_pump(&caller)->is_connected);
    return caller;
}

static myr_caller secure_from(uint32_t machine) {
    myr_caller caller = call_from(machine);
    myr_caller_send_hello(&caller);
    MYR_EVENTUALLY(myr_caller_pump(&caller)->is_secured || caller.is_parted);
    return caller;
}

static void say(myr_caller *caller, myr_client_message_type kind) {
    myr_client_message_post(&(myr_client_message){.kind = kind}, &caller->link.outbox);
}

static myr_caller join(void) {
    uint32_t before = house.joins;
    myr_caller caller = secure_from(1);
    say(&caller, MYR_CLIENT_JOIN);
    MYR_EVENTUALLY(myr_caller_pump(&caller) && house.joins > before);
    return caller;
}

static void expect_parting(myr_caller caller, myr_disconnect_reason reason) {
    MYR_EVENTUALLY(myr_caller_pump(&caller)->is_parted);
    cr_assert_eq(caller.parting, reason, "%s", myr_disconnect_explain(caller.parting).text);
    myr_caller_stop(&caller);
}

Test(listener, another_version_and_a_banned_address_are_told_why) {
    expect_parting(myr_caller_start(&house, 1, MYR_PROTOCOL_MARK + 1), MYR_DISCONNECT_VERSION);
    cr_assert(myr_bans_add(house.bans, inet_addr("127.0.0.9"), "pest", &(myr_error){0}));
    expect_parting(myr_caller_start(&house, 9, MYR_PROTOCOL_MARK), MYR_DISCONNECT_BANNED);
}

Test(listener, each_breach_of_the_protocol_drops_its_sender_alone) {
    myr_caller bystander = join();
    myr_caller caller = call_from(1);
    myr_caller_send_raw(&caller, MYR_RELIABLE_CHANNEL, "hello", 5);
    expect_parting(caller, MYR_DISCONNECT_MALFORMED);

    caller = secure_from(1);
    say(&caller, MYR_CLIENT_LOADED);
    expect_parting(caller, MYR_DISCONNECT_MALFORMED);

    caller = join();
    say(&caller, MYR_CLIENT_JOIN);
    expect_parting(caller, MYR_DISCONNECT_MALFORMED);

    caller = join();
    say(&caller, MYR_CLIENT_MESSAGE_TYPES);
    expect_parting(caller, MYR_DISCONNECT_MALFORMED);

    caller = join();
    myr_caller_send_raw(&caller, MYR_RELIABLE_CHANNEL, "not sealed, but long enough", 27);
    expect_parting(caller, MYR_DISCONNECT_MALFORMED);

    cr_assert(house.messages == 0 && house.closings == 3);
    say(&bystander, MYR_CLIENT_LOADED);
    MYR_EVENTUALLY(myr_caller_pump(&bystander) && house.messages == 1);
    myr_caller_stop(&bystander);
}

Test(listener, junk_datagrams_and_forged_state_are_ignored) {
    myr_caller caller = join();
    myr_dice dice = {3};
    uint8_t junk[5000];
    for (int sent = 0; sent < 300; sent++) {
        ENetBuffer buffer = {.data = junk,
                             .dataLength = 1 + myr_dice_roll(&dice, sent % 2 ? 60 : sizeof junk)};
        for (size_t i = 0; i < buffer.dataLength; i++) junk[i] = (uint8_t)myr_dice_roll(&dice, 256);
        enet_socket_send(caller.host->socket, &caller.link.peer->address, &buffer, 1);
        myr_caller_send_raw(&caller, MYR_STATE_CHANNEL, junk, buffer.dataLength % 100);
        myr_caller_pump(&caller);
    }
    cr_assert_eq(house.states, 0);
    myr_link_send_state(&caller.link, junk, 10);
    MYR_EVENTUALLY(myr_caller_pump(&caller) && house.states == 1);
    myr_caller_stop(&caller);
}

Test(listener, a_message_in_a_packet_of_its_own_counts_once) {
    enum { COUNT = 4 * MYR_MAX_MESSAGES_PER_SECOND - 10, BATCH = 799 };
    myr_caller caller = join();
    for (uint32_t sent = 1; sent <= COUNT; sent++) {
        say(&caller, MYR_CLIENT_LOADED);
        myr_link_send_outbox(&caller.link, SIZE_MAX, UINT32_MAX);
        if (sent % BATCH == 0) MYR_EVENTUALLY(myr_caller_pump(&caller)->is_parted || house.messages == sent);
    }
    cr_assert_eq(house.messages, COUNT);
    myr_caller_stop(&caller);
}

Test(listener, a_flood_of_messages_drops_its_sender) {
    myr_caller caller = join();
    for (int i = 0; i < 100 * MYR_MAX_MESSAGES_PER_SECOND; i++) say(&caller, MYR_CLIENT_LOADED);
    expect_parting(caller, MYR_DISCONNECT_FLOODING);
    cr_assert_geq(house.messages, 3 * MYR_MAX_MESSAGES_PER_SECOND);
}

Test(listener, one_connection_too_many_from_an_address_is_refused) {
    myr_caller callers[MYR_MAX_CONNECTIONS_PER_ADDRESS];
    for (size_t i = 0; i < MYR_COUNT_OF(callers); i++) {
        callers[i] = secure_from(2);
        cr_assert_not(callers[i].is_parted);
        say(&callers[i], MYR_CLIENT_JOIN);
        myr_caller_pump(&callers[i]);
    }
    expect_parting(myr_caller_start(&house, 2, MYR_PROTOCOL_MARK), MYR_DISCONNECT_CROWDED_ADDRESS);
    myr_caller neighbour = secure_from(3);
    cr_assert_not(neighbour.is_parted);
    myr_caller_stop(&neighbour);
    for (size_t i = 0; i < MYR_COUNT_OF(callers); i++) myr_caller_stop(&callers[i]);
}

Test(listener, a_handshake_just_past_its_time_is_closed) {
    myr_caller caller = join();
    house.last_joined->stage = MYR_CONNECTION_JOINING;
    house.last_joined->opened_ns -= (uint64_t)MYR_MAX_HANDSHAKE_SECONDS * MYR_NS_PER_SECOND;
    expect_parting(caller, MYR_DISCONNECT_SLOW_HANDSHAKE);
}

static void queue_for_client(size_t bytes) {
    static const uint8_t piece[1000];
    while (myr_connection_backlog(house.last_joined) <= bytes)
        myr_connection_send(house.last_joined, &(myr_server_message){.kind = MYR_SERVER_CONTENT,
                                                                     .content = {piece, sizeof piece}});
}

Test(listener, a_backlog_just_past_the_limit_drops_the_client) {
    myr_caller caller = join();
    queue_for_client(MYR_MAX_BACKLOG_BYTES);
    expect_parting(caller, MYR_DISCONNECT_SLOW_READING);
}

Test(listener, messages_and_state_together_keep_to_the_budget_from_the_first_second) {
    static const uint8_t state[1000];
    uint64_t began = myr_now_ns();
    myr_caller caller = join();
    queue_for_client(BUDGET * 3 / 2);
    size_t queued = myr_connection_backlog(house.last_joined);
    while (myr_mailbox_size(&caller.link.inbox) < queued) {
        for (int i = 0; i < 4; i++)
            myr_connection_send_state(house.last_joined, state, sizeof state, myr_now_ns());
        myr_caller_pump(&caller);
        uint64_t seconds_begun = 1 + (myr_now_ns() - began) / MYR_NS_PER_SECOND;
        cr_assert_leq(caller.host->totalReceivedData, seconds_begun * BUDGET);
        myr_check_patience(began, "the messages");
        myr_sleep_ms(10);
    }
    myr_caller_stop(&caller);
}

Test(listener, both_channels_go_on_past_the_wrap_of_their_sequence_numbers) {
    enum { PACKETS = 70000, BATCH = 500 };
    myr_caller caller = join();
    myr_link *link = &house.last_joined->link;
    const uint8_t byte = 1;
    for (uint32_t sent = BATCH; sent <= PACKETS; sent += BATCH) {
        for (int i = 0; i < BATCH; i++) {
            myr_link_send_state(link, &byte, 1);
            myr_mailbox_put_bytes(&link->outbox, &byte, 1);
            myr_link_send_outbox(link, SIZE_MAX, UINT32_MAX);
        }
        MYR_EVENTUALLY(myr_caller_pump(&caller)->states == sent && myr_link_is_drained(link));
    }
    cr_assert_eq(myr_mailbox_size(&caller.link.inbox), PACKETS);
    cr_assert_gt(caller.link.cipher.next_received[MYR_RELIABLE_CHANNEL], UINT16_MAX);
    myr_caller_stop(&caller);
}
