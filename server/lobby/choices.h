// The scenarios and maps that a host may choose from.
#pragma once

#include "server/lobby/state.h"

// Reads the shipped files and the library, and finds in them what the configuration names. False on bad
// input.
bool myr_choices_load(myr_lobby *lobby, myr_error *error);
// Loads them on the first call.
const myr_catalog *myr_choices_get(myr_lobby *lobby);
// Sends the next page of them, if one is left.
void myr_choices_send(myr_lobby *lobby, myr_member *member);
