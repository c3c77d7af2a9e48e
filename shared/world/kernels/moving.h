// `sources` gives the old row of each of the new `rows`.
#pragma once

#include "shared/simd/wide.h"
#include "shared/world/kernels/sorting.h"

// Leaves the rows after the last whole batch, and returns the first of them.
uint32_t MYR_WIDE(myr_move_batches)(const myr_sorter *sorter, const uint32_t *sources, myr_span rows);
void MYR_WIDE(myr_move_rows)(const myr_sorter *sorter, const uint32_t *sources, myr_span rows);
