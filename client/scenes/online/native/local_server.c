#include "client/scenes/online/local_server.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <sodium.h>
#include <uv.h>

#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/fixed.h"
#include "shared/base/limits.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

#define STOP_PATIENCE_MS 15000

// Ours come first, so that they win over any that the window inherited.
static char **environment_with(char *first, char *second) {
    size_t count = 0;
    while (environ[count]) count++;
    char **variables = MYR_NEW_ARRAY(char *, count + 3);
    variables[0] = first;
    variables[1] = second;
    memcpy(variables + 2, environ, count * sizeof *environ);
    return variables;
}

static int spawn(myr_local_server *server, const char *const *flags, const char *password, int input,
                 int output) {
    myr_path program = myr_program_path("myriad-server");
    const char *arguments[MYR_LOCAL_SERVER_FLAGS + 3] = {program.text, "--stop-with-stdin"};
    for (size_t i = 0; i < MYR_LOCAL_SERVER_FLAGS && flags[i]; i++) arguments[i + 2] = flags[i];

    char for_admin[MYR_MAX_PASSWORD_BYTES], for_players[MYR_MAX_PASSWORD_BYTES + 32];
    snprintf(for_admin, sizeof for_admin, "MYRIAD_ADMIN_PASSWORD=%s", server->admin_password);
    snprintf(for_players, sizeof for_players, "MYRIAD_PASSWORD=%s", password);
    char **variables = environment_with(for_admin, for_players);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    if (server->log.text[0])
        posix_spawn_file_actions_addopen(&files, STDERR_FILENO, server->log.text,
                                         O_WRONLY | O_CREAT | O_TRUNC, 0600);
    int failure = posix_spawn(&server->process, program.text, &files, NULL, (char **)arguments, variables);
    posix_spawn_file_actions_destroy(&files);
    free(variables);
    return failure;
}

static void forget(myr_local_server *server) {
    close(server->to_server);
    close(server->from_server);
    server->process = 0;
}

bool myr_local_server_start(myr_local_server *server, const char *const *flags, const char *password,
                            myr_error *error) {
    *server = (myr_local_server){0};
    if (sodium_init() < 0) return MYR_FAIL(error, "cannot make a password: libsodium did not start");
    uint8_t secret[sizeof server->admin_password / 2];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(server->admin_password, sizeof server->admin_password, secret, sizeof secret);
    // Without a folder for its log, the server shares our stderr.
    if (!myr_user_path_prepare(MYR_USER_STATE, "server.log", &server->log, error)) server->log.text[0] = '\0';

    int input[2] = {-1, -1}, output[2] = {-1, -1};
    int failure = pipe2(input, O_CLOEXEC) || pipe2(output, O_CLOEXEC)
                      ? errno
                      : spawn(server, flags, password, input[0], output[1]);
    close(input[0]);
    close(output[1]);
    server->to_server = input[1];
    server->from_server = output[0];
    if (failure) {
        forget(server);
        return MYR_FAIL(error, "cannot start %s: %s", myr_program_path("myriad-server").text,
                        strerror(failure));
    }
    fcntl(server->from_server, F_SETFL, O_NONBLOCK);
    return true;
}

// Only the first line, "listening on ADDR:PORT", matters. The rest is read so that the pipe never fills.
static void read_output(myr_local_server *server) {
    char bytes[512];
    for (ssize_t size; (size = read(server->from_server, bytes, sizeof bytes)) > 0;) {
        for (ssize_t i = 0; i < size && !server->port; i++) {
            const char *colon = strrchr(server->first_line, ':');
            if (bytes[i] == '\n' && colon)
                server->port = (uint16_t)strtoul(colon + 1, NULL, 10);
            else if (server->first_line_size + 1 < sizeof server->first_line)
                server->first_line[server->first_line_size++] = bytes[i];
        }
    }
}

static bool report_exit(const myr_local_server *server, int status, myr_error *error) {
    if (WIFSIGNALED(status)) return MYR_FAIL(error, "The server was ended by signal %d.", WTERMSIG(status));
    myr_error_set(error, "The server has stopped.");
    FILE *log = WEXITSTATUS(status) ? fopen(server->log.text, "r") : NULL;
    if (!log) return false;
    for (char line[sizeof error->text]; fgets(line, sizeof line, log);)
        myr_error_set(error, "%s", myr_text_trim(line));
    fclose(log);
    return false;
}

bool myr_local_server_poll(myr_local_server *server, myr_error *error) {
    read_output(server);
    int status = 0;
    if (waitpid(server->process, &status, WNOHANG) == 0) return true;
    forget(server);
    server->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : MYR_EXIT_FAILED;
    return report_exit(server, status, error);
}

void myr_local_server_stop(myr_local_server *server) {
    if (!server->process) return;
    kill(server->process, SIGTERM);
    myr_error unheard;
    for (uint32_t waited_ms = 0; myr_local_server_poll(server, &unheard); waited_ms += 10) {
        if (waited_ms == STOP_PATIENCE_MS) kill(server->process, SIGKILL);
        myr_sleep_ms(10);
    }
}

myr_own_addresses myr_list_own_addresses(void) {
    myr_own_addresses own = {.list = {{"127.0.0.1"}}};
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    uv_interface_addresses(&interfaces, &count);
    for (int i = 0; i < count && own.count < MYR_COUNT_OF(own.list); i++) {
        const struct sockaddr_in *address = &interfaces[i].address.address4;
        if (!interfaces[i].is_internal && address->sin_family == AF_INET)
            own.list[own.count++] = myr_address_format(myr_address_from_ipv4(address->sin_addr.s_addr));
    }
    uv_free_interface_addresses(interfaces, count);
    own.count = MYR_MAX(own.count, 1U);
    return own;
}
