#pragma once

#define MYR_MAX_MAP_FILE_BYTES 134217728  // a map file with its tilesets and templates, in bytes
#define MYR_MAX_MAP_RESOURCES 8192        // resource points on a map
#define MYR_MAX_MAP_UNITS 250000          // units placed by a map
#define MYR_MAX_TILED_JSON_BYTES 67108864 // a Tiled file in JSON, in bytes
#define MYR_MAX_TILED_CELLS 268435456     // cells of a Tiled map, summed over its layers
#define MYR_MAX_TILED_DEPTH 32            // nesting of XML elements in a Tiled file
#define MYR_MAX_TILED_ELEMENTS 1500000    // XML elements in a Tiled file, cells of tile layers aside
#define MYR_MAX_TILED_FILES 1024          // tilesets and templates that one Tiled map uses
