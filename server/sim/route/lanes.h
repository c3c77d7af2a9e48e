// Shortest ways all touch the same corner. Lanes spread a group over the room that there is beside it.
#pragma once

#include "server/sim/route/trail.h"

// Where this member of its group takes the bend.
myr_point myr_lane_at_bend(const myr_ground *ground, const myr_trip *trip, const myr_bend *bend);
