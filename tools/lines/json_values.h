// The game's values, as lines spell them.
#pragma once

#include "shared/base/fixed.h"
#include "shared/base/json.h"
#include "shared/defs/defs.h"

// To a thousandth, as in a dump.
json_t *myr_json_from_figure(double value);
json_t *myr_json_from_px(myr_fixed length);
json_t *myr_json_from_kind(const myr_defs *defs, uint32_t kind);
// Adds x and y to the object, and returns it.
json_t *myr_json_placed(json_t *object, myr_point at);
