// Connects to the server, takes what it sends, and reconnects when the connection is lost.
#pragma once

#include "client/session/state.h"

// Both need the session's lock. `address` is NULL if the server's name could not be looked up.
void myr_session_connect(myr_session *session, const myr_address *address);
void myr_session_service(myr_session *session);
