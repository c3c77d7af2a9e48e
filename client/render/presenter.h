// Gets submitted frames shown, in order: on a thread that owns GL, or in a browser at once.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct myr_presenter myr_presenter;

// The functions are called where GL lives.
typedef struct {
    void *context;
    bool (*start)(void *context);
    void (*show)(void *context, uint64_t frame);     // they count from 0
    void (*count)(void *context, uint64_t frame_ns); // what the frame just shown has cost
    void (*stop)(void *context);
} myr_presenter_config;

// NULL if `start` failed; `stop` has then been called.
myr_presenter *myr_presenter_start(const myr_presenter_config *config);
// Takes NULL.
void myr_presenter_stop(myr_presenter *presenter);

// The least time between two frames.
void myr_presenter_set_period(myr_presenter *presenter, uint64_t period_ns);
void myr_presenter_submit(myr_presenter *presenter);
// True once every frame has begun to be shown; false if that took too long.
bool myr_presenter_wait(myr_presenter *presenter, int timeout_ms);
// Waits until every frame has been shown and counted.
void myr_presenter_drain(myr_presenter *presenter);
