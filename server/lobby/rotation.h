// The maps and scenarios of --rotate. The one whose turn it is stands in for the configured match, so an
// empty lobby returns to it.
#pragma once

#include "server/lobby/state.h"

// Gives the first its turn. False on bad input.
bool myr_rotation_load(myr_lobby *lobby, myr_error *error);
// Does nothing without a rotation.
void myr_rotation_go_to(myr_lobby *lobby, uint32_t turn);
// Gives the next its turn, and puts it into the settings.
void myr_rotation_advance(myr_lobby *lobby, myr_lobby_settings *settings);
