// Units of one kind in rows and columns, as a scenario's entry or a script asks for them.
#pragma once

#include "server/sim/scenario.h"
#include "shared/base/json.h"

#define MYR_UNIT_BLOCK_KEYS "tag", "player", "type", "x", "y", "angle", "count", "columns", "spacing"

typedef struct {
    myr_placement first; // without its tag's number
    char tag[MYR_MAX_NAME_BYTES];
    uint32_t count, columns;
    double spacing_px;
} myr_unit_block;

// Reads those keys, and leaves it to the caller to refuse others.
bool myr_unit_block_from_json(const json_t *entry, const myr_defs *defs, myr_unit_block *block,
                              myr_error *error);
myr_placement myr_unit_of_block(const myr_unit_block *block, uint32_t index);
