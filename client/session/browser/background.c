// A timer, and each message that arrives. A hidden tab's timers run as seldom as once a minute, but its
// messages keep coming, so the server's pings keep the session going.
#include "client/session/background.h"

#include "shared/base/memory.h"

#include <emscripten/html5.h>
#include <stdlib.h>

enum { TIMER_MS = 20 };

struct myr_background {
    myr_pump_function *pump;
    myr_session *session;
    myr_transport *transport;
    long timer;
};

static void pump_once(void *context) {
    myr_background *background = context;
    background->pump(background->session, 0);
}

myr_background *myr_background_start(myr_pump_function *pump, myr_session *session,
                                     myr_transport *transport) {
    myr_background *background = MYR_NEW(myr_background);
    *background =
        (myr_background){pump, session, transport, emscripten_set_interval(pump_once, TIMER_MS, background)};
    transport->on_arrival = pump_once;
    transport->arrival_context = background;
    return background;
}

void myr_background_stop(myr_background *background) {
    if (!background) return;
    emscripten_clear_interval(background->timer);
    background->transport->on_arrival = NULL;
    free(background);
}
