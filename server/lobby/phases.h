// The phases of a lobby:  lobby <-> countdown -> waiting -> playing -> result -> lobby, or stop.
#pragma once

#include "server/lobby/state.h"

// Opens the lobby, or the match that the configuration names. False on bad input.
bool myr_phases_begin(myr_lobby *lobby, myr_error *error);
// Call once in each turn of the loop. False when the server has stopped.
bool myr_phases_advance(myr_lobby *lobby);

bool myr_phases_force_start(myr_lobby *lobby, myr_error *error);
// Ends the match, if there is one, and opens the lobby with these settings.
bool myr_phases_go_on_with(myr_lobby *lobby, const myr_lobby_settings *settings, myr_error *error);
void myr_phases_pause_by_admin(myr_lobby *lobby, bool paused);
bool myr_phases_has_vote(myr_lobby *lobby, const myr_member *member);
bool myr_phases_set_speed(myr_lobby *lobby, uint32_t percent, myr_error *error);
// Sets it once everyone with a vote has asked for the same.
bool myr_phases_ask_for_speed(myr_lobby *lobby, myr_member *member, uint32_t percent, myr_error *error);
