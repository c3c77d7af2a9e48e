// One entry of a definitions file.
#pragma once

#include "shared/base/json.h"
#include "shared/defs/defs.h"

// Applies the entry's fields on top of what the kind has inherited. `defs` must already hold every name.
bool myr_kind_apply_json(myr_kind *kind, const json_t *entry, const myr_defs *defs, myr_error *error);
// Marks in `listed` the kinds that an array of names gives, and clears the others.
bool myr_kinds_from_json(const json_t *names, const myr_defs *defs, bool listed[MYR_MAX_KINDS],
                         myr_error *error);
