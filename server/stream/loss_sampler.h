// Samples the deaths that each team sees, twice a second.
#pragma once

#include "server/stream/snapshot.h"

// Both lists are by team, with those who see all at the end.
typedef struct {
    uint32_t period;
    myr_losses gathering[MYR_MAX_PLAYERS + 1], told[MYR_MAX_PLAYERS + 1];
} myr_loss_sampler;

// `fogged`: the snapshot has its sight.
void myr_loss_sampler_update(myr_loss_sampler *sampler, const myr_snapshot *snapshot, bool fogged);

static inline const myr_losses *myr_losses_seen_by(const myr_loss_sampler *sampler, int team) {
    return &sampler->told[team == MYR_ALL_SEEING ? MYR_MAX_PLAYERS : team];
}
