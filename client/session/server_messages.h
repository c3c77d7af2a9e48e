// Acts on the server's reliable messages.
#pragma once

#include "client/session/state.h"

// Takes every whole message in the link's inbox. Needs the session's lock.
void myr_session_read_inbox(myr_session *session);
