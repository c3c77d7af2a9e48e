// Maps saved by the Tiled editor, as TMX or JSON. docs/maps.md says what their properties and objects mean.
#pragma once

#include "shared/map/load.h"

// NULL on an error, which names the place but not the file. The name is empty unless the map sets one.
myr_map *myr_tiled_parse(const char *text, size_t size, const char *path, myr_map_source *source,
                         myr_error *error);
