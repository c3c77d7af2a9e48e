// The pieces of a client's report, each a short list of numbers that is sent whole when it changes.
#pragma once

#include "shared/base/limits.h"
#include "shared/stream/player_state.h"

typedef enum {
    MYR_FACT_COVERAGE,
    MYR_FACT_MATCH,
    MYR_FACT_PLAYER, // keyed by seat
    MYR_FACT_SELECTION,
    MYR_FACT_SELECTED_KINDS, // keyed by blocks of kinds
    MYR_FACT_GROUP,          // keyed by control group, then the army and the idle builders
    MYR_FACT_ALERTS,
    MYR_FACT_BUILDING, // keyed by id; one with no values is gone
    MYR_FACT_TYPES
} myr_fact_type;

enum { MYR_MOST_FACT_KEYS = 16 }; // of any type but buildings

typedef struct {
    uint32_t type, key, count;
    uint32_t values[MYR_MAX_FACT_VALUES];
    uint64_t gradual; // not sent: the values that creep, and are not worth sending at every change
} myr_fact;

// In which form the client has each part of the map.
typedef struct {
    myr_box units;    // every visible unit in here is held one by one
    myr_box crowds;   // the layer `edition` is complete in here
    uint32_t edition; // zero if no layer is
    bool complete;    // a full view has been sent
} myr_coverage;

// How many keys a type has, buildings aside.
uint32_t myr_fact_keys(myr_fact_type type);

myr_fact myr_fact_of_coverage(myr_coverage coverage);
myr_fact myr_fact_of_report(myr_player_state *player_state, myr_fact_type type,
                            uint32_t key); // rounds what it reads
myr_fact myr_fact_of_building(myr_building building);

// Takes a fact of any type in. False if it makes no sense.
bool myr_fact_apply(myr_fact *fact, uint32_t kind_count, myr_player_state *player_state,
                    myr_coverage *coverage);
