#include "shared/net/message_buffer.h"

#include <string.h>

#include "shared/base/error.h"
#include "shared/base/limits.h"

enum { LENGTH_BYTES = 2 };

void myr_message_buffer_free(myr_message_buffer *message_buffer) {
    myr_writer_free(&message_buffer->bytes);
    *message_buffer = (myr_message_buffer){0};
}

size_t myr_message_buffer_size(const myr_message_buffer *message_buffer) {
    return message_buffer->bytes.size - message_buffer->taken;
}

// Only once half is spent, so that each byte moves about once.
static void reclaim_taken(myr_message_buffer *message_buffer) {
    size_t left = myr_message_buffer_size(message_buffer);
    if (message_buffer->taken == 0 || message_buffer->taken < left) return;
    memmove(message_buffer->bytes.data, message_buffer->bytes.data + message_buffer->taken, left);
    message_buffer->bytes.size = left;
    message_buffer->taken = 0;
}

void myr_message_buffer_put(myr_message_buffer *message_buffer, const uint8_t *message, size_t size) {
    MYR_ASSERT(size > 0 && size <= MYR_MAX_MESSAGE_BYTES);
    reclaim_taken(message_buffer);
    myr_write_u16(&message_buffer->bytes, (uint16_t)size);
    myr_write_bytes(&message_buffer->bytes, message, size);
}

bool myr_message_buffer_take(myr_message_buffer *message_buffer, myr_reader *message) {
    if (myr_message_buffer_size(message_buffer) < LENGTH_BYTES) return false;
    myr_reader rest = myr_reader_over(message_buffer->bytes.data + message_buffer->taken,
                                      myr_message_buffer_size(message_buffer));
    size_t size = myr_read_u16(&rest);
    if (size == 0 || size > MYR_MAX_MESSAGE_BYTES) message_buffer->failed = true;
    if (message_buffer->failed || size > myr_reader_left(&rest)) return false;
    *message = myr_reader_over(myr_read_span(&rest, size), size);
    message_buffer->taken += LENGTH_BYTES + size;
    return true;
}

void myr_message_buffer_put_bytes(myr_message_buffer *message_buffer, const uint8_t *bytes, size_t size) {
    reclaim_taken(message_buffer);
    myr_write_bytes(&message_buffer->bytes, bytes, size);
}

const uint8_t *myr_message_buffer_take_bytes(myr_message_buffer *message_buffer, size_t size) {
    MYR_ASSERT(size > 0 && size <= myr_message_buffer_size(message_buffer));
    const uint8_t *bytes = message_buffer->bytes.data + message_buffer->taken;
    message_buffer->taken += size;
    return bytes;
}
