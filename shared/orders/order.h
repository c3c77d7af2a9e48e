// Everything that a player, a bot or a scenario can do to a running match.
#pragma once

#include "shared/base/bytes.h"
#include "shared/base/limits.h"
#include "shared/orders/verbs.h"
#include "shared/world/units.h"

// Which of the player's own units an order is for.
typedef enum {
    MYR_BY_IDS,
    MYR_BY_BOX,
    MYR_BY_SELECTION,
    MYR_BY_GROUP, // control group `subject`
    MYR_BY_TAG,   // a scenario's tag number `subject`
    MYR_BY_ALL,
    MYR_SELECTOR_COUNT
} myr_selector;

// Narrows what the selector picks.
typedef enum {
    MYR_ANY_UNIT,
    MYR_ONLY_KIND,     // of `kind`
    MYR_ONLY_ARMY,     // mobile and armed
    MYR_PREFER_MOBILE, // buildings only if there is nothing else
    MYR_ONLY_IDLE_BUILDERS,
    MYR_ONLY_LAND_ARMY,
    MYR_ONLY_IDLE_ARMY,
    MYR_NEARER_HALF, // to `point`
    MYR_FILTER_COUNT
} myr_filter;

typedef struct {
    uint8_t player, verb, selector, filter, kind;
    uint8_t recipient; // an ally
    bool queue;        // after the orders that the units have
    bool keep_pace;    // at the slowest unit's speed
    bool in_line;      // spread from `point`, by way of the bends, to `line_end`
    uint8_t bend_count;
    uint32_t subject, number;
    myr_id target;
    myr_point point, line_end, bends[MYR_MAX_LINE_BENDS];
    myr_box box;
    uint32_t id_count;
    const myr_id *ids; // borrowed
} myr_order;

// One coding serves the wire and match files, so it may only grow.
void myr_order_write(const myr_order *order, myr_writer *writer);
// `ids` has room for MYR_MAX_ORDER_IDS. False if the bytes are no order.
bool myr_order_read(myr_order *order, myr_id *ids, myr_reader *reader);
