#include "shared/net/mailbox.h"

#include <string.h>

#include "shared/base/error.h"
#include "shared/base/limits.h"

enum { LENGTH_BYTES = 2 };

void myr_mailbox_free(myr_mailbox *mailbox) {
    myr_writer_free(&mailbox->bytes);
    *mailbox = (myr_mailbox){0};
}

size_t myr_mailbox_size(const myr_mailbox *mailbox) {
    return mailbox->bytes.size - mailbox->taken;
}

// Only once half is spent, so that each byte moves about once.
static void reclaim_taken(myr_mailbox *mailbox) {
    size_t left = myr_mailbox_size(mailbox);
    if (mailbox->taken == 0 || mailbox->taken < left) return;
    memmove(mailbox->bytes.data, mailbox->bytes.data + mailbox->taken, left);
    mailbox->bytes.size = left;
    mailbox->taken = 0;
}

void myr_mailbox_put(myr_mailbox *mailbox, const uint8_t *message, size_t size) {
    MYR_ASSERT(size > 0 && size <= MYR_MAX_MESSAGE_BYTES);
    reclaim_taken(mailbox);
    myr_write_u16(&mailbox->bytes, (uint16_t)size);
    myr_write_bytes(&mailbox->bytes, message, size);
}

bool myr_mailbox_take(myr_mailbox *mailbox, myr_reader *message) {
    if (myr_mailbox_size(mailbox) < LENGTH_BYTES) return false;
    myr_reader rest = myr_reader_over(mailbox->bytes.data + mailbox->taken, myr_mailbox_size(mailbox));
    size_t size = myr_read_u16(&rest);
    if (size == 0 || size > MYR_MAX_MESSAGE_BYTES) mailbox->failed = true;
    if (mailbox->failed || size > myr_reader_left(&rest)) return false;
    *message = myr_reader_over(myr_read_span(&rest, size), size);
    mailbox->taken += LENGTH_BYTES + size;
    return true;
}

void myr_mailbox_put_bytes(myr_mailbox *mailbox, const uint8_t *bytes, size_t size) {
    reclaim_taken(mailbox);
    myr_write_bytes(&mailbox->bytes, bytes, size);
}

const uint8_t *myr_mailbox_take_bytes(myr_mailbox *mailbox, size_t size) {
    MYR_ASSERT(size > 0 && size <= myr_mailbox_size(mailbox));
    const uint8_t *bytes = mailbox->bytes.data + mailbox->taken;
    mailbox->taken += size;
    return bytes;
}
