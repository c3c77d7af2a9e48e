#include "shared/base/clock.h"
#include "shared/base/fixed.h"
#include "shared/base/limits.h"
#include "tests/shared/transports/memory_socket.h"

#include <criterion/criterion.h>
#include <string.h>

static myr_framed_peer *near, *far;
static const myr_transport_ops *ops;
static myr_transport_event event;

static bool next_event_at(const myr_framed_peer *peer) {
    return ops->next_event(peer->base.transport, &event);
}

static void carry(myr_framed_peer *from, myr_framed_peer *to) {
    ops->flush(from->base.transport);
    size_t size = 0;
    for (const uint8_t *bytes; (bytes = myr_framed_take_output(from, &size));)
        cr_assert(myr_framed_receive(to, bytes, size));
}

static void connect_both(void) {
    near = start_memory_peer(7);
    far = start_memory_peer(9);
    ops = near->base.transport->ops;
    carry(near, far);
    cr_assert(next_event_at(far) && event.type == MYR_PEER_CONNECTED && event.code == 7);
    carry(far, near);
    cr_assert(next_event_at(near) && event.type == MYR_PEER_CONNECTED && event.code == 9);
}

static myr_transport *transports[2];

static void set_up(void) {
    connect_both();
    transports[0] = near->base.transport;
    transports[1] = far->base.transport;
}

static void tear_down(void) {
    for (int i = 0; i < 2; i++) ops->destroy(transports[i]);
}

TestSuite(framing, .init = set_up, .fini = tear_down);

static void exchange_pings(void) {
    for (int round = 0; round < 3; round++) {
        carry(near, far);
        while (next_event_at(far)) continue;
        carry(far, near);
        while (next_event_at(near)) continue;
    }
}

static uint32_t next_random(uint32_t *state) {
    return (*state = *state * 1664525 + 1013904223) >> 8;
}

Test(framing, packets_arrive_whole_and_in_order_however_the_stream_is_cut) {
    enum { PACKETS = 500 };
    uint8_t packet[MYR_DATAGRAM_BYTES];
    uint32_t sizes = 1, cuts = 2, taken = 0;
    for (uint32_t i = 0; i < PACKETS; i++) {
        memset(packet, (int)i, sizeof packet);
        ops->send(&near->base, MYR_RELIABLE_CHANNEL, packet, 1 + next_random(&sizes) % MYR_DATAGRAM_BYTES);
    }
    sizes = 1;
    size_t size = 0;
    for (const uint8_t *bytes; (bytes = myr_framed_take_output(near, &size));) {
        cr_assert_leq(size, MYR_MAX_FRAME_BYTES);
        for (size_t at = 0, piece = 0; at < size; at += piece) {
            piece = 1 + next_random(&cuts) % 900;
            piece = MYR_MIN(piece, size - at);
            cr_assert(myr_framed_receive(far, bytes + at, piece));
            for (; next_event_at(far); taken++) {
                memset(packet, (int)taken, sizeof packet);
                cr_assert_eq(event.size, 1 + next_random(&sizes) % MYR_DATAGRAM_BYTES);
                cr_assert_arr_eq(event.data, packet, event.size);
            }
        }
    }
    cr_assert_eq(taken, PACKETS);
}

Test(framing, reliable_bytes_are_unacknowledged_until_the_other_end_has_read_them) {
    ops->send(&near->base, MYR_RELIABLE_CHANNEL, "order", 5);
    carry(near, far);
    cr_assert_eq(myr_peer_get_status(&near->base).unacknowledged_bytes, 5);
    exchange_pings();
    cr_assert_eq(myr_peer_get_status(&near->base).unacknowledged_bytes, 0);
}

static uint32_t count_passing(myr_channel channel) {
    ops->send(&near->base, channel, "x", 1);
    carry(near, far);
    uint32_t count = 0;
    while (next_event_at(far)) count += event.channel == channel;
    return count;
}

Test(framing, state_is_dropped_while_the_socket_takes_nothing) {
    ops->send(&near->base, MYR_RELIABLE_CHANNEL, "x", 1);
    myr_sleep_ms(60);
    cr_assert_eq(count_passing(MYR_STATE_CHANNEL), 0);
    exchange_pings();
    cr_assert_eq(count_passing(MYR_STATE_CHANNEL), 1);
}

// As behind a proxy, which takes all that is written.
Test(framing, state_is_dropped_while_a_ping_is_overdue_and_reliable_packets_are_not) {
    cr_assert_eq(count_passing(MYR_STATE_CHANNEL), 1);
    myr_sleep_ms(350);
    cr_assert_eq(count_passing(MYR_STATE_CHANNEL), 0);
    cr_assert_eq(count_passing(MYR_RELIABLE_CHANNEL), 1);
    exchange_pings();
    cr_assert_eq(count_passing(MYR_STATE_CHANNEL), 1);
}

Test(framing, the_reason_for_parting_outlives_the_socket) {
    myr_peer_disconnect(&near->base, 0x20005, false);
    carry(near, far);
    far->socket = NULL;
    cr_assert(next_event_at(far) && event.type == MYR_PEER_DISCONNECTED && event.code == 0x20005);
    cr_assert(!ops->next_event(transports[1], &event) && ops->is_idle(transports[1]));
}

Test(framing, what_breaks_the_format_ends_the_connection) {
    static const struct {
        const char *bytes;
        size_t size;
    } faults[] = {{"\1\0\2\1\0\2", 6}, // a second ping before the pong
                  {"\1\0\3\1\0\3", 6}, // a pong without a ping
                  {"\1\0\0", 3},       // a second CONNECT
                  {"\1\0\77", 3},      // no such record
                  {"\0\0", 2}};        // an empty one
    for (size_t i = 0; i < MYR_COUNT_OF(faults); i++) {
        cr_assert(myr_framed_receive(far, (const uint8_t *)faults[i].bytes, faults[i].size));
        cr_assert(next_event_at(far) && event.type == MYR_PEER_DISCONNECTED && !far->socket, "fault %zu", i);
        tear_down();
        set_up();
    }
}

Test(framing, unread_input_is_bounded) {
    static const uint8_t zeros[MYR_MAX_FRAME_BYTES];
    size_t taken = 0;
    while (taken < 2 * (size_t)MYR_MAX_WAITING_BYTES && myr_framed_receive(far, zeros, sizeof zeros))
        taken += sizeof zeros;
    cr_assert_leq(taken, MYR_MAX_WAITING_BYTES);
}
