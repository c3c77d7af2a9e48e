// One line per event on stderr, from any thread. Control characters in a message cannot break its line.
// After myr_output_start_threads, logging never waits.
#pragma once

#include "shared/base/error.h"

typedef enum { MYR_LOG_DEBUG, MYR_LOG_INFO, MYR_LOG_WARNING, MYR_LOG_ERROR, MYR_LOG_OFF } myr_log_level;
typedef enum { MYR_LOG_TEXT, MYR_LOG_JSON } myr_log_format;

// Until this is called, the log is text from MYR_LOG_INFO up.
void myr_log_configure(myr_log_level lowest, myr_log_format format);
void myr_log(myr_log_level level, const char *format, ...) MYR_PRINTF(2, 3);

#define MYR_DEBUG(...) myr_log(MYR_LOG_DEBUG, __VA_ARGS__)
#define MYR_INFO(...) myr_log(MYR_LOG_INFO, __VA_ARGS__)
#define MYR_WARNING(...) myr_log(MYR_LOG_WARNING, __VA_ARGS__)
#define MYR_ERROR(...) myr_log(MYR_LOG_ERROR, __VA_ARGS__)

// Prints "PROGRAM: text" and any excerpt with its caret, as a program gives up. Returns `status` for main.
int myr_give_up(int status, const myr_error *error);
