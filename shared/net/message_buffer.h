// Messages in a stream of bytes, each behind its 16-bit length. The stream may be cut anywhere.
#pragma once

#include "shared/base/bytes.h"

// Zeroed, it is empty.
typedef struct {
    myr_writer bytes;
    size_t taken;
    bool failed; // a length was out of range
} myr_message_buffer;

void myr_message_buffer_free(myr_message_buffer *message_buffer);
size_t myr_message_buffer_size(const myr_message_buffer *message_buffer);

// Whole messages, of 1 to MYR_MAX_MESSAGE_BYTES. One that is taken is good until the next is put.
void myr_message_buffer_put(myr_message_buffer *message_buffer, const uint8_t *message, size_t size);
bool myr_message_buffer_take(myr_message_buffer *message_buffer, myr_reader *message);

// Pieces of the stream.
void myr_message_buffer_put_bytes(myr_message_buffer *message_buffer, const uint8_t *bytes, size_t size);
const uint8_t *myr_message_buffer_take_bytes(myr_message_buffer *message_buffer, size_t size);
