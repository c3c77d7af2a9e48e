// Scenario files, as docs/scenarios.md describes them.
#pragma once

#include "server/setup/draft.h"

enum { MYR_LARGEST_MAP_PX = MYR_MAX_MAP_TILES * MYR_TILE_PX };

// `path` is where the document came from, for finding its map.
bool myr_populate_from_json(myr_draft *draft, const json_t *document, const char *path, myr_error *error);
// One entry of "orders", once all units are placed.
bool myr_scenario_order_from_json(myr_draft *draft, const json_t *entry, myr_error *error);
