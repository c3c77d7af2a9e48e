// Follows a session's match as a window would: keeps the view, takes pictures and writes dumps.
#pragma once

#include "client/session/session.h"
#include "shared/world/dump.h"
#include "tools/lines/observation.h"

typedef struct {
    myr_session *session;
    myr_view_option view;
    myr_dump *dump;      // optional
    bool serves_program; // keeps what myr_observer_observe needs

    myr_session_match *match; // NULL before the first
    bool started;             // the match's stream has begun, so there is a picture
    bool over;
    uint32_t tick; // the last whole tick that the clock has reached
    myr_picture picture;

    // For a program, once the stream has begun.
    myr_event_log *events;
    uint8_t *verb_of_slot;
    bool holds_own_army; // all of it, so a unit that is new to the picture is new to the match
} myr_observer;

// Call on MYR_EVENT_MATCH.
void myr_observer_begin(myr_observer *observer);
// Moves with the clock, and dumps the ticks that fall due on the way.
void myr_observer_advance(myr_observer *observer);
// Goes on to the last tick that the server sent, and dumps that.
void myr_observer_finish(myr_observer *observer);
void myr_observer_free(myr_observer *observer);

// The world at `tick`; NULL until the stream has begun.
const myr_picture *myr_observer_picture(myr_observer *observer);
// The same, as a program is told of it. `parts` are myr_observed_part bits. False until the stream has begun.
bool myr_observer_observe(myr_observer *observer, uint32_t parts, myr_bot_observation *observation);
