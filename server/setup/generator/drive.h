// A point that follows routes as a unit would, with no crowd and no turning circle.
#pragma once

#include "server/sim/pathfinding/routes.h"

typedef struct {
    bool arrived;
    double length_tiles;
    uint32_t waited_ticks;
    myr_point end;
} myr_drive;

// Starts at the trip's `from`.
myr_drive myr_drive_trip(myr_routes *routes, myr_route_query trip);
