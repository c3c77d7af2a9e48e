// Goes on from the end of a match file, without changing it.
#pragma once

#include "server/sim/sim.h"
#include "shared/matchfile/seats.h"
#include "shared/net/result.h"

typedef struct {
    myr_map *map;
    myr_defs *defs;
    myr_sim *sim; // at the last tick that the file holds
    myr_recorded_seats seats;
    myr_writer waiting_orders; // given after that tick, as myr_order_write codes them
    myr_result history;        // the players' figures so far
    char title[MYR_MAX_NAME_BYTES];
} myr_resumed;

// Loads the last full state and applies the orders after it. Logs a warning for whatever it has to leave out.
bool myr_resume(myr_resumed *resumed, const char *path, const myr_sim_config *config, myr_error *error);
// Destroys the simulation, the map and the definitions, but for those that the caller has set to NULL.
void myr_resumed_free(myr_resumed *resumed);
