// Map files, for callers that want to know more than myr_map_load tells.
#pragma once

#include "shared/map/map.h"

// What the file held besides the map. The counts are Tiled's.
typedef struct {
    const char *format; // "tmx", "json" or "movingai"
    uint32_t tile_layers, cells, objects;
} myr_map_source;

myr_map *myr_map_load_source(const char *path_or_name, myr_map_source *source, myr_error *error);
// Tells the format by the content, and may cut up `text`, which myr_text_normalise has seen. `path` names the
// map, begins every error, and is where tilesets and templates are looked for.
myr_map *myr_map_parse(char *text, size_t size, const char *path, myr_map_source *source, myr_error *error);
