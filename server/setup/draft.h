// A scenario while it is being put together.
#pragma once

#include "server/setup/setup.h"
#include "shared/base/json.h"
#include "shared/base/random.h"

typedef struct {
    const myr_setup_options *options;
    myr_scenario *scenario;
    myr_map *map; // the scenario's, while it may still change
    myr_rng rng;
    uint32_t placement_capacity, order_capacity, building_count;
    uint32_t components; // of all that is placed
    json_t *tag_numbers;
    uint8_t *built_on; // for each tile; NULL before the first building
} myr_draft;

// Loads the definitions, and the map if the options name one. Call myr_draft_end even if it fails.
bool myr_draft_begin(myr_draft *draft, const myr_setup_options *options, myr_error *error);
// Applies the host's choices. NULL if they do not fit the scenario, or unless `is_good`.
myr_scenario *myr_draft_end(myr_draft *draft, bool is_good, myr_error *error);

// Takes the map over. False if it is NULL.
bool myr_draft_use_map(myr_draft *draft, myr_map *map);
// One of the shipped kinds, which a mod can change but not take away.
uint8_t myr_draft_kind(const myr_draft *draft, const char *name);
// The tag's number; it is added if new.
uint32_t myr_draft_tag(myr_draft *draft, const char *tag);
bool myr_draft_find_tag(const myr_draft *draft, const char *tag, uint32_t *number);

// Checks the place, moves a building onto its tiles, and gives the player a seat.
bool myr_draft_place(myr_draft *draft, myr_placement placement, myr_error *error);
// The map's own units, for the players whose bits are set.
bool myr_draft_place_map_units(myr_draft *draft, uint32_t players, myr_error *error);
void myr_draft_add_order(myr_draft *draft, myr_scenario_order order);
