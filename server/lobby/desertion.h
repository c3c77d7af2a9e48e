// When a match or a whole server has been left alone for long enough. Call each in every turn of the loop.
#pragma once

#include "server/lobby/state.h"

// Whether the match should end, undecided and so still resumable.
bool myr_match_is_deserted(myr_lobby *lobby);
// Whether a server that stops when it is unused should stop.
bool myr_server_is_deserted(myr_lobby *lobby);
// Whether a recovered match should go on with those who are back. No admin need be there to say so.
bool myr_recovery_has_waited_enough(myr_lobby *lobby);
