// Scenario files, as docs/scenarios.md describes them.
#pragma once

#include "server/setup/draft.h"

// `path` is where the document came from, for finding its map.
bool myr_populate_from_json(myr_draft *draft, const json_t *document, const char *path, myr_error *error);
// One entry of "orders", once all units are placed.
bool myr_script_order_from_json(myr_draft *draft, const json_t *entry, myr_error *error);

// For both: a pair of coordinates in px, and the kind that "type" names. Absent keys change nothing.
bool myr_point_from_json(const json_t *entry, const char *x_key, const char *y_key, myr_point *point,
                         myr_error *error);
bool myr_type_from_json(const json_t *entry, const myr_defs *defs, uint8_t *kind, myr_error *error);
