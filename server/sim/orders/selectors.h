#pragma once

#include "server/sim/orders/orders.h"

// Lists the rows that an order's selector and filter pick among its player's units, and counts them.
uint32_t myr_select_rows(myr_sim *sim, const myr_order *order, uint32_t *rows);

// The flag of a control group; zero if there is no such group.
static inline uint32_t myr_group_flag(uint32_t group) {
    return group < MYR_CONTROL_GROUPS ? 1U << (MYR_FLAGS_GROUP_SHIFT + group) : 0;
}
