// Grid maps of the Moving AI Lab's pathfinding benchmarks.
#pragma once

#include "shared/map/map.h"

// Cuts up `text`, which myr_text_normalise has seen. NULL on an error, which names the line.
myr_map *myr_movingai_parse(char *text, myr_error *error);
