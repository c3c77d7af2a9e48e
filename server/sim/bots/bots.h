// The seats that the built-in AI plays. Each bot sees what its team sees, and gives a player's orders.
#pragma once

#include "server/sim/world/world.h"
#include "shared/ai/ai.h"

// Every seat has one, since any may be handed to a bot during a tick, which must not allocate.
struct myr_bots {
    myr_area_graph *graph;
    myr_radar *radar;
    myr_ai *of_seat[MYR_MAX_PLAYERS];
};

myr_bots *myr_bots_create(myr_sim *sim);
void myr_bots_destroy(myr_bots *bots);

// A system before steering. At most one bot takes its turn in a tick.
void myr_run_bots(myr_sim *sim);

void myr_bots_save(const myr_sim *sim, myr_writer *writer);
bool myr_bots_load(myr_sim *sim, myr_reader *reader, myr_error *error);
