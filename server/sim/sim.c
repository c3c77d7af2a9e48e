// The tick.
#include "server/sim/sim.h"

#include "server/sim/bots/bots.h"
#include "server/sim/economy/economy.h"
#include "server/sim/kernels/kernels.h"
#include "server/sim/systems/systems.h"
#include "shared/base/memory.h"

static void run_routes(myr_sim *sim) {
    myr_routes_work(sim->routes);
}

// Up to steering, every system sees the positions and the grid of the last frame. From there on the grid
// is out of date, and rows may be gaps or newcomers, until the sort.
static const struct {
    const char *name;
    void (*run)(myr_sim *sim);
} systems[] = {
    {"orders", myr_run_orders},
    {"bots", myr_bots_run},
    {"survey", myr_run_survey},
    {"scouting", myr_economy_watch},
    {"routes", run_routes},
    {"targets", myr_run_targets}, // before navigation, which acts on what it finds
    {"navigation", myr_run_navigation},
    {"shells", myr_run_shells},
    {"damage", myr_run_damage},
    {"turrets", myr_run_turrets}, // after shells, so that a shot shows at its start for one frame
    {"separation", myr_run_separation},
    {"steering", myr_run_steering},
    {"deaths", myr_run_deaths},
    {"economy", myr_economy_run},
    {"victory", myr_run_victory},
    {"sort", myr_run_sort},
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
    sim->orders = orders;
    sim->order_count = order_count;
    sim->units_touched = units_touched;
    sim->totals.unit_ticks += sim->alive;
    myr_events_clear(&sim->frame.events);
    for (uint32_t system = 0; system <= myr_system_count(); system++) {
        if (sim->config.probe) sim->config.probe(sim->config.probe_context, system);
        uint64_t before = allocations(sim);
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
               ? sim->script.tags[sim->plans.of_slot[slot].tag]
               : "";
}

myr_totals myr_sim_totals(const myr_sim *sim) {
    return sim->totals;
}

myr_work_counts myr_sim_work_counts(const myr_sim *sim) {
    myr_work_counts sum = {0};
    for (uint32_t worker = 0; worker < myr_workers_count(sim->config.workers); worker++) {
        const myr_work_counts *part = &sim->scratch[worker].effort;
        sum.searches += part->searches;
        sum.search_candidates += part->search_candidates;
        sum.shell_steps += part->shell_steps;
        sum.shell_candidates += part->shell_candidates;
    }
    return sum;
}

const char *myr_sim_simd_name(const myr_sim *sim) {
    return sim->kernels->name;
}
