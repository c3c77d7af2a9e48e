// Turrets after a unit's first are kept by slot. They run through the same kernels, on columns that are
// gathered for the units that have them.
#include "server/sim/combat/kernels/kernels.h"

#include "server/sim/world/kernels/lanes.h"
#include "shared/world/prefetch.h"

static uint32_t list_owners(const myr_sim *sim, myr_span rows, uint32_t mount, uint32_t *owners) {
    const uint32_t *unit_flags = sim->frame.units.flags;
    uint32_t count = 0;
    for (uint32_t row = rows.begin; row < rows.end; row += MYR_LANES) {
        myr_keys kinds = myr_kinds_of(myr_load(unit_flags + row));
        myr_i32w has_mount = myr_look_upf(sim->tables.turrets[mount].range, &kinds) > 0.0F;
        count = myr_append(owners, count, myr_lanes() + (int32_t)row,
                           myr_bits(has_mount & myr_lanes_before(row, rows.end)));
    }
    myr_store(owners + count, myr_splat((int32_t)rows.begin));
    return count;
}

void MYR_WIDE(myr_run_further_mount)(myr_sim *sim, myr_span rows, uint32_t mount, myr_turret_kernel *kernel,
                                     myr_combat_scratch *scratch) {
    const myr_units *units = &sim->frame.units;
    uint32_t(*columns)[MYR_JOB_ROOM] = scratch->turret_columns;
    myr_turret_table table = {mount,
                              (myr_fixed *)columns[0],
                              (myr_fixed *)columns[1],
                              columns[2],
                              columns[3],
                              columns[4],
                              columns[5],
                              columns[6]};
    const uint32_t *owners = scratch->owner_rows, count = list_owners(sim, rows, mount, scratch->owner_rows);
    if (!count) return;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = owners[i];
        myr_prefetch_soon(myr_more_turrets_of(units, units->id[row]) + mount - 1);
        table.x[i] = units->x[row];
        table.y[i] = units->y[row];
        table.id[i] = units->id[row];
        table.flags[i] = units->flags[row];
        table.motion[i] = units->motion[row];
    }
    for (uint32_t i = 0; i < count; i++) {
        myr_turret turret = myr_more_turrets_of(units, table.id[i])[mount - 1];
        table.gun[i] = turret.gun;
        table.target_row[i] = turret.target;
    }
    for (uint32_t i = 0; i < count; i++) table.target_row[i] = myr_units_row(units, table.target_row[i]);
    kernel(sim, &table, (myr_span){0, count}, scratch);
    for (uint32_t i = 0; i < count; i++) {
        myr_id target = table.target_row[i] == MYR_NO_ROW ? 0 : units->id[table.target_row[i]];
        myr_more_turrets_of(units, table.id[i])[mount - 1] = (myr_turret){table.gun[i], target};
    }
}
