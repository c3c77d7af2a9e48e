// A page cannot start a program. Its scenes offer no way to ask for one.
#include "client/scenes/online/local_server.h"

bool myr_local_server_start(myr_local_server *server, const char *const *flags, const char *password,
                            myr_error *error) {
    (void)flags, (void)password;
    return myr_local_server_poll(server, error);
}

bool myr_local_server_poll(myr_local_server *server, myr_error *error) {
    (void)server;
    return MYR_FAIL(error, "A browser cannot run a server.");
}

void myr_local_server_stop(myr_local_server *server) {
    (void)server;
}

myr_own_addresses myr_list_own_addresses(void) {
    return (myr_own_addresses){0};
}
