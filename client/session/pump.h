// Connects to the server, takes what it sends, and reconnects when the connection is lost.
#pragma once

#include "client/session/state.h"

// Needs the session's lock.
void myr_session_service(myr_session *session);
