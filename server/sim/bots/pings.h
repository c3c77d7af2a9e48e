#pragma once

#include "server/sim/world/world.h"

// Lets the bots of the player's team hear a ping.
void myr_ping_bots(myr_sim *sim, const myr_order *order);
