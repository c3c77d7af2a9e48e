// What each seat of a stepped match knows, within its own fog. It follows the rules by which a server
// chooses what to stream, but reads the simulation's frame, so it is exact and never late.
#pragma once

#include "tools/lines/observation.h"

typedef struct myr_seat_observer myr_seat_observer;

// The frame is the simulation's live one, and must outlive the observer.
myr_seat_observer *myr_seat_observer_create(const myr_frame *frame);
void myr_seat_observer_destroy(myr_seat_observer *observer);

// Call after every tick, to log its events.
void myr_seat_observer_follow_tick(myr_seat_observer *observer);
// `parts` are myr_observed_part bits. Good until the next call or tick.
myr_bot_observation myr_seat_observer_observe(myr_seat_observer *observer, int seat, uint32_t parts);
