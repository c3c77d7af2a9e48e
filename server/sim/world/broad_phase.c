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
    uint32_t *rows = sim->broad_phase->bulky.rows, count = 0;
    for (uint32_t row = 0, end = units->count; row < end; row++) {
        rows[count] = row;
        count += sim->tables.bulky[myr_flags_kind(units->flags[row])] != 0;
    }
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

static bool needs_index(const myr_sim *sim) {
    return sim->has_pursuits || sim->present.most_turrets > 1;
}

// Neither can be shared out well, so they run side by side.
static void survey_job(void *context, uint32_t job, uint32_t worker) {
    (void)worker;
    myr_sim *sim = context;
    if (job == 0 && sim->present.has_bulky) map_bulky_units(sim);
    if (job == 1 && needs_index(sim)) myr_units_index(&sim->frame.units, NULL);
}

void myr_run_broad_phase(myr_sim *sim) {
    sim->present = myr_find_kinds_present(&sim->tables, sim->frame.defs, sim->alive_of_kind);
    sim->broad_phase->bulky.count = 0;
    uint32_t count = sim->frame.units.count;
    if (needs_index(sim) && count > MYR_SHARED_INDEX_ROWS)
        myr_units_index(&sim->frame.units, sim->config.workers);
    bool has_both = sim->present.has_bulky && needs_index(sim) && count > MYR_JOB_ROWS;
    myr_workers_run(has_both ? sim->config.workers : NULL, 2, survey_job, sim);
    if (sim->frame.fog && (sim->has_pursuits || sim->present.outranges_sight)) myr_sim_sight(sim);
}
