// A real listener on loopback, and a client that takes the steps of the input: each a byte, a length and
// bytes.
#include "tests/fuzz/fuzz.h"
#include "tests/server/net/raw_client.h"
#include "tests/shared/net/examples.h"

#include <enet/protocol.h>
#include <string.h>

typedef enum { HELLO, RAW_RELIABLE, RAW_STATE, SEALED_RELIABLE, SEALED_STATE, DATAGRAM, STEP_COUNT } step;
enum { MOST_STEPS = 12 };

static myr_test_listener server;

// ENet reads on only after the header of a connection that it has. The one client is always its peer 0, in
// one of four sessions.
static void send_datagram(const myr_raw_client *client, const uint8_t *bytes, size_t size) {
    uint8_t datagram[2 + MYR_DATAGRAM_BYTES] = {0};
    size = MYR_MIN(size, (size_t)MYR_DATAGRAM_BYTES);
    memcpy(datagram + 2, bytes, size);
    for (int session = 0; session < 4; session++) {
        datagram[0] = (uint8_t)(session << (ENET_PROTOCOL_HEADER_SESSION_SHIFT - 8));
        myr_raw_client_send_datagram(client, datagram, 2 + size);
    }
}

static void take_step(myr_raw_client *client, step kind, const uint8_t *bytes, size_t size) {
    switch (kind) {
    case HELLO: myr_raw_client_send_hello(client); break;
    case RAW_RELIABLE: myr_raw_client_send_raw(client, MYR_RELIABLE_CHANNEL, bytes, size); break;
    case RAW_STATE: myr_raw_client_send_raw(client, MYR_STATE_CHANNEL, bytes, size); break;
    case SEALED_RELIABLE: myr_message_buffer_put_bytes(&client->link.outbox, bytes, size); break;
    case SEALED_STATE:
        myr_link_send_state(&client->link, bytes, MYR_MIN(size, myr_link_max_payload(&client->link)));
        break;
    default: send_datagram(client, bytes, size);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // From a new address each time, to stay under the limit on connecting.
    static uint32_t calls;
    myr_raw_client client = myr_raw_client_start(&server, 2 + calls++ % 60000, MYR_PROTOCOL_MARK);
    myr_raw_client_pump(&client);
    myr_reader input = myr_reader_over(data, size);
    for (int steps = 0; steps < MOST_STEPS && myr_reader_left(&input); steps++) {
        step kind = myr_read_u8(&input) % STEP_COUNT;
        size_t length = myr_read_u16(&input);
        length = MYR_MIN(length, myr_reader_left(&input));
        const uint8_t *bytes = myr_read_span(&input, length);
        if (bytes) take_step(&client, kind, bytes, length);
        myr_raw_client_pump(&client);
    }
    myr_listener_close_all(server.listener, MYR_DISCONNECT_STOPPING);
    MYR_ASSERT(server.closings == server.joins);
    myr_raw_client_pump(&client);
    myr_raw_client_stop(&client);
    return 0;
}

static void write_step(myr_writer *seed, step kind, const void *bytes, size_t size) {
    myr_write_u8(seed, (uint8_t)kind);
    myr_write_u16(seed, (uint16_t)size);
    myr_write_bytes(seed, bytes, size);
}

void myr_fuzz_make_seeds(void) {
    myr_test_listener_start(&server, 50000);
    myr_message_buffer messages = {0};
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
    myr_message_buffer_free(&messages);
}
