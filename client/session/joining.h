// The client's half of the handshake: the keys, trust in the server's, and the seat. These need the lock.
#pragma once

#include "client/session/state.h"

void myr_session_send_hello(myr_session *session);
void myr_session_join(myr_session *session, const myr_server_hello *hello);
void myr_session_take_seat(myr_session *session, const myr_seat_grant *grant);
void myr_session_remember_seat(myr_session *session, bool match_is_unfinished);
