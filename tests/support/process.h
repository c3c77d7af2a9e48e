// Runs programs from a test, in its scratch folder. A program that hangs fails the test, and none outlives
// it.
//
//     myr_ran ran = MYR_RUN("myriad-soak", "--units", "-5");
//     cr_assert(ran.status == 2 && strstr(ran.err, "--units"));
//     myr_ran_free(&ran);
#pragma once

#include <jansson.h>
#include <stdio.h>
#include <sys/types.h>

#include "shared/base/clock.h"
#include "shared/base/paths.h"

// How long a test waits for anything. Generous, since machines are busy and sanitizers slow.
#define MYR_TEST_PATIENCE_SECONDS 120

// Polls until the condition holds, and fails the test if it never does.
#define MYR_EVENTUALLY(condition)                                                                            \
    for (uint64_t myr_since = myr_now_ns(); !(condition); myr_sleep_ms(5))                                   \
    myr_check_patience(myr_since, #condition)
void myr_check_patience(uint64_t since_ns, const char *awaited);

typedef struct {
    pid_t id;
    int input, output; // its stdin and stdout
    myr_path errors;   // the file that receives its stderr
    char *unread, *line;
    size_t unread_size;
} myr_process;

typedef struct {
    int status;      // 128 + N if signal N ended it
    char *out, *err; // of stdout, what was not read as lines
} myr_ran;

// A name that begins with "myriad" is one of our programs; any other is looked up in PATH.
myr_process myr_process_start(const char *const *arguments);
#define MYR_START(...) myr_process_start((const char *const[]){__VA_ARGS__, NULL})
// Starts myriad-server on a free loopback port, with more flags, and gives its address.
myr_process myr_server_process_start(char address[32], const char *const *flags);
#define MYR_START_SERVER(address, ...)                                                                       \
    myr_server_process_start(address, (const char *const[]){__VA_ARGS__, NULL})

// Without its line end, and good until the next call. NULL when stdout has ended.
const char *myr_process_read_line(myr_process *process);
void myr_process_write_line(myr_process *process, const char *format, ...) MYR_PRINTF(2, 3);
// Closes its stdin and waits for it to exit.
myr_ran myr_process_finish(myr_process *process);
// Sends a signal, then finishes it and gives the status.
int myr_process_stop(myr_process *process, int signal_number);

myr_ran myr_run(const char *const *arguments);
#define MYR_RUN(...) myr_run((const char *const[]){__VA_ARGS__, NULL})
void myr_ran_free(myr_ran *ran);
// Runs a program that must exit 0 and print one JSON value.
json_t *myr_run_json(const char *const *arguments);
#define MYR_RUN_JSON(...) myr_run_json((const char *const[]){__VA_ARGS__, NULL})
