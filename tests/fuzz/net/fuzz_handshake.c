// A real listener on loopback, and a client that takes the steps of the input: each a byte, a length and
// bytes.
#include "tests/fuzz/fuzz.h"
#include "tests/server/net/caller.h"
#include "tests/shared/net/examples.h"

typedef enum { HELLO, RAW_RELIABLE, RAW_STATE, SEALED_RELIABLE, SEALED_STATE, DATAGRAM, STEP_COUNT } step;
enum { MOST_STEPS = 12 };

static myr_open_house house;

// With the connection's own header, so that ENet reads on.
static void send_datagram(const myr_caller *caller, const uint8_t *bytes, size_t size) {
    const ENetPeer *peer = caller->link.peer;
    uint16_t header = ENET_HOST_TO_NET_16(peer->outgoingPeerID | peer->outgoingSessionID
                                                                     << ENET_PROTOCOL_HEADER_SESSION_SHIFT);
    ENetBuffer buffers[] = {{.data = &header, .dataLength = sizeof header},
                            {.data = (void *)bytes, .dataLength = size}};
    enet_socket_send(caller->host->socket, &peer->address, buffers, MYR_COUNT_OF(buffers));
}

static void take_step(myr_caller *caller, step kind, const uint8_t *bytes, size_t size) {
    switch (kind) {
    case HELLO: myr_caller_send_hello(caller); break;
    case RAW_RELIABLE: myr_caller_send_raw(caller, MYR_RELIABLE_CHANNEL, bytes, size); break;
    case RAW_STATE: myr_caller_send_raw(caller, MYR_STATE_CHANNEL, bytes, size); break;
    case SEALED_RELIABLE: myr_mailbox_put_bytes(&caller->link.outbox, bytes, size); break;
    case SEALED_STATE:
        myr_link_send_state(&caller->link, bytes, MYR_MIN(size, myr_link_max_payload(&caller->link)));
        break;
    default: send_datagram(caller, bytes, size);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // From a new address each time, to stay under the limit on connecting.
    static uint32_t calls;
    myr_caller caller = myr_caller_start(&house, 2 + calls++ % 60000, MYR_PROTOCOL_MARK);
    myr_caller_pump(&caller);
    myr_reader input = myr_reader_over(data, size);
    for (int steps = 0; steps < MOST_STEPS && myr_reader_left(&input); steps++) {
        step kind = myr_read_u8(&input) % STEP_COUNT;
        size_t length = myr_read_u16(&input);
        length = MYR_MIN(length, myr_reader_left(&input));
        const uint8_t *bytes = myr_read_span(&input, length);
        if (bytes) take_step(&caller, kind, bytes, length);
        myr_caller_pump(&caller);
    }
    myr_listener_close_all(house.listener, MYR_DISCONNECT_STOPPING);
    MYR_ASSERT(house.closings == house.joins);
    myr_caller_pump(&caller);
    myr_caller_stop(&caller);
    return 0;
}

static void write_step(myr_writer *seed, step kind, const void *bytes, size_t size) {
    myr_write_u8(seed, (uint8_t)kind);
    myr_write_u16(seed, (uint16_t)size);
    myr_write_bytes(seed, bytes, size);
}

void myr_fuzz_make_seeds(void) {
    myr_open_house_start(&house, 50000);
    myr_mailbox messages = {0};
    for (myr_client_message_type kind = 0; kind < MYR_CLIENT_MESSAGE_TYPES; kind++) {
        myr_client_message message = myr_example_client_message(kind);
        myr_client_message_post(&message, &messages);
    }
    myr_writer seed = {0};
    write_step(&seed, HELLO, "", 0);
    write_step(&seed, SEALED_RELIABLE, messages.bytes.data, messages.bytes.size);
    write_step(&seed, SEALED_STATE, "feedback", 8);
    write_step(&seed, DATAGRAM, (uint8_t[]){ENET_PROTOCOL_COMMAND_PING, 0xff, 0, 1}, 4);
    myr_fuzz_seed(seed.data, seed.size);
    myr_writer_free(&seed);
    myr_mailbox_free(&messages);
}
