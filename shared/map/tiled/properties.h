// Custom properties as Tiled shows them. A map holds only the values that differ from their class's defaults.
// The defaults, and the names of an enum's values, are in the project file alone.
#pragma once

#include "shared/map/tiled/node.h"

typedef struct {
    const json_t *value; // NULL if there is none
    const char *type;    // the name of its enum, or ""
} myr_tiled_value;

// The classes and enums, by name, of the project files nearest to the map: in its folder, or a few above.
// Empty if there are none, and NULL on an error.
json_t *myr_tiled_load_types(const char *map_path, myr_error *error);

// Tiled 1.9 calls it the class, and the versions before and after call it the type. For objects and tiles.
const char *myr_tiled_class(const json_t *node);
// A property that the node itself sets, directly or inside a value of some class.
myr_tiled_value myr_tiled_own_property(json_t *types, const json_t *node, const char *name);
myr_tiled_value myr_tiled_class_default(json_t *types, const char *class, const char *name);
// The value as text, which for an enum that was saved as a number is its name. NULL on an error.
const char *myr_tiled_word(const json_t *types, myr_tiled_value value, const char *name, myr_error *error);

enum { MYR_NO_TERRAIN = -1 };
// The node's own, or else that of `class`. Leaves the target alone if neither gives one.
bool myr_tiled_terrain(json_t *types, const json_t *node, const char *class, int *terrain, myr_error *error);
