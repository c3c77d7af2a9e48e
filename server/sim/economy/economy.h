// Income, building sites, production, and what each team remembers of buildings.
#pragma once

#include "server/sim/world.h"

myr_economy *myr_economy_create(void);
void myr_economy_destroy(myr_economy *economy);

// A building has just spawned, or is about to be removed.
void myr_economy_add_building(myr_sim *sim, uint32_t row);
void myr_economy_lose_building(myr_sim *sim, uint32_t row);
// Produce, cancel production, set repeat or set rally, for each factory among the rows.
void myr_economy_order(myr_sim *sim, const myr_order *order, const uint32_t *rows, uint32_t count);

// A system before steering: teams notice buildings, and their ruins.
void myr_economy_watch(myr_sim *sim);
// A system after deaths: income, sites and production.
void myr_economy_run(myr_sim *sim);

void myr_economy_save(const myr_sim *sim, myr_writer *writer);
// After the units and the players, and before the routes, in which it sets the buildings again.
bool myr_economy_load(myr_sim *sim, myr_reader *reader, myr_error *error);
