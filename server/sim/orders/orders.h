// Players' and scenarios' orders: which units they are for, and how those carry them out.
#pragma once

#include "server/sim/world/rows.h"

// Nothing in it is state.
struct myr_order_system {
    // The caller's orders for this tick.
    const myr_order *given;
    uint32_t given_count, *units_touched;

    myr_id *tagged;                    // the scenario's units, tag by tag
    uint32_t *first_tagged;            // for each tag, then the end
    bool tags_are_stale;               // a script has spawned units since those two were filled
    uint32_t *selected;                // the rows of the order that is being applied
    bool *is_selected;                 // by row; all false between orders
    myr_row_list settled;              // units that have just run out of orders
    myr_row_list at_instant;           // units that have just come to an order that takes no time
    myr_row_list reacting;             // units that are about to leave their posts
    _Atomic uint64_t *reaction_of_row; // what each of those goes for; all zero between ticks
};

myr_order_system *myr_order_system_create(const myr_sim *sim);
void myr_order_system_destroy(myr_order_system *orders);
// Lists the living units of each tag, once all have been placed or loaded.
void myr_index_tags(myr_sim *sim);

// Returns how many units it touched. Boxes need the grid, so this is for systems that run before steering.
uint32_t myr_apply_order(myr_sim *sim, const myr_order *order);
void myr_run_orders(myr_sim *sim);
void myr_run_navigation(myr_sim *sim);
