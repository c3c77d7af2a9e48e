#include "tests/support/process.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shared/base/memory.h"
#include "tests/support/scratch.h"

enum { CHUNK_BYTES = 65536, MOST_ARGUMENTS = 64 };

void myr_check_patience(uint64_t since_ns, const char *awaited) {
    if ((myr_now_ns() - since_ns) / MYR_NS_PER_SECOND >= MYR_TEST_PATIENCE_SECONDS)
        cr_assert_fail("gave up waiting for %s", awaited);
}

static _Noreturn void become(const char *program, const char *const *arguments, int input, int output,
                             int errors) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    execvp(program, (char *const *)arguments);
    perror(program);
    _exit(127);
}

myr_process myr_process_start(const char *const *arguments) {
    static unsigned started;
    myr_process process = {.errors = myr_path_format("%s/stderr-%u", myr_scratch(), started++)};
    bool ours = !strncmp(arguments[0], "myriad", strlen("myriad"));
    myr_path program = myr_path_format("%s%s", ours ? MYR_BIN_DIR "/" : "", arguments[0]);
    int input[2] = {0}, output[2] = {0};
    int errors = open(process.errors.text, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    cr_assert(errors >= 0 && !pipe2(input, O_CLOEXEC) && !pipe2(output, O_CLOEXEC));
    signal(SIGPIPE, SIG_IGN);
    process.id = fork();
    if (process.id == 0) become(program.text, arguments, input[0], output[1], errors);
    cr_assert(process.id > 0);
    close(input[0]);
    close(output[1]);
    close(errors);
    process.input = input[1];
    process.output = output[0];
    process.unread = myr_alloc(1, 1);
    return process;
}

myr_process myr_server_process_start(char address[32], const char *const *flags) {
    const char *arguments[MOST_ARGUMENTS] = {"myriad-server", "--bind", "127.0.0.1", "--port", "0"};
    for (size_t count = 5; *flags; count++) {
        MYR_ASSERT(count + 1 < MOST_ARGUMENTS);
        arguments[count] = *flags++;
    }
    myr_process server = myr_process_start(arguments);
    const char *line = myr_process_read_line(&server);
    if (!line || sscanf(line, "listening on %31s", address) != 1)
        cr_assert_fail("the server did not start: %s", myr_scratch_read(server.errors.text));
    return server;
}

// False at the end of its output.
static bool read_more(myr_process *process) {
    struct pollfd readable = {.fd = process->output, .events = POLLIN};
    if (!poll(&readable, 1, MYR_TEST_PATIENCE_SECONDS * 1000))
        cr_assert_fail("gave up waiting for output; stderr: %s", myr_scratch_read(process->errors.text));
    process->unread = myr_resize(process->unread, process->unread_size + CHUNK_BYTES + 1, 1);
    ssize_t got = read(process->output, process->unread + process->unread_size, CHUNK_BYTES);
    if (got > 0) process->unread_size += (size_t)got;
    process->unread[process->unread_size] = 0;
    return got > 0;
}

const char *myr_process_read_line(myr_process *process) {
    while (!strchr(process->unread, '\n'))
        if (!read_more(process)) return NULL;
    size_t size = strcspn(process->unread, "\n");
    free(process->line);
    process->line = strndup(process->unread, size);
    process->unread_size -= size + 1;
    memmove(process->unread, process->unread + size + 1, process->unread_size + 1);
    return process->line;
}

void myr_process_write_line(myr_process *process, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool written = vdprintf(process->input, format, arguments) >= 0 && write(process->input, "\n", 1) == 1;
    va_end(arguments);
    if (!written) cr_assert_fail("the program has gone; stderr: %s", myr_scratch_read(process->errors.text));
}

myr_ran myr_process_finish(myr_process *process) {
    close(process->input);
    while (read_more(process)) continue;
    close(process->output);
    int status = 0;
    MYR_EVENTUALLY(waitpid(process->id, &status, WNOHANG) == process->id);
    myr_ran ran = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), process->unread,
                   myr_scratch_read(process->errors.text)};
    free(process->line);
    process->unread = process->line = NULL;
    return ran;
}

int myr_process_stop(myr_process *process, int signal_number) {
    kill(process->id, signal_number);
    myr_ran ran = myr_process_finish(process);
    myr_ran_free(&ran);
    return ran.status;
}

myr_ran myr_run(const char *const *arguments) {
    myr_process process = myr_process_start(arguments);
    return myr_process_finish(&process);
}

void myr_ran_free(myr_ran *ran) {
    free(ran->out);
    free(ran->err);
    ran->out = ran->err = NULL;
}

json_t *myr_run_json(const char *const *arguments) {
    myr_ran ran = myr_run(arguments);
    cr_assert_eq(ran.status, 0, "%s exited %d: %s", arguments[0], ran.status, ran.err);
    json_t *value = json_loads(ran.out, 0, NULL);
    cr_assert(value, "%s printed no JSON: %s", arguments[0], ran.out);
    myr_ran_free(&ran);
    return value;
}
