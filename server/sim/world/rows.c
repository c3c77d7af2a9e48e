#include "server/sim/world/rows.h"

#include "shared/base/memory.h"
#include "shared/base/sort.h"
#include "shared/world/prefetch.h"

uint32_t *myr_reserve_rows(const myr_sim *sim) {
    return MYR_RESERVE(uint32_t, sim->frame.units.capacity);
}

uint32_t myr_sim_row(myr_sim *sim, myr_id id) {
    myr_units_index(&sim->frame.units, sim->config.workers);
    return myr_units_row(&sim->frame.units, id);
}

void myr_sort_rows_by_id(myr_sim *sim, uint32_t *rows, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        sim->sort_keys[i] = (uint64_t)sim->frame.units.id[rows[i]] << 32 | rows[i];
    myr_sort_keys_by_high_half(sim->sort_keys, sim->sort_spare, count);
    for (uint32_t i = 0; i < count; i++) rows[i] = (uint32_t)sim->sort_keys[i];
}

void myr_fetch_rows(const myr_sim *sim, const void *const *columns, size_t column_count, const uint32_t *rows,
                    uint32_t count) {
    for (uint32_t i = 0; i < count; i++) myr_prefetch_far(sim->frame.units.id, rows[i]);
    for (size_t column = 0; column < column_count; column++)
        for (uint32_t i = 0; i < count; i++) myr_prefetch_far(columns[column], rows[i]);
    // A state is found by the id, which has come by now. It may lie in two lines.
    for (uint32_t i = 0; i < count; i++) {
        myr_prefetch_far(myr_nav_of(sim, rows[i]), 0);
        myr_prefetch_far(myr_nav_of(sim, rows[i]), sizeof(myr_nav_state) / sizeof(uint32_t) - 1);
    }
}
