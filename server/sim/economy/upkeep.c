// Repairing and demolishing. Both put half of a kind's cost on its full health.
#include "server/sim/economy/jobs.h"

#include "server/sim/combat/combat.h"
#include "server/sim/world/drive.h"

enum { COST_DIVISOR = 2 };

static int32_t full_health(const myr_kind *kind) {
    return (int32_t)(kind->health * MYR_HEALTH_POINT);
}

static int64_t worth_of_full_health(const myr_kind *kind) {
    return (int64_t)kind->cost * MYR_RESOURCE / COST_DIVISOR;
}

bool myr_can_repair(const myr_sim *sim, uint32_t repairer, uint32_t target) {
    const myr_units *units = &sim->frame.units;
    return (units->flags[target] & (MYR_FLAGS_TEAM | MYR_UNFINISHED)) ==
               (units->flags[repairer] & MYR_FLAGS_TEAM) &&
           units->health[target] < full_health(myr_kind_of(sim, target)) && target != repairer;
}

static void repair(myr_sim *sim, uint32_t repairer, uint32_t target) {
    const myr_kind *kind = myr_kind_of(sim, target);
    int32_t *health = &sim->frame.units.health[target];
    int64_t per_second = (int64_t)(myr_kind_of(sim, repairer)->repair * MYR_HEALTH_POINT),
            phase = sim->frame.tick % MYR_TICK_HZ;
    int64_t gain = per_second * (phase + 1) / MYR_TICK_HZ - per_second * phase / MYR_TICK_HZ;
    int64_t full = full_health(kind), worth = worth_of_full_health(kind);
    uint32_t owner = myr_owner_of(sim, repairer);
    gain = MYR_MIN(gain, full - *health);
    if (myr_spendable(sim, owner) < worth) gain = MYR_MIN(gain, myr_spendable(sim, owner) * full / worth);
    // As a difference of totals, the price does not depend on the steps in which health comes back.
    sim->frame.players[owner].resources -= worth * (*health + gain) / full - worth * *health / full;
    *health += (int32_t)gain;
}

void myr_do_repairs(myr_sim *sim) {
    const myr_units *units = &sim->frame.units;
    uint32_t *rows = sim->economy->repairers.rows, count = 0;
    // Since navigation listed them, some have died, and some have gone on to another order.
    for (uint32_t i = 0; i < sim->economy->repairers.count; i++)
        if (units->id[rows[i]] && units->drive[rows[i]] & MYR_OFF_ROUTE) rows[count++] = rows[i];
    if (count) myr_sort_rows_by_id(sim, rows, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t target = myr_sim_row(sim, myr_nav_of(sim, rows[i])->order.subject);
        if (target != MYR_NO_ROW && myr_can_repair(sim, rows[i], target)) repair(sim, rows[i], target);
    }
}

void myr_demolish(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    myr_player *owner = &sim->frame.players[order->player];
    bool spares_some = false;
    for (const uint32_t *row = rows; row < rows + count; row++) {
        const myr_kind *kind = myr_kind_of(sim, *row);
        int32_t *health = &sim->frame.units.health[*row];
        bool is_vital = kind->components & MYR_VITAL && !(sim->frame.units.flags[*row] & MYR_UNFINISHED);
        spares_some |= is_vital;
        if (is_vital || !*health) continue;
        owner->resources = MYR_MIN(
            owner->resources + worth_of_full_health(kind) * *health / full_health(kind), MYR_MOST_RESOURCES);
        *health = 0;
        myr_row_list_add(&sim->combat->dying, *row);
    }
    if (spares_some) myr_report_refusal(sim, order, MYR_TOO_VITAL);
}
