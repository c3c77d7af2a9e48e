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
