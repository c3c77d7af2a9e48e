// Everything that a player, a bot or a scenario can do to a running match.
#pragma once

#include "shared/base/bytes.h"
#include "shared/world/units.h"

// Match files store these numbers: add at the end only.
typedef enum {
    MYR_MOVE,        // to `point`
    MYR_ATTACK_MOVE, // to `point`
    MYR_PATROL,      // to `point` and back
    MYR_ATTACK,      // `target`
    MYR_GUARD,       // `target`
    MYR_STOP,
    MYR_HOLD_FIRE,
    MYR_FIRE_AT_WILL,
    MYR_SELECT, // replaces the selection; with `queue`, adds to it
    MYR_DESELECT,
    MYR_SET_GROUP,         // control group `number` becomes these units; with `queue`, gains them
    MYR_BUILD,             // a building of `kind` at `point`
    MYR_PRODUCE,           // `number` squads of `kind`
    MYR_CANCEL_PRODUCTION, // the last `number` squads of `kind`
    MYR_SET_REPEAT,        // on if `number` is not zero
    MYR_SET_RALLY,         // to `point`
    MYR_RESIGN,
    MYR_SET_BOT, // hands the seat to a bot of level `number`, or back; the host's to give, never a client's
    MYR_VERB_COUNT
} myr_verb;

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

// Narrows that choice.
typedef enum {
    MYR_ANY_UNIT,
    MYR_ONLY_KIND,     // of `kind`
    MYR_ONLY_ARMY,     // mobile and armed
    MYR_PREFER_MOBILE, // buildings only if there is nothing else
    MYR_ONLY_IDLE_BUILDERS,
    MYR_FILTER_COUNT
} myr_filter;

typedef struct {
    uint8_t player, verb, selector, filter, kind;
    bool queue;     // after the orders that the units have
    bool keep_pace; // at the slowest unit's speed
    bool in_line;   // spread from `point` to `line_end`
    uint32_t subject, number;
    myr_id target;
    myr_point point, line_end;
    myr_box box;
    uint32_t id_count;
    const myr_id *ids; // borrowed
} myr_order;

// As scenarios and bot lines spell it, such as "attack-move".
const char *myr_verb_name(myr_verb verb);
// In any letter case; -1 if there is none.
int myr_verb_from_name(const char *name);

// One coding serves the wire and match files, so it may only grow.
void myr_order_write(const myr_order *order, myr_writer *writer);
// `ids` has room for MYR_MAX_ORDER_IDS. False if the bytes are no order.
bool myr_order_read(myr_order *order, myr_id *ids, myr_reader *reader);
