// The shells that one client is told of. Each goes once, as its launch; the client flies it from there.
#pragma once

#include "server/stream/downlink.h"
#include "server/stream/roster.h"

typedef struct {
    // From sources that the client does not hold, and on their way to where it sees.
    myr_shot *strays;
    uint32_t stray_count, stray_capacity;
    myr_launch *launches; // to be sent
    uint32_t launch_count, launch_capacity;
} myr_volley;

void myr_volley_free(myr_volley *volley);
// Call in every round, after the roster's update.
void myr_volley_collect(myr_volley *volley, const myr_round *round, const myr_roster *roster, myr_box region,
                        int team);
// Spends at most `bytes`, and forgets the rest: a late shell is worth nothing. `link` may be NULL.
void myr_volley_send(myr_volley *volley, myr_downlink *link, double bytes);
// The launches of a lost packet get another try while their shells still fly.
void myr_volley_recover(myr_volley *volley, const myr_receipt *receipt, const myr_defs *defs, uint32_t tick);
