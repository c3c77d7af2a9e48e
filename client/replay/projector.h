// Turns a recorded scene into the picture that one team, or a spectator, would have had of it.
#pragma once

#include "shared/matchfile/playback.h"
#include "shared/stream/picture.h"
#include "shared/world/sight.h"

typedef struct {
    const myr_playback *playback;
    myr_frame viewers; // the team's own units, for the sight
    myr_sight *sight;
    myr_team_mask seeing; // zero: all is seen
} myr_projector;

void myr_projector_init(myr_projector *projector, const myr_playback *playback);
void myr_projector_free(myr_projector *projector);
myr_units_config myr_projector_units_config(const myr_projector *projector);

// Adds the present block's effects in and near the view, of the ticks in (after, until].
void myr_projector_add_effects(const myr_projector *projector, const myr_view *view, double after,
                               double until, myr_picture *picture);
// Fills in the rest at `picture->tick`, and drops the effects that `player` did not see.
void myr_projector_show(myr_projector *projector, int player, const myr_view *view, myr_picture *picture);
