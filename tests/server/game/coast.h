// A map for tests: 40 tiles of sea, then land, with a wall from top to bottom in its 80th column.
#pragma once

#include "tests/server/arena/arena.h"

#define COAST "'map': 'coast.map', "
enum { SHORE_PX = 40 * MYR_TILE_PX, WALL_PX = 80 * MYR_TILE_PX };

void coast_write(void);
// Of the first unit with that tag, in px.
double coast_x(const char *tag);
double coast_y(const char *tag);
