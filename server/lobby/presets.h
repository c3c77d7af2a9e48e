// Setting up the seats for a usual match, such as two against two, in one step.
#pragma once

#include "server/lobby/state.h"

// People fill the teams in turn, and bots the seats that are left. On failure nothing changes.
bool myr_preset_apply(myr_lobby *lobby, uint32_t teams, uint32_t team_size, myr_error *error);
