#pragma once

#include "server/sim/world/rows.h"
#include "shared/simd/dispatch.h"

// Lists the rows that navigation must look at in this tick, and counts them.
typedef uint32_t myr_list_due_kernel(const myr_sim *sim, myr_span rows, uint32_t *due);
MYR_DECLARE_COPIES(myr_list_due_kernel, myr_list_due);
