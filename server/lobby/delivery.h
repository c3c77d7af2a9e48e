// Keeps each member up to date: the lobby,  the match's content, the state stream and the result. It sends
// only as a connection has room, so a slow client falls behind alone and little waits for it.
#pragma once

#include "server/lobby/state.h"

// Call once in each turn of the loop.
void myr_delivery_run(myr_lobby *lobby);
// Stops sending the present match. If the member stays, it is offered again.
void myr_delivery_withdraw(myr_lobby *lobby, myr_member *member);

// The client's answers to an offer.
void myr_delivery_take_content_request(myr_member *member, uint8_t epoch);
void myr_delivery_take_loaded(myr_lobby *lobby, myr_member *member, uint8_t epoch);

// For a match that is over: whether everyone has acknowledged its result.
bool myr_delivery_is_done(myr_lobby *lobby);
