#include "client/render/presenter.h"

#include "shared/base/clock.h"
#include "shared/base/error.h"
#include "shared/base/fixed.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <uv.h>

struct myr_presenter {
    myr_presenter_config config;
    uv_thread_t thread;
    _Atomic uint64_t period_ns;

    uv_mutex_t lock; // of all below
    uv_cond_t changed;
    enum { STARTING, RUNNING, STOPPING } state;
    uint64_t submitted, taken, shown;
};

static void announce_and_unlock(myr_presenter *presenter) {
    uv_cond_broadcast(&presenter->changed);
    uv_mutex_unlock(&presenter->lock);
}

// False when it is time to stop.
static bool take_frame(myr_presenter *presenter) {
    uv_mutex_lock(&presenter->lock);
    while (presenter->state == RUNNING && presenter->taken == presenter->submitted)
        uv_cond_wait(&presenter->changed, &presenter->lock);
    bool is_running = presenter->state == RUNNING;
    presenter->taken += is_running;
    announce_and_unlock(presenter);
    return is_running;
}

// Sleeps until the frame is due, and returns when the next one is.
static uint64_t keep_pace(uint64_t due_ns, uint64_t period_ns) {
    uint64_t now_ns = myr_now_ns();
    if (now_ns >= due_ns) return MYR_MAX(due_ns + period_ns, now_ns);
    myr_sleep_ms((uint32_t)((due_ns - now_ns) / MYR_NS_PER_MS));
    return due_ns + period_ns;
}

static void run_thread(void *context) {
    myr_presenter *presenter = context;
    const myr_presenter_config *config = &presenter->config;
    bool has_started = config->start(config->context);
    uv_mutex_lock(&presenter->lock);
    presenter->state = has_started ? RUNNING : STOPPING;
    announce_and_unlock(presenter);

    for (uint64_t due_ns = 0; take_frame(presenter); due_ns = keep_pace(due_ns, presenter->period_ns)) {
        uint64_t began_ns = myr_now_ns();
        config->show(config->context, presenter->shown);
        config->count(config->context, myr_now_ns() - began_ns);
        uv_mutex_lock(&presenter->lock);
        presenter->shown++;
        announce_and_unlock(presenter);
    }
    config->stop(config->context);
}

myr_presenter *myr_presenter_start(const myr_presenter_config *config) {
    myr_presenter *presenter = MYR_NEW(myr_presenter);
    presenter->config = *config;
    MYR_REQUIRE(!uv_mutex_init(&presenter->lock) && !uv_cond_init(&presenter->changed) &&
                !uv_thread_create(&presenter->thread, run_thread, presenter));
    uv_mutex_lock(&presenter->lock);
    while (presenter->state == STARTING) uv_cond_wait(&presenter->changed, &presenter->lock);
    bool is_running = presenter->state == RUNNING;
    uv_mutex_unlock(&presenter->lock);
    if (is_running) return presenter;
    myr_presenter_stop(presenter);
    return NULL;
}

void myr_presenter_stop(myr_presenter *presenter) {
    if (!presenter) return;
    uv_mutex_lock(&presenter->lock);
    presenter->state = STOPPING;
    announce_and_unlock(presenter);
    uv_thread_join(&presenter->thread);
    uv_cond_destroy(&presenter->changed);
    uv_mutex_destroy(&presenter->lock);
    free(presenter);
}

void myr_presenter_set_period(myr_presenter *presenter, uint64_t period_ns) {
    presenter->period_ns = period_ns;
}

void myr_presenter_submit(myr_presenter *presenter) {
    uv_mutex_lock(&presenter->lock);
    presenter->submitted++;
    announce_and_unlock(presenter);
}

bool myr_presenter_wait(myr_presenter *presenter, int timeout_ms) {
    uv_mutex_lock(&presenter->lock);
    while (presenter->taken < presenter->submitted &&
           !uv_cond_timedwait(&presenter->changed, &presenter->lock, (uint64_t)timeout_ms * MYR_NS_PER_MS)) {
    }
    bool is_ready = presenter->taken == presenter->submitted;
    uv_mutex_unlock(&presenter->lock);
    return is_ready;
}

void myr_presenter_drain(myr_presenter *presenter) {
    uv_mutex_lock(&presenter->lock);
    while (presenter->shown < presenter->submitted) uv_cond_wait(&presenter->changed, &presenter->lock);
    uv_mutex_unlock(&presenter->lock);
}
