// The browser sets the pace, by when it asks for the next frame.
#include "client/render/presenter.h"

#include "shared/base/clock.h"
#include "shared/base/memory.h"

#include <stdlib.h>

struct myr_presenter {
    myr_presenter_config config;
    uint64_t shown, last_ns;
};

myr_presenter *myr_presenter_start(const myr_presenter_config *config) {
    myr_presenter *presenter = MYR_NEW(myr_presenter);
    *presenter = (myr_presenter){.config = *config, .last_ns = myr_now_ns()};
    if (config->start(config->context)) return presenter;
    myr_presenter_stop(presenter);
    return NULL;
}

void myr_presenter_stop(myr_presenter *presenter) {
    if (presenter) presenter->config.stop(presenter->config.context);
    free(presenter);
}

void myr_presenter_set_period(myr_presenter *presenter, uint64_t period_ns) {
    (void)presenter, (void)period_ns;
}

// Another process does the drawing, so its cost shows only in the time from one frame to the next.
void myr_presenter_submit(myr_presenter *presenter) {
    const myr_presenter_config *config = &presenter->config;
    config->show(config->context, presenter->shown++);
    uint64_t now_ns = myr_now_ns();
    config->count(config->context, now_ns - presenter->last_ns);
    presenter->last_ns = now_ns;
}

bool myr_presenter_wait(myr_presenter *presenter, int timeout_ms) {
    (void)presenter, (void)timeout_ms;
    return true;
}

void myr_presenter_drain(myr_presenter *presenter) {
    (void)presenter;
}
