// Who plays, with whom, and which seats the bots have.
#pragma once

#include "server/setup/setup.h"

// A new seat is its own team.
void myr_seats_take(myr_scenario *scenario, uint32_t player);
// Gives the taken seats the teams and bots that the options ask for.
bool myr_seats_assign(myr_scenario *scenario, const myr_setup_options *options, myr_error *error);
// A bit for each of the scenario's open seats that somebody will play.
uint32_t myr_seats_in_play(const myr_scenario *scenario, const myr_setup_options *options);
