// One match that moves only when it is told to, on the caller's thread.
#pragma once

#include "server/recording/recorder.h"
#include "server/recording/resume.h"
#include "shared/base/paths.h"
#include "shared/base/queue.h"
#include "shared/world/dump.h"
#include "tools/soak/options.h"
#include "tools/soak/stepping/order_buffer.h"
#include "tools/soak/stepping/seat_observer.h"

typedef struct {
    const myr_soak_options *options;
    myr_scenario *scenario; // NULL if it was resumed
    myr_resumed resumed;
    char title[MYR_MAX_NAME_BYTES];
    myr_sim *sim;
    const myr_frame *frame;
    myr_seat_observer *observer;
    myr_order_buffer orders;
    myr_queue *refusals;    // of builds, which any worker may drop during a tick
    myr_recorder *recorder; // both are NULL unless their files are open
    myr_dump *dump;
    myr_path recording; // empty if it has none
    bool has_files, has_ended;
} myr_stepped_match;

// From `setup`, unless the options name a file to resume. NULL on bad input.
myr_stepped_match *myr_stepped_match_open(const myr_soak_options *options, const myr_setup_options *setup,
                                          myr_error *error);
// End it first, if its files are open.
void myr_stepped_match_close(myr_stepped_match *match);

// Opens the recording and the dump that the options ask for. From `number` 2 on, their names carry it.
bool myr_stepped_match_open_files(myr_stepped_match *match, uint32_t number, const myr_recorded_seats *seats,
                                  myr_error *error);
// As on a server, a build that its player can know to be impossible is left out, with a `denied` event.
bool myr_stepped_match_order(myr_stepped_match *match, uint32_t seat, myr_order order, myr_error *error);
// Runs a tick with the orders that wait. False if it broke an invariant.
bool myr_stepped_match_tick(myr_stepped_match *match, myr_error *error);
bool myr_stepped_match_is_over(const myr_stepped_match *match);
// Checks the invariants, and finishes the files, unless that has been done.
bool myr_stepped_match_end(myr_stepped_match *match, myr_error *error);
