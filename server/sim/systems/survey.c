// Works out what the tick's searches need beside the grid, each only if some unit has a use for it.
#include "server/sim/systems/systems.h"

#include <string.h>

uint32_t myr_sim_row(myr_sim *sim, myr_id id) {
    myr_units_index(&sim->frame.units, sim->config.workers);
    return myr_units_row(&sim->frame.units, id);
}

const myr_sight *myr_sim_sight(myr_sim *sim) {
    if (!sim->sight_is_fresh) {
        myr_sight_update(sim->sight, &sim->frame);
        memset((void *)sim->seen_by, 0, sim->frame.units.count * sizeof *sim->seen_by);
        sim->sight_is_fresh = true;
    }
    return sim->sight;
}

static void map_bulky_units(myr_sim *sim) {
    const myr_units *units = &sim->frame.units;
    uint32_t count = 0;
    for (uint32_t row = 0; row < units->count; row++)
        if (sim->rules.bulky[myr_flags_kind(units->flags[row])]) sim->bulky.rows[count++] = row;
    sim->bulky.count = count;
    myr_reach_map_clear(&sim->bulky_reach);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = sim->bulky.rows[i], flags = units->flags[row];
        myr_fixed reach = sim->rules.hull_reach[myr_flags_kind(flags)] + sim->rules.longest_blow;
        myr_reach_map_stamp(
            &sim->bulky_reach, myr_box_around(myr_unit_at(units, row), 0),
            (myr_reach){(myr_team_mask)(1U << myr_flags_team(flags)), (uint16_t)(reach / MYR_PX + 1)});
    }
}

void myr_run_survey(myr_sim *sim) {
    sim->census = myr_take_census(&sim->rules, sim->frame.defs, sim->alive_of_kind);
    sim->bulky.count = 0;
    if (sim->census.has_bulky) map_bulky_units(sim);
    if (sim->has_pursuits || sim->census.most_turrets > 1)
        myr_units_index(&sim->frame.units, sim->config.workers);
    if (sim->frame.fog && (sim->has_pursuits || sim->census.outranges_sight)) myr_sim_sight(sim);
}
