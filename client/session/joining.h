// The client's half of the handshake: the keys, trust in the server's, and the seat. These need the lock.
#pragma once

#include "client/session/state.h"

void myr_session_send_hello(myr_session *session);
void myr_session_join(myr_session *session, const myr_server_hello *hello);
void myr_session_take_seat(myr_session *session, const myr_seat_grant *grant);
// False, with a denial for the user, unless the server has the trusted key.
bool myr_session_approve_login(myr_session *session, const myr_request *login);
// Notes from the lobby what a reconnection must restore: a player's name, and an admin's login.
void myr_session_remember_role(myr_session *session);
void myr_session_remember_seat(myr_session *session, bool match_is_unfinished);
