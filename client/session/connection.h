// Sending to the server, and closing the connection. These need the session's lock.
#pragma once

#include "client/session/state.h"

void myr_session_send(myr_session *session, const myr_client_message *message);
void myr_session_flush(myr_session *session);
// Stops feeding the replica, and drops a download.
void myr_session_stop_streaming(myr_session *session);
// Leaves the session able to connect again.
void myr_session_close_connection(myr_session *session);
void myr_session_end(myr_session *session, myr_end_reason ending, const char *format, ...) MYR_PRINTF(3, 4);
