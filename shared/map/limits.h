#pragma once

#define MYR_MAX_MAP_FILE_BYTES 268435456 // a map, tileset or template file, in bytes
#define MYR_MAX_MAP_RESOURCES 8192       // resource points on a map
#define MYR_MAX_MAP_UNITS 250000         // units placed by a map
#define MYR_MAX_TILED_CELLS 268435456    // cells of a Tiled map, summed over its layers
#define MYR_MAX_TILED_DEPTH 32           // nesting of XML elements, or of groups, in a Tiled file
#define MYR_MAX_TILED_ELEMENTS 2000000   // XML elements in a Tiled file, cells of tile layers aside
#define MYR_MAX_TILED_FILES 1024         // tilesets and templates that one Tiled map uses
