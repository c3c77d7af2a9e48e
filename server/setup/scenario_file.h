// Scenario files, as docs/scenarios.md describes them.
#pragma once

#include "server/setup/draft.h"

enum { MYR_LARGEST_MAP_PX = MYR_MAX_MAP_TILES * MYR_TILE_PX };

// `path` is where the document came from, for finding its map.
bool myr_populate_from_json(myr_draft *draft, const json_t *document, const char *path, myr_error *error);
// One entry of "orders", once all units are placed.
bool myr_scenario_order_from_json(myr_draft *draft, const json_t *entry, myr_error *error);

// For both: "x" and "y", and the kind that "type" names. Absent keys change nothing.
bool myr_point_from_json(const json_t *entry, myr_point *point, myr_error *error);
bool myr_type_from_json(const json_t *entry, const myr_defs *defs, uint8_t *kind, myr_error *error);
