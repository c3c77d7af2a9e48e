// Values of a Tiled document, in which a number may be a string. As in shared/base/json.h, a getter leaves
// its target alone if there is no value.
#pragma once

#include "shared/base/json.h"
#include "shared/map/map.h"

// XML or JSON, whose type is "map", "tileset" or "template". NULL on an error.
json_t *myr_tiled_document(const char *text, size_t size, const char *type, myr_error *error);

const char *myr_tiled_text(const json_t *node, const char *key); // "" if there is none
// `name` is what an error calls the value.
bool myr_tiled_as_number(const json_t *value, const char *name, double *number, myr_error *error);
bool myr_tiled_as_integer(const json_t *value, const char *name, int64_t min, int64_t max, int64_t *integer,
                          myr_error *error);
bool myr_tiled_number(const json_t *node, const char *key, double *number, myr_error *error);
bool myr_tiled_integer(const json_t *node, const char *key, int64_t min, int64_t max, int64_t *integer,
                       myr_error *error);
// Both must be there, and at least 1.
bool myr_tiled_size(const json_t *node, const char *width_key, const char *height_key, int64_t max,
                    int64_t *width, int64_t *height, myr_error *error);

// Whether `word` is one slip of the hand away from `meant`.
bool myr_tiled_is_misspelt(const char *word, const char *meant);

// Puts the node's line, and its name or id, before the error. Returns false.
bool myr_tiled_fail_in(const json_t *node, const char *what, myr_error *error);
