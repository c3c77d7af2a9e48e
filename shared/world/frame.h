// The world between two ticks, as everything outside the simulation reads it.
#pragma once

#include "shared/defs/defs.h"
#include "shared/map/map.h"
#include "shared/world/economy.h"
#include "shared/world/objectives.h"
#include "shared/world/order_report.h"

// A shell is known by its source, mount and tick. It is at `from` in frame `tick`, and flies straight on
// at its turret's shell_speed until it has gone `distance_px` or an impact names it.
typedef struct {
    uint32_t tick;
    myr_id source;
    myr_point from;
    myr_angle angle;
    uint16_t distance_px;
    uint8_t kind, mount, player;
    bool at_aircraft; // it meets only aircraft, and else only the rest. Neither sent nor recorded
} myr_shot;

// A shell hit a hull or a wall, or burst.
typedef struct {
    uint32_t tick, shot_tick;
    myr_id source, victim; // the victim is zero unless a hull was hit
    myr_point at;
    uint8_t kind, mount, player;
    uint8_t victim_kind, victim_player;
} myr_impact;

typedef struct {
    uint32_t tick;
    myr_id id;
    myr_point at;
    myr_angle heading;
    uint8_t kind, player;
    uint32_t tag; // its number among the scenario's
} myr_death;

typedef myr_death myr_birth;

// An event's tick is that of the first frame that shows its outcome. Within a tick their order is arbitrary.
typedef struct {
    myr_shot *shots;
    myr_impact *impacts;
    myr_death *deaths;
    myr_birth *births;
    uint32_t shot_count, impact_count, death_count, birth_count, capacity;
} myr_events;

typedef struct {
    bool decided;
    int8_t winning_team; // -1: a draw
    uint32_t tick;
} myr_outcome;

typedef struct {
    const myr_map *map;
    const myr_defs *defs;
    bool fog;
    uint32_t tick;   // how many have run
    myr_units units; // sorted, without gaps
    // What each unit with MYR_BUSY is doing, as a myr_verb. It only repeats the state, for others to read.
    uint8_t *verb_of_slot;
    myr_events events;
    uint32_t player_count, building_count;
    myr_player players[MYR_MAX_PLAYERS];
    myr_building *buildings;
    myr_outcome outcome;
    bool script_failed; // which ends the match undecided
    myr_objectives objectives;
    myr_order_report order_reports[MYR_MAX_PLAYERS]; // no part of the state, and filled only for streaming
} myr_frame;

// An empty frame. The map and the definitions must outlive it. `units` gives capacity and slot count only.
void myr_frame_init(myr_frame *frame, const myr_map *map, const myr_defs *defs, myr_units_config units);
// An empty frame that can hold a copy of `model`.
void myr_frame_init_like(myr_frame *frame, const myr_frame *model);
void myr_frame_free(myr_frame *frame);
// Copies all but the events.
void myr_frame_copy(myr_frame *to, const myr_frame *from, myr_workers *workers);

void myr_events_init(myr_events *events, uint32_t capacity);
void myr_events_free(myr_events *events);
// For a reader that skips frames but must not miss events. Drops what does not fit.
void myr_events_append(myr_events *to, const myr_events *from);
void myr_events_clear(myr_events *events);

static inline bool myr_events_are_empty(const myr_events *events) {
    return !(events->shot_count | events->impact_count | events->death_count | events->birth_count);
}
