// Keeps somebody who has walked away from holding up a lobby.
#pragma once

#include "server/lobby/state.h"

void myr_idleness_note_activity(const myr_lobby *lobby, myr_member *member);
// Marks those who have done nothing for a while, which costs them the host's role. When everyone else is
// ready, it warns them, and then makes them spectators.
void myr_idleness_review(myr_lobby *lobby);
