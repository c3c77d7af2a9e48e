// Messages in a stream of bytes, each behind its 16-bit length. The stream may be cut anywhere.
#pragma once

#include "shared/base/bytes.h"

// Zeroed, it is empty.
typedef struct {
    myr_writer bytes;
    size_t taken;
    bool failed; // a length was out of range
} myr_mailbox;

void myr_mailbox_free(myr_mailbox *mailbox);
size_t myr_mailbox_size(const myr_mailbox *mailbox);

// Whole messages, of 1 to MYR_MAX_MESSAGE_BYTES. One that is taken is good until the next is put.
void myr_mailbox_put(myr_mailbox *mailbox, const uint8_t *message, size_t size);
bool myr_mailbox_take(myr_mailbox *mailbox, myr_reader *message);

// Pieces of the stream.
void myr_mailbox_put_bytes(myr_mailbox *mailbox, const uint8_t *bytes, size_t size);
const uint8_t *myr_mailbox_take_bytes(myr_mailbox *mailbox, size_t size);
