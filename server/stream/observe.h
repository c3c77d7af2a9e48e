// The truth about a held unit, in the form that a client extrapolates.
#pragma once

#include "server/stream/roster.h"

typedef struct {
    const myr_round *round;
    const myr_roster *roster;
    int player;    // whose client it is
    uint32_t span; // ticks since it was last served
} myr_observer;

myr_course myr_observe_course(const myr_observer *observer, const myr_held_unit *unit);
myr_aim myr_observe_aim(const myr_observer *observer, const myr_held_unit *unit, uint32_t mount);
uint32_t myr_observe_health(const myr_observer *observer, const myr_held_unit *unit);
// Without what only the unit's owner may know.
uint32_t myr_observe_flags(const myr_observer *observer, const myr_held_unit *unit);

// Moves what was sent of the unit on to this round, as the client does.
void myr_expect(const myr_observer *observer, myr_held_unit *unit);
