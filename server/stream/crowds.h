// A client's summaries: the minimap always, and crowds for its screen while that holds too many units.
#pragma once

#include "server/stream/density_layer.h"
#include "server/stream/interest.h"

typedef struct {
    myr_density_layer minimap, screen;
    bool showing;        // the screen's layer is being sent
    uint32_t coarsening; // levels above the one that the zoom asks for, to fit the budget
} myr_crowds;

void myr_crowds_init(myr_crowds *crowds, myr_point map_size);
void myr_crowds_free(myr_crowds *crowds);
// `task` says who is asking. `wanted`: whether the screen needs crowds.
void myr_crowds_send(myr_crowds *crowds, myr_density_layer_task task, const myr_interest *interest,
                     bool wanted, const myr_snapshot *snapshot, myr_downlink *link);
// True if this snapshot looked at every tile.
bool myr_crowds_are_current(const myr_crowds *crowds);
