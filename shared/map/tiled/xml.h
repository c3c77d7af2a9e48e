// Tiled's XML, turned into the shape of its JSON so that one reader serves both.
#pragma once

#include "shared/base/json.h"

// Attributes stay strings, and every object gets the "line" on which it began. NULL on an error.
json_t *myr_tiled_from_xml(const char *text, size_t size, myr_error *error);
