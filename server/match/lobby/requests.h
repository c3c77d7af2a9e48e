// What members ask of the lobby, and the orders that they give.
#pragma once

#include "server/match/state.h"

// Answers with a denial if it cannot be done.
void myr_requests_take(myr_server *server, myr_member *member, const myr_client_message *message);

// For admin commands too.
bool myr_requests_free_seat(myr_server *server, int seat, myr_error *error);
bool myr_requests_set_speed(myr_server *server, uint32_t percent, myr_error *error);
