// The scenarios and maps that a host may choose from.
#pragma once

#include "server/lobby/state.h"

// Reads the shipped files on the first call.
const myr_lobby_choices *myr_catalog_choices(myr_lobby *lobby);
bool myr_catalog_has(const myr_lobby_choice *choices, uint32_t count, const char *name);
