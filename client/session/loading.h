// From the server's offer of a match to a replica of it. These need the session's lock.
#pragma once

#include "client/session/state.h"

void myr_session_take_offer(myr_session *session, const myr_match_offer *offer);
void myr_session_take_content(myr_session *session, myr_blob content);
// Tells the replica how fast the lobby says that the match runs.
void myr_session_update_speed(myr_session *session);
