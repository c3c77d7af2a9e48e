// The ground that a wall hides from a gun. One failed line of fire rules out all the targets behind that
// wall.
#pragma once

#include "server/sim/pathfinding/cost_grid.h"

// A chain of wall tiles, which lies between two lines along the chord from its first tile's centre to its
// last.
typedef struct {
    myr_point first, last;
    myr_fixed nearest, farthest; // those lines, measured to the right of the chord
} myr_wall_chain;

// What is certainly hidden, relative to the gun: the points beyond a line, between two rays.
typedef struct {
    float normal_x, normal_y, depth;
    float left_x, left_y, right_x, right_y;
} myr_shadow;

// Follows the wall to both sides from where it stops a shell on its way between the points, for at most
// `reach`. False if it is too short or too crooked to hide much.
bool myr_trace_wall(const myr_map *map, myr_point from, myr_point to, myr_fixed reach, myr_wall_chain *wall);
// False if the gun stands between the chain's lines.
bool myr_cast_shadow(const myr_wall_chain *wall, myr_point gun, myr_shadow *shadow);
