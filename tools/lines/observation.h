// What one seat knows of a match at one tick. myriad-bot fills it from its picture, and a stepped match from
// the simulation, so that both give the same answers.
#pragma once

#include "shared/map/map.h"
#include "shared/stream/picture.h"
#include "tools/lines/event_log.h"

// The parts that take work to fill. A question names those that it reads.
typedef enum {
    MYR_OBSERVE_UNITS = 1 << 0,        // `units` and `hidden`
    MYR_OBSERVE_ORDERS = 1 << 1,       // `verb_of_slot`, and the units' targets
    MYR_OBSERVE_CROWDS = 1 << 2,       // `crowds`
    MYR_OBSERVE_PLAYER_STATE = 1 << 3, // `player_state`
} myr_observed_part;

// All is borrowed.
typedef struct {
    const myr_map *map;
    const myr_defs *defs;
    int seat; // or MYR_SPECTATOR
    uint32_t tick;
    bool complete;      // the first full view has come
    bool has_all_units; // `units` has all that the team sees; if not, only `crowds` does

    const myr_units *units;
    const bool *hidden; // by row: those in the fog. NULL if `units` has none such
    const uint8_t *verb_of_slot;
    const myr_crowd *crowds;
    uint32_t crowd_count;
    const myr_player_state *player_state;
    myr_event_log *events;
} myr_bot_observation;

static inline bool myr_observes_row(const myr_bot_observation *observation, uint32_t row) {
    return !observation->hidden || !observation->hidden[row];
}
