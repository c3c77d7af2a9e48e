// Turns a recorded block into the picture that one team, or a spectator, would have had of it.
#pragma once

#include "shared/matchfile/playback.h"
#include "shared/stream/picture.h"
#include "shared/world/sight.h"

typedef struct {
    const myr_playback *playback;
    myr_frame viewers; // the team's own units, for the sight
    myr_sight *sight;
    myr_radar *radar;
    myr_team_mask seeing;           // zero: all is seen
    uint32_t sampled_block;         // its first tick, plus one
    myr_losses losses, next_losses; // of the block before, and of that one
} myr_replay_source;

void myr_replay_source_init(myr_replay_source *replay_source, const myr_playback *playback);
void myr_replay_source_free(myr_replay_source *replay_source);
myr_units_config myr_replay_source_units_config(const myr_replay_source *replay_source);

// Adds the present block's effects in and near the view, of the ticks in (after, until].
void myr_replay_source_add_effects(const myr_replay_source *replay_source, const myr_view *view, double after,
                                   double until, myr_picture *picture);
// Fills in the rest at `picture->tick`, and drops the effects that `player` did not see.
void myr_replay_source_show(myr_replay_source *replay_source, int player, const myr_view *view,
                            myr_picture *picture);
