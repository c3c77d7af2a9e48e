// The pieces of a client's player state, each a short list of numbers that is sent whole when it changes.
#pragma once

#include "shared/base/limits.h"
#include "shared/stream/player_state.h"

typedef enum {
    MYR_ITEM_COVERAGE,
    MYR_ITEM_MATCH,
    MYR_ITEM_PLAYER, // keyed by seat
    MYR_ITEM_SCORES,
    MYR_ITEM_TIMER,     // keyed by its index, as are the next and its text
    MYR_ITEM_OBJECTIVE, // before the army, since a window that has both chooses its first view
    MYR_ITEM_SELECTION,
    MYR_ITEM_SELECTED_KINDS, // keyed by blocks of kinds
    MYR_ITEM_GROUP,          // keyed by control group, then the army and the idle builders
    MYR_ITEM_ALERTS,
    MYR_ITEM_LOSSES,
    MYR_ITEM_LEGS, // keyed by blocks of an order report, as are its sites
    MYR_ITEM_SITES,
    MYR_ITEM_OBJECTIVE_TEXT,
    MYR_ITEM_RADAR,    // keyed by blocks of contacts
    MYR_ITEM_BUILDING, // keyed by id; one with no values is gone
    MYR_ITEM_TYPES
} myr_state_item_type;

enum { MYR_MOST_ITEM_KEYS = MYR_MAX_OBJECTIVES }; // of any type but buildings

typedef struct {
    uint32_t type, key, count;
    uint32_t values[MYR_MAX_ITEM_VALUES];
    uint64_t gradual; // not sent: the values that creep, and are not worth sending at every change
} myr_state_item;

// In which form the client has each part of the map.
typedef struct {
    myr_box units;     // every visible unit in here is held one by one
    myr_box crowds;    // the layer `edition` is complete in here
    uint32_t layer_id; // zero if no layer is
    bool complete;     // a full view has been sent
} myr_coverage;

// How many keys a type has, buildings aside.
uint32_t myr_item_keys(myr_state_item_type type);
// How many of them this player state uses.
uint32_t myr_item_keys_in_use(myr_state_item_type type, const myr_player_state *player_state);

myr_state_item myr_item_of_coverage(myr_coverage coverage);
myr_state_item myr_item_of_player_state(myr_player_state *player_state, myr_state_item_type type,
                                        uint32_t key); // rounds what it reads
myr_state_item myr_item_of_building(myr_building building);

// Takes an item of any type in. False if it makes no sense.
bool myr_item_apply(myr_state_item *item, uint32_t kind_count, myr_player_state *player_state,
                    myr_coverage *coverage);
