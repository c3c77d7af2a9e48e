// Who sees what. Sight is exact and follows from positions alone, so it is no part of the state.
#pragma once

#include "shared/world/frame.h"

typedef struct myr_sight myr_sight;

myr_sight *myr_sight_create(myr_point map_size);
void myr_sight_destroy(myr_sight *sight);
// Prepares for queries about this frame, which must stay unchanged while they are made.
void myr_sight_update(myr_sight *sight, const myr_frame *frame, myr_workers *workers);

// The next blocks of a strip, from this one on, that may hold units which the team has or sees. Empty after
// the last.
myr_span myr_sight_next_stretch(const myr_sight *sight, uint32_t team, uint32_t strip, uint32_t block);

// Which of the `asking` teams have a unit that sees the point. Ignores `frame->fog`. Safe on many threads.
// Costs one look-up where no such team is near.
myr_team_mask myr_sight_teams_at(const myr_sight *sight, myr_point at, myr_team_mask asking);
