// The choice of the next match, and the seats that follow from it.
#pragma once

#include "server/lobby/state.h"

// From the server's configuration.
void myr_settings_read_first(myr_lobby *lobby);
// Returns to those settings, with their teams and bots. For a lobby that nobody is in.
bool myr_settings_restore_first(myr_lobby *lobby, myr_error *error);
// Checks them by loading the scenario, then lays the seats out anew. Only what the server offers can be
// named, and the error holds no path.
bool myr_settings_change(myr_lobby *lobby, const myr_lobby_settings *wanted, myr_error *error);
// `name` if it is given, or else the offered map after the present one.
bool myr_settings_name_next_map(myr_lobby *lobby, const char *name, myr_lobby_settings *settings,
                                myr_error *error);

// Whether the seats make a match that is not over at once.
bool myr_settings_can_start(const myr_lobby *lobby, myr_error *error);
// The options borrow from the server.
myr_setup_options myr_settings_for_match(const myr_lobby *lobby);
