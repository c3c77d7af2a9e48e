// A thread of its own.
#include "client/session/background.h"

#include "shared/base/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { WAIT_MS = 10 };

struct myr_background {
    myr_pump_function *pump;
    myr_session *session;
    pthread_t thread;
    atomic_bool is_stopping;
};

static void *pump_until_stopped(void *context) {
    myr_background *background = context;
    while (!background->is_stopping) background->pump(background->session, WAIT_MS);
    return NULL;
}

myr_background *myr_background_start(myr_pump_function *pump, myr_session *session,
                                     myr_transport *transport) {
    (void)transport;
    myr_background *background = MYR_NEW(myr_background);
    *background = (myr_background){.pump = pump, .session = session};
    MYR_REQUIRE(pthread_create(&background->thread, NULL, pump_until_stopped, background) == 0);
    return background;
}

void myr_background_stop(myr_background *background) {
    if (!background) return;
    background->is_stopping = true;
    pthread_join(background->thread, NULL);
    free(background);
}
