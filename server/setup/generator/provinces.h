// An island that is cut into regions, with ridges, rivers and marshes along their borders.
#pragma once

#include "shared/map/map.h"

// Every player's share is the same, turned about the centre. It is as large as that many units need.
myr_map *myr_provinces_generate(uint64_t seed, uint32_t players, uint32_t units);
