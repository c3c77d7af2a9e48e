// Lines from standard input, read without ever waiting and without changing how the terminal behaves.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "shared/base/limits.h"

typedef struct {
    char line[MYR_MAX_CHAT_BYTES];
    size_t size;
    bool is_too_long, has_ended;
} myr_console;

// The next whole line, good until the next call; NULL if there is none yet.
const char *myr_console_read_line(myr_console *console);
