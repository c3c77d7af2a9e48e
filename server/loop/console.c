#include "server/loop/console.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "shared/base/log.h"
#include "shared/base/text.h"

enum { BYTES_PER_CALL = 4 * MYR_MAX_CHAT_BYTES };

// What is typed while the server is a background job belongs to the shell.
static bool has_input(void) {
    pid_t foreground = tcgetpgrp(STDIN_FILENO);
    if (foreground > 0 && foreground != getpgrp()) return false;
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0;
}

static const char *finish_line(myr_console *console) {
    console->line[console->is_too_long ? 0 : console->size] = 0;
    if (console->is_too_long) MYR_WARNING("a command has at most %d bytes", MYR_MAX_CHAT_BYTES - 1);
    console->size = 0;
    console->is_too_long = false;
    char *line = myr_text_trim(console->line);
    myr_text_clean(console->line, sizeof console->line, line);
    return console->line;
}

const char *myr_console_read_line(myr_console *console) {
    for (int taken = 0; taken < BYTES_PER_CALL && !console->has_ended && has_input(); taken++) {
        char byte = 0;
        ssize_t size = read(STDIN_FILENO, &byte, 1);
        if (size < 0 && (errno == EINTR || errno == EAGAIN)) break;
        console->has_ended = size <= 0;
        if (console->has_ended || byte == '\n') return finish_line(console);
        if (console->size + 1 < sizeof console->line)
            console->line[console->size++] = byte;
        else
            console->is_too_long = true;
    }
    return NULL;
}
