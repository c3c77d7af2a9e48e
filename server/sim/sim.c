// The tick.
#include "server/sim/sim.h"

#include "server/sim/bots/bots.h"
#include "server/sim/combat/combat.h"
#include "server/sim/economy/economy.h"
#include "server/sim/modes/modes.h"
#include "server/sim/movement/movement.h"
#include "server/sim/orders/orders.h"
#include "server/sim/orders/reactions.h"
#include "server/sim/scripts/scripts.h"
#include "server/sim/world/broad_phase.h"
#include "server/sim/world/buildings.h"
#include "shared/base/memory.h"
#include "shared/simd/dispatch.h"

static void run_routes(myr_sim *sim) {
    myr_routes_work(sim->routes);
}

static void run_deaths(myr_sim *sim) {
    sim->orders->tags_are_stale |= sim->economy->gifts.count > 0;
    myr_hand_over_gifts(sim);
    myr_run_deaths(sim);
    if (myr_mode_of(sim)->step) myr_mode_of(sim)->step(sim);
}

static void run_victory(myr_sim *sim) {
    myr_mode_of(sim)->victory(sim);
}

static void run_sort(myr_sim *sim) {
    myr_units_sort(&sim->frame.units, sim->config.workers);
    myr_shells_sort(&sim->combat->shells, sim->config.workers);
}

// Reports and metrics show these names, so they stay as they are.
// Up to steering, every system sees the positions and the grid of the last frame. From there on the grid
// is out of date, and rows may be gaps or newcomers, until the sort.
static const struct {
    const char *name;
    void (*run)(myr_sim *sim);
} systems[] = {
    {"orders", myr_run_orders},
    {"bots", myr_run_bots},
    {"survey", myr_run_broad_phase},
    {"scouting", myr_run_scouting},
    {"routes", run_routes},
    {"targets", myr_run_targets}, // before navigation, which acts on what it finds
    {"navigation", myr_run_navigation},
    {"shells", myr_run_shells},
    {"damage", myr_run_damage},
    {"reactions", myr_run_reactions},
    {"turrets", myr_run_turrets}, // after shells, so that a shot shows at its start for one frame
    {"separation", myr_run_separation},
    {"steering", myr_run_steering},
    {"deaths", run_deaths},
    {"economy", myr_run_economy},
    {"victory", run_victory},
    {"sort", run_sort},
    {"script", myr_run_script}, // sorts again if it adds or removes a unit
};

uint32_t myr_system_count(void) {
    return MYR_COUNT_OF(systems);
}

const char *myr_system_name(uint32_t system) {
    return systems[system].name;
}

static uint64_t allocations(const myr_sim *sim) {
    return myr_thread_allocations() + myr_workers_allocations(sim->config.workers);
}

void myr_sim_tick(myr_sim *sim, const myr_order *orders, uint32_t order_count, uint32_t *units_touched) {
    sim->orders->given = orders;
    sim->orders->given_count = order_count;
    sim->orders->units_touched = units_touched;
    sim->totals.unit_ticks += sim->alive;
    myr_events_clear(&sim->frame.events);
    for (uint32_t system = 0; system <= myr_system_count(); system++) {
        uint64_t before = allocations(sim);
        if (sim->config.probe) sim->config.probe(sim->config.probe_context, system);
        if (system < myr_system_count()) systems[system].run(sim);
        sim->allocations_in_ticks += allocations(sim) - before;
    }
    sim->frame.tick++;
}

const myr_frame *myr_sim_frame(const myr_sim *sim) {
    return &sim->frame;
}

const char *myr_sim_tag(const myr_sim *sim, myr_id unit) {
    uint32_t slot = myr_id_slot(unit);
    return slot < sim->ids.used && sim->ids.latest[slot] == unit
               ? sim->match.tags[sim->queues.of_slot[slot].tag]
               : "";
}

myr_workers *myr_sim_workers(const myr_sim *sim) {
    return sim->config.workers;
}

myr_totals myr_sim_totals(const myr_sim *sim) {
    return sim->totals;
}

myr_work_counts myr_sim_work_counts(const myr_sim *sim) {
    return myr_combat_work(sim->combat);
}

const char *myr_sim_simd_name(const myr_sim *sim) {
    return MYR_BACK_END_NAME(sim->config.disable_simd);
}
