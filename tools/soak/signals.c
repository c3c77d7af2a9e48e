#include "tools/soak/signals.h"

#include "shared/base/signals.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_bool signalled;
static _Atomic(myr_server *) running_server;

static void on_signal(int signal_number) {
    (void)signal_number;
    signalled = true;
    myr_server *server = running_server;
    if (server) myr_server_stop(server);
}

void myr_soak_catch_signals(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGTERM, &action, NULL);
    if (myr_should_catch_hangup()) sigaction(SIGHUP, &action, NULL);
    action.sa_flags |= (int)SA_RESETHAND;
    sigaction(SIGINT, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool myr_soak_was_signalled(void) {
    return signalled;
}

void myr_soak_stop_on_signal(myr_server *server) {
    running_server = server;
    if (server && signalled) myr_server_stop(server);
}
