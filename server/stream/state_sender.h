// Keeps one client's player state up to date, item by item.
#pragma once

#include "server/stream/downlink.h"

typedef struct {
    myr_sent_version sent_version;
    uint32_t coarse_digest; // a digest that leaves the gradual values out
    uint32_t snapshot;
} myr_item_sent_version;

typedef struct {
    myr_id id;
    myr_item_sent_version sent;
} myr_building_sent_version;

typedef struct {
    myr_item_sent_version items[MYR_ITEM_BUILDING][MYR_MOST_ITEM_KEYS];
    myr_building_sent_version *buildings, *next_buildings; // in the order of ids
    uint32_t building_count;
    double credit;
    bool behind; // something due was left unsent in this snapshot
} myr_state_sender;

void myr_state_sender_init(myr_state_sender *state_sender);
void myr_state_sender_free(myr_state_sender *state_sender);
// The player state's buildings are ignored: they come from the snapshot.
void myr_state_sender_send(myr_state_sender *state_sender, myr_player_state *player_state,
                           myr_coverage coverage, const myr_snapshot *snapshot, myr_downlink *link);
