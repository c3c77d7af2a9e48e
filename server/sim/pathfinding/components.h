// Which tiles can be reached from which, so that a goal out of reach costs no search.
#pragma once

#include "server/sim/pathfinding/portal_graph.h"

void myr_components_label(myr_portal_graph *graph);
// Equal for tiles that are connected, and MYR_ANY_COMPONENT for a blocked one. A label follows from the
// ground alone.
uint32_t myr_component_of(const myr_portal_graph *graph, myr_tile tile);
// The tile of that component nearest to the point, or the point's own if there is none. MYR_ANY_COMPONENT
// asks for any free tile, and works on a damaged portal graph.
myr_tile myr_component_nearest(const myr_portal_graph *graph, myr_point point, uint32_t component);

// The point itself if a unit can stand there, else the nearest one where it can.
myr_point myr_nearest_free(const myr_portal_graph *graph, myr_point point);
// The place to stand in a tile that is nearest to a point.
myr_point myr_standing_place_in(const myr_cost_grid *grid, myr_tile tile, myr_point near);
