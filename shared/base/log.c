#include "shared/base/log.h"

#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

#include "shared/base/text.h"

enum { MESSAGE_BYTES = 2048 };

static const char *const level_names[] = {"debug", "info", "warning", "error"};
static _Atomic myr_log_level lowest_level = MYR_LOG_INFO;
static _Atomic myr_log_format log_format = MYR_LOG_TEXT;

void myr_log_configure(myr_log_level lowest, myr_log_format format) {
    lowest_level = lowest;
    log_format = format;
}

static void format_time(char *text, size_t capacity) {
    struct timespec now;
    struct tm utc;
    clock_gettime(CLOCK_REALTIME, &now);
    size_t size = strftime(text, capacity, "%FT%T", gmtime_r(&now.tv_sec, &utc));
    snprintf(text + size, capacity - size, ".%03dZ", (int)(now.tv_nsec / 1000000));
}

// Clean text needs no other escapes in a JSON string.
static void escape_quotes(char *to, const char *from) {
    for (; *from; from++) {
        if (*from == '"' || *from == '\\') *to++ = '\\';
        *to++ = *from;
    }
    *to = 0;
}

void myr_log(myr_log_level level, const char *format, ...) {
    if (level < lowest_level || level >= MYR_LOG_OFF) return;
    char message[MESSAGE_BYTES], time[32];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    myr_text_clean(message, sizeof message, message);
    format_time(time, sizeof time);

    if (log_format == MYR_LOG_TEXT) {
        fprintf(stderr, "%s %s: %s\n", time, level_names[level], message);
        return;
    }
    char escaped[2 * MESSAGE_BYTES];
    escape_quotes(escaped, message);
    fprintf(stderr, "{\"time\":\"%s\",\"level\":\"%s\",\"message\":\"%s\"}\n", time, level_names[level],
            escaped);
}

int myr_give_up(int status, const myr_error *error) {
    char clean[sizeof error->text];
    myr_text_clean(clean, sizeof clean, error->text);
    if (log_format == MYR_LOG_JSON && lowest_level != MYR_LOG_OFF) {
        MYR_ERROR("%s", clean);
        return status;
    }
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, clean);
    if (error->excerpt[0]) fprintf(stderr, "    %s\n    %*s^\n", error->excerpt, (int)error->caret, "");
    return status;
}
