#include "shared/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void myr_error_set(myr_error *error, const char *format, ...) {
    myr_error written = {0}; // the arguments may point into `error`
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(written.text, sizeof written.text, format, arguments);
    va_end(arguments);
    // Errors quote outside input, which must not break the line or steer a terminal.
    for (char *letter = written.text; *letter; letter++)
        if ((unsigned char)*letter < ' ' || *letter == 0x7f) *letter = '?';
    *error = written;
}

void myr_error_prefix(myr_error *error, const char *format, ...) {
    char place[sizeof error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    myr_error longer;
    myr_error_set(&longer, "%s: %s", place, error->text);
    memcpy(error->text, longer.text, sizeof error->text);
}

void myr_assert_failed(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
    abort();
}
