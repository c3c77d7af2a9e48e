// The places of a formation along a drawn line. The simulation hands them out, and the window previews them.
#pragma once

#include "shared/orders/order.h"

#define MYR_FORMATION_SPACING 1.3 // in bodies: room for a late one to squeeze through

// In the unit of myr_fixed, but it may lie off the map.
typedef struct {
    double x, y;
} myr_vector;

typedef struct {
    uint32_t point_count;
    myr_point points[MYR_MAX_LINE_BENDS + 2];
    double distances[MYR_MAX_LINE_BENDS + 2]; // along the line to each point
    double length;
} myr_polyline;

// Files stand side by side along the line, and each runs back from it.
typedef struct {
    myr_polyline line;
    uint32_t files, depth;
    double first_file, file_step; // along the line
    double first_rank, rank_step; // across it, to the right
} myr_line_formation;

// The order's line, moved onto the map and without stretches of no length.
myr_polyline myr_polyline_of_order(const myr_order *order, myr_point map_size);
// The line must have some length. Beyond its ends it goes straight on.
myr_vector myr_polyline_at(const myr_polyline *line, double distance);

// For `count` units with that width of body, which come from `origin`.
myr_line_formation myr_line_formation_for(myr_polyline line, myr_point origin, myr_fixed body,
                                          uint32_t count);
myr_vector myr_line_formation_place(const myr_line_formation *formation, double file, double rank);
