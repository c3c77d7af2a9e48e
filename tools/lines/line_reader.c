#include "tools/lines/line_reader.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "shared/base/fixed.h"
#include "shared/base/limits.h"

enum { CHUNK_BYTES = 65536 };

static void keep_unfinished_line(myr_line_reader *reader) {
    myr_writer *held = &reader->held;
    held->size = MYR_MIN(held->size - reader->line_start, (size_t)MYR_MAX_BOT_LINE_BYTES + 1);
    if (reader->line_start) memmove(held->data, held->data + reader->line_start, held->size);
    reader->line_start = 0;
    reader->searched = held->size;
}

void myr_line_reader_fill(myr_line_reader *reader, uint32_t wait_ms) {
    struct pollfd readable = {.fd = reader->descriptor, .events = POLLIN};
    if (reader->ended || poll(&readable, 1, (int)wait_ms) <= 0) return;
    keep_unfinished_line(reader);
    char chunk[CHUNK_BYTES];
    ssize_t got = read(reader->descriptor, chunk, sizeof chunk);
    if (got > 0) myr_write_bytes(&reader->held, chunk, (size_t)got);
    reader->ended = got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN);
    if (reader->ended && reader->held.size) myr_write_u8(&reader->held, '\n');
}

const char *myr_line_reader_next(myr_line_reader *reader, size_t *size) {
    const char *text = (const char *)reader->held.data;
    for (; reader->searched < reader->held.size; reader->searched++) {
        if (text[reader->searched] != '\n') continue;
        const char *line = text + reader->line_start;
        *size = reader->searched - reader->line_start;
        reader->line_start = ++reader->searched;
        return line;
    }
    return NULL;
}

void myr_line_reader_free(myr_line_reader *reader) {
    myr_writer_free(&reader->held);
}
