// The choice of the next match, and the seats that follow from it.
#pragma once

#include "server/match/state.h"

// From the server's configuration.
void myr_settings_init(myr_server *server);
// Returns to those settings, with their teams and bots. For a lobby that nobody is in.
bool myr_settings_reset(myr_server *server, myr_error *error);
// Checks them by loading the scenario, then lays the seats out anew. Only what the server offers can be
// named.
bool myr_settings_change(myr_server *server, const myr_lobby_settings *settings, myr_error *error);
// `name` if it is given, or else the shipped map after the present one.
bool myr_settings_name_next_map(myr_server *server, const char *name, myr_lobby_settings *settings,
                                myr_error *error);
// Reads the shipped files on the first call.
const myr_lobby_choices *myr_settings_choices(myr_server *server);

// Whether the seats make a match that is not over at once.
bool myr_settings_can_start(const myr_server *server, myr_error *error);
// The options borrow from the server.
myr_setup_options myr_settings_for_match(const myr_server *server);
