#include "shared/base/log.h"

#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

#include "shared/base/output.h"
#include "shared/base/text.h"

enum { MESSAGE_BYTES = 2048 };

static const char *const level_names[] = {"debug", "info", "warning", "error"};
static _Atomic myr_log_level lowest_level = MYR_LOG_INFO;
static _Atomic myr_log_format log_format = MYR_LOG_TEXT;
static atomic_uint unreported_drops;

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

static bool print_line(myr_log_level level, const char *message) {
    char time[32];
    format_time(time, sizeof time);
    if (log_format == MYR_LOG_TEXT)
        return myr_output_print(MYR_STDERR, "%s %s: %s\n", time, level_names[level], message);
    char escaped[2 * MESSAGE_BYTES];
    escape_quotes(escaped, message);
    return myr_output_print(MYR_STDERR, "{\"time\":\"%s\",\"level\":\"%s\",\"message\":\"%s\"}\n", time,
                            level_names[level], escaped);
}

static void report_dropped_lines(void) {
    unsigned count = atomic_exchange(&unreported_drops, 0);
    if (!count) return;
    char message[80];
    snprintf(message, sizeof message, "log lines dropped, since nothing was reading them: %u", count);
    if (!print_line(MYR_LOG_WARNING, message)) unreported_drops += count;
}

void myr_log(myr_log_level level, const char *format, ...) {
    if (level < lowest_level || level >= MYR_LOG_OFF) return;
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    myr_text_clean(message, sizeof message, message);
    if (print_line(level, message))
        report_dropped_lines();
    else
        unreported_drops++;
}

int myr_give_up(int status, const myr_error *error) {
    char clean[sizeof error->text];
    myr_text_clean(clean, sizeof clean, error->text);
    if (log_format == MYR_LOG_JSON && lowest_level != MYR_LOG_OFF) {
        MYR_ERROR("%s", clean);
        return status;
    }
    myr_output_print(MYR_STDERR, "%s: %s\n", program_invocation_short_name, clean);
    if (error->excerpt[0])
        myr_output_print(MYR_STDERR, "    %s\n    %*s^\n", error->excerpt, (int)error->caret, "");
    return status;
}
