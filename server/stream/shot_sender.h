// The shells that one client is told of. Each goes once, as its launch; the client flies it from there.
#pragma once

#include "server/stream/downlink.h"
#include "server/stream/replicated_set.h"

typedef struct {
    // From sources that the client does not hold, and on their way to where it sees.
    myr_shot *strays;
    uint32_t stray_count, stray_capacity;
    myr_launch *launches; // to be sent
    uint32_t launch_count, launch_capacity;
} myr_shot_sender;

void myr_shot_sender_free(myr_shot_sender *shot_sender);
// Call in every snapshot, after the replicated set's update.
void myr_shot_sender_collect(myr_shot_sender *shot_sender, const myr_snapshot *snapshot,
                             const myr_replicated_set *replicated_set, myr_box region, int team);
// Spends at most `bytes`, and forgets the rest: a late shell is worth nothing. `link` may be NULL.
void myr_shot_sender_send(myr_shot_sender *shot_sender, myr_downlink *link, double bytes);
// The launches of a lost packet get another try while their shells still fly.
void myr_shot_sender_recover(myr_shot_sender *shot_sender, const myr_sent_packet *sent_packet,
                             const myr_defs *defs, uint32_t tick);
