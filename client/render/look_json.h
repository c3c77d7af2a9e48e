// Values that art sources and effects both use. An absent key leaves its target alone.
#pragma once

#include "client/render/colour.h"
#include "shared/base/json.h"

bool myr_json_float(const json_t *object, const char *key, float min, float max, float *number,
                    myr_error *error);
// A list of `count` numbers, or one number that stands for all of them.
bool myr_json_floats(const json_t *object, const char *key, float min, float max, float *numbers,
                     size_t count, myr_error *error);
// "#rrggbb" or "#rrggbbaa". `value` may be NULL, which is an error.
bool myr_json_as_colour(const json_t *value, myr_colour *colour, myr_error *error);
