// Lines for stdout and stderr from a program that must never wait for whoever reads them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/base/error.h"

typedef enum { MYR_STDOUT, MYR_STDERR, MYR_OUTPUT_COUNT } myr_output;

// From now on, lines go through a buffer and a thread for each output. At exit, what is left gets a second.
// Until this is called, myr_output_print writes directly and may wait.
void myr_output_start_threads(void);
// The text must end with a line break. From any thread. False if it was dropped for lack of room.
bool myr_output_print(myr_output output, const char *format, ...) MYR_PRINTF(2, 3);
// Lines that found no room, or could not be written, on both outputs.
uint64_t myr_output_dropped_lines(void);

// Opens /dev/null in place of stdin, stdout or stderr if the launcher closed it. Otherwise the next file or
// socket would get that number, and log lines would be written into it.
void myr_open_standard_streams(void);
