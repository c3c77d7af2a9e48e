// A myriad-server that the window starts for a skirmish, a hosted match or a saved one. It stops when the
// window does, however that ends, because it watches the pipe between them.
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "shared/base/paths.h"
#include "shared/net/address.h"

#define MYR_LOCAL_SERVER_FLAGS 26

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

typedef struct {
    myr_address_text list[3];
    uint32_t count;
} myr_own_addresses;

// This machine's IPv4 addresses, for friends to join. 127.0.0.1 is listed only if there is no other.
myr_own_addresses myr_list_own_addresses(void);
