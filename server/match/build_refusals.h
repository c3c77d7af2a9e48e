// Why a player's order to build, or one that finds no room in a queue, is not carried out.
#pragma once

#include "server/sim/sim.h"

typedef struct {
    uint8_t player;
    char text[MYR_MAX_CHAT_BYTES];
} myr_refusal;

// Judges an order by what its player knows, so that a refusal tells nothing of what is in the fog.
bool myr_build_is_refused(const myr_frame *frame, const myr_order *order, myr_refusal *refusal);
// For what the simulation finds out later. False if the builder has simply finished.
bool myr_build_has_failed(const myr_frame *frame, myr_placement wanted, myr_build_ending why,
                          myr_refusal *refusal);
myr_refusal myr_refusal_of_order(const myr_frame *frame, const myr_order *order, myr_order_refusal why);
