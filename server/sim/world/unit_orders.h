// Starting and ending the orders of one unit.
#pragma once

#include "server/sim/world/world.h"

// One order for many units.
typedef struct {
    myr_unit_order shared;
    float speed; // that they keep to
    const uint32_t *rows;
    const myr_point *places; // each member's goal; NULL if they share one
    uint32_t count;
} myr_group_order;

// These are safe on workers, each with its own units. The first two leave the flags column alone.

// Starts the next order, for navigation to look at in tick `due`. If there is none the unit comes to rest,
// and the result is false.
bool myr_start_next_order(myr_sim *sim, uint32_t row, uint32_t due);
// A move to a random place nearby.
myr_unit_order myr_roaming_order(const myr_sim *sim, uint32_t row);

// For a unit that has just sighted an enemy: if its order is to fight, navigation looks at it in this tick.
void myr_alert_unit(myr_sim *sim, uint32_t row);
// Gives some members the order in place of those that they have. In a crowd each heads for its goal at once,
// and asks for its route when its turn comes, so that one order does not make one long tick.
void myr_give_group_order(myr_sim *sim, const myr_group_order *group, myr_span members);

// These are for the simulation's own thread.

// Gives a unit the order in place of those that it has, or after them.
void myr_give_order(myr_sim *sim, uint32_t row, myr_unit_order order, bool queue);
void myr_queue_group_order(myr_sim *sim, const myr_group_order *group);
// Ends the present order, as when a builder's work is done or cannot begin.
void myr_finish_order(myr_sim *sim, uint32_t row);
void myr_stop_unit(myr_sim *sim, uint32_t row);
