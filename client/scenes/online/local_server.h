// A myriad-server that the window starts for a skirmish, a hosted match or a saved one. It stops when the
// window does, however that ends, because it watches the pipe between them.
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "shared/base/paths.h"

#define MYR_LOCAL_SERVER_FLAGS 24

// Zeroed, there is none.
typedef struct {
    pid_t process;
    int to_server, from_server;
    char admin_password[33];
    char first_line[128];
    size_t first_line_size;
    int exit_status; // once it has exited
    uint16_t port;   // 0 until it listens
    myr_path log;
} myr_local_server;

// `flags` ends with NULL. The players' password may be empty; it travels in the environment, since anyone
// can read a command line.
bool myr_local_server_start(myr_local_server *server, const char *const *flags, const char *password,
                            myr_error *error);
// Never waits. False once the server has exited, with its last words.
bool myr_local_server_poll(myr_local_server *server, myr_error *error);
// Gives it time to tell the players and finish its match file.
void myr_local_server_stop(myr_local_server *server);

// This machine's IPv4 addresses with the port, for friends to join; empty if there is only loopback.
void myr_list_own_addresses(char *text, size_t capacity, uint16_t port);
