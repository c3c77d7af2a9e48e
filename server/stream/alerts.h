// Tells each team where it is attacked.
#pragma once

#include "server/stream/snapshot.h"

typedef struct {
    myr_alert recent[MYR_RECENT_ALERTS]; // the newest first
    uint32_t count;
} myr_alerts;

void myr_raise_alerts(myr_alerts of_team[MYR_MAX_PLAYERS], const myr_snapshot *snapshot);
