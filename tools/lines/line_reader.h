// Splits a stream into lines without ever waiting for the rest of one.
#pragma once

#include "shared/base/bytes.h"

typedef struct {
    int descriptor;
    bool ended;
    myr_writer held;
    size_t line_start, searched;
} myr_line_reader;

// Waits up to `wait_ms` for more input. Call only after myr_line_reader_next has given NULL.
void myr_line_reader_fill(myr_line_reader *reader, uint32_t wait_ms);
// A line without its end, good until the next fill; NULL if none is whole. A line that is over
// MYR_MAX_BOT_LINE_BYTES loses its middle, and still has a size over the limit.
const char *myr_line_reader_next(myr_line_reader *reader, size_t *size);
void myr_line_reader_free(myr_line_reader *reader);
