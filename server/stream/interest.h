// Which part of the world a client gets unit by unit, and how exactly.
#pragma once

#include "server/stream/snapshot.h"
#include "shared/stream/view.h"

// How far the client's extrapolation may stray.
typedef struct {
    float place;        // in myr_fixed
    float angle;        // in myr_angle
    uint32_t precision; // see myr_packet_header
} myr_tolerance;

typedef struct {
    myr_view view;
    myr_box screen;  // the part of the map that is looked at
    myr_box region;  // units in here arrive
    myr_box kept;    // and those that are held stay while they are in here
    bool crowded;    // the screen shows more units than can come one by one
    myr_fixed reach; // of a whole view that does not fit: how far it goes from its focus
    myr_tolerance tolerance;
    uint32_t *rows, row_count; // what the client sees in `kept`
} myr_interest;

// `rate` is in bytes a second. `rows` is scratch for MYR_MAX_HELD_UNITS. `focus` is where a whole view
// starts from. While `lingering`, a crowded view keeps the units that it has, for the client to fade out.
typedef struct {
    int team;
    double rate;
    uint32_t *rows;
    myr_point focus;
    bool lingering;
} myr_interest_inputs;

void myr_interest_update(myr_interest *interest, const myr_snapshot *snapshot,
                         const myr_interest_inputs *inputs);
