// The course of a server:  lobby <-> countdown -> waiting -> playing -> result -> lobby, or stop.
#pragma once

#include "server/match/state.h"

// Opens the lobby, or the match that the configuration names. False on bad input.
bool myr_phases_begin(myr_server *server, myr_error *error);
// Call once in each turn of the loop. False when the server has stopped.
bool myr_phases_advance(myr_server *server);

bool myr_phases_force_start(myr_server *server, myr_error *error);
// Ends the match, if there is one, and opens the lobby with these settings.
bool myr_phases_go_on_with(myr_server *server, const myr_lobby_settings *settings, myr_error *error);
void myr_phases_pause_by_admin(myr_server *server, bool paused);
bool myr_phases_has_vote(myr_server *server, const myr_member *member);
uint8_t myr_phases_countdown_seconds(const myr_server *server);
