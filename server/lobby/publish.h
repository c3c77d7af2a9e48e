// Sends members the state of the lobby, and their seats.
#pragma once

#include "server/lobby/state.h"

// Notices what has changed. Call before the two below.
void myr_publish_refresh(myr_lobby *lobby);
// Whatever the member lacks, as far as its budget allows.
void myr_publish_updates(myr_lobby *lobby, myr_member *member);
// The state, whatever the budget, because the next message depends on it.
void myr_publish_state(const myr_lobby *lobby, myr_member *member);
void myr_publish_seat(myr_lobby *lobby, myr_member *member);
