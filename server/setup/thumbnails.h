#pragma once

#include "server/sim/scenario.h"
#include "shared/world/thumbnail.h"

// The map with the armies on it. A script's on_start is run, since it may place them.
void myr_thumbnail_paint(myr_thumbnail *thumbnail, const myr_scenario *scenario);
