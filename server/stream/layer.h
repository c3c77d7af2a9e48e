// Keeps a client's tiles of one level fresh. It passes over them again and again, and sends those that
// differ.
#pragma once

#include "server/stream/census.h"
#include "server/stream/downlink.h"

typedef struct {
    double bytes;
    uint32_t cells; // that hold units, sent or not
} myr_pass_size;

typedef struct {
    uint32_t edition;
    myr_tile_range range; // of the pass under way
    uint32_t next_tile, next_player, passes;
    double began_at, credit;
    myr_pass_size size, last_size;      // of the pass under way, and of the last full one
    myr_box complete;                   // what the last full pass covered
    bool current;                       // this round made a full pass
    myr_memo (*memos)[MYR_MAX_PLAYERS]; // by slot
} myr_layer;

typedef struct {
    myr_census *census;
    int team, player;
    myr_box box;    // to be covered, in at most MYR_LAYER_SIDE tiles each way
    double seconds; // that a pass should take
    double share;   // of the link's rate, at most
    bool hurry;
} myr_layer_task;

void myr_layer_init(myr_layer *layer);
void myr_layer_free(myr_layer *layer);
// The client starts from nothing when it sees a new edition.
void myr_layer_restart(myr_layer *layer, uint32_t edition, uint32_t level);
void myr_layer_send(myr_layer *layer, const myr_layer_task *task, const myr_round *round, myr_downlink *link);
