// What members ask of the lobby, and the orders that they give.
#pragma once

#include "server/lobby/state.h"

// Answers with a denial if it cannot be done.
void myr_requests_take(myr_lobby *lobby, myr_member *member, const myr_client_message *message);
// Tells players of the orders that the match has since refused. Call once in each turn of the loop.
void myr_requests_send_refusals(myr_lobby *lobby);
