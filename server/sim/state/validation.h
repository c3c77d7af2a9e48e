// What must hold of the state: checked on loading, and as invariants of a running match.
#pragma once

#include "server/sim/world/world.h"

// Each says what is wrong, or returns NULL.
const char *myr_unit_fault(const myr_sim *sim, uint32_t row);
const char *myr_unit_order_fault(const myr_sim *sim, const myr_unit_order *order);
const char *myr_shell_fault(const myr_sim *sim, uint32_t row);
