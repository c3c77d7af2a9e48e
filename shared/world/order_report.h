// What a player's units have been told to do, in a summary of bounded size.
#pragma once

#include "shared/base/limits.h"
#include "shared/world/units.h"

// One order that some of the selected units have, now or in their queues.
typedef struct {
    uint8_t verb;    // myr_verb
    bool is_present; // they are carrying it out, and `from` is where they are
    myr_point from, to;
} myr_order_leg;

// A building that builders have been sent to put up.
typedef struct {
    uint8_t kind;
    myr_point at;
} myr_planned_site;

typedef struct {
    uint32_t leg_count, site_count;
    myr_order_leg legs[MYR_MAX_REPORTED_LEGS];
    myr_planned_site sites[MYR_MAX_REPORTED_SITES];
} myr_order_report;
