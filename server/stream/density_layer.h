// Keeps a client's tiles of one level fresh. It passes over them again and again, and sends those that
// differ.
#pragma once

#include "server/stream/density_cache.h"
#include "server/stream/downlink.h"

typedef struct {
    double bytes;
    uint32_t cells; // that hold units, sent or not
} myr_pass_size;

typedef struct {
    uint32_t layer_id;
    myr_tile_range range; // of the pass under way
    uint32_t next_tile, next_player, passes;
    double began_at, credit;
    myr_pass_size size, last_size;                      // of the pass under way, and of the last full one
    myr_box complete;                                   // what the last full pass covered
    bool current;                                       // this snapshot made a full pass
    myr_sent_version (*sent_versions)[MYR_MAX_PLAYERS]; // by slot
} myr_density_layer;

typedef struct {
    myr_density_cache *density_cache;
    int team, player;
    myr_box box;    // to be covered, in at most MYR_DENSITY_LAYER_SIDE tiles each way
    double seconds; // that a pass should take
    double share;   // of the link's rate, at most
    bool hurry;
} myr_density_layer_task;

void myr_density_layer_init(myr_density_layer *layer);
void myr_density_layer_free(myr_density_layer *layer);
// The client starts from nothing when it sees a new layer id.
void myr_density_layer_restart(myr_density_layer *layer, uint32_t layer_id, uint32_t level);
void myr_density_layer_send(myr_density_layer *layer, const myr_density_layer_task *task,
                            const myr_snapshot *snapshot, myr_downlink *link);
