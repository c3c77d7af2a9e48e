// Which tiles can be reached from which, so that a goal out of reach costs no search.
#pragma once

#include "server/sim/pathfinding/chart.h"

void myr_areas_label(myr_chart *chart);
// Equal for tiles that are connected, and MYR_ANY_AREA for a blocked one. A label follows from the ground
// alone.
uint32_t myr_area_of(const myr_chart *chart, myr_tile tile);
// The tile of that area nearest to the point, or the point's own if there is none. MYR_ANY_AREA asks for any
// free tile, and works on a damaged chart.
myr_tile myr_area_nearest(const myr_chart *chart, myr_point point, uint32_t area);
