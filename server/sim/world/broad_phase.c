#include "server/sim/world/broad_phase.h"

#include "server/sim/world/visibility.h"
#include "shared/base/memory.h"

#include <stdlib.h>

myr_broad_phase *myr_broad_phase_create(const myr_sim *sim) {
    myr_broad_phase *broad_phase = MYR_NEW(myr_broad_phase);
    broad_phase->bulky.rows = myr_reserve_rows(sim);
    myr_reach_map_init(&broad_phase->bulky_reach, sim->frame.map->size);
    return broad_phase;
}

void myr_broad_phase_destroy(myr_broad_phase *broad_phase) {
    myr_release(broad_phase->bulky.rows);
    myr_reach_map_free(&broad_phase->bulky_reach);
    free(broad_phase);
}

static void map_bulky_units(myr_sim *sim) {
    const myr_units *units = &sim->frame.units;
    uint32_t count = 0;
    for (uint32_t row = 0; row < units->count; row++)
        if (sim->tables.bulky[myr_flags_kind(units->flags[row])]) sim->broad_phase->bulky.rows[count++] = row;
    sim->broad_phase->bulky.count = count;
    myr_reach_map_clear(&sim->broad_phase->bulky_reach);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = sim->broad_phase->bulky.rows[i], flags = units->flags[row];
        myr_fixed reach = sim->tables.hull_reach[myr_flags_kind(flags)] + sim->tables.longest_shell_reach;
        myr_reach_map_stamp(
            &sim->broad_phase->bulky_reach, myr_box_around(myr_unit_at(units, row), 0),
            (myr_reach){(myr_team_mask)(1U << myr_flags_team(flags)), (uint16_t)(reach / MYR_PX + 1)});
    }
}

void myr_run_broad_phase(myr_sim *sim) {
    sim->present = myr_find_kinds_present(&sim->tables, sim->frame.defs, sim->alive_of_kind);
    sim->broad_phase->bulky.count = 0;
    if (sim->present.has_bulky) map_bulky_units(sim);
    if (sim->has_pursuits || sim->present.most_turrets > 1)
        myr_units_index(&sim->frame.units, sim->config.workers);
    if (sim->frame.fog && (sim->has_pursuits || sim->present.outranges_sight)) myr_sim_sight(sim);
}
