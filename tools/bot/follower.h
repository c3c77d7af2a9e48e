// Follows a session's match as a window would: keeps the view, takes pictures and writes dumps.
#pragma once

#include "client/session/session.h"
#include "shared/world/dump.h"

typedef struct {
    myr_session *session;
    myr_view_option view;
    myr_dump *dump; // optional

    myr_session_match *match; // NULL before the first
    bool started;             // the match's stream has begun, so there is a picture
    bool over;
    uint32_t tick; // the last whole tick that the clock has reached
    myr_picture picture;
} myr_follower;

// Call on MYR_EVENT_MATCH.
void myr_follower_begin(myr_follower *follower);
// Moves with the clock, and dumps the ticks that fall due on the way.
void myr_follower_advance(myr_follower *follower);
// Goes on to the last tick that the server sent, and dumps that.
void myr_follower_finish(myr_follower *follower);
void myr_follower_free(myr_follower *follower);

// The world at `tick`; NULL until the stream has begun.
const myr_picture *myr_follower_look(myr_follower *follower);
myr_dump_entry myr_picture_entry(const myr_picture *picture, uint32_t row);
