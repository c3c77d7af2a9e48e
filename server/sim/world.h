// The simulation from the inside: what its systems share.
#pragma once

#include "server/sim/ids.h"
#include "server/sim/pathfinding/routes.h"
#include "server/sim/plan.h"
#include "server/sim/rules.h"
#include "server/sim/shells.h"
#include "server/sim/sim.h"
#include "shared/world/reach.h"
#include "shared/world/sight.h"

typedef struct myr_economy myr_economy;
typedef struct myr_bots myr_bots;
typedef struct myr_kernels myr_kernels;
typedef struct myr_scratch myr_scratch;

// Rows that workers collect in any order.
typedef struct {
    uint32_t *rows;
    atomic_uint count;
} myr_row_list;

static inline void myr_row_list_add(myr_row_list *list, uint32_t row) {
    list->rows[atomic_fetch_add_explicit(&list->count, 1, memory_order_relaxed)] = row;
}

// What the scenario fixed for the whole match.
typedef struct {
    uint64_t seed;
    myr_workload workload;
    uint32_t most_alive; // the pools are sized for this many units
    uint32_t income_percent;
    bool has_rivals; // a match of one team has no winner
    uint32_t order_count, tag_count;
    myr_scenario_order *orders;
    char **tags;
} myr_script;

struct myr_sim {
    // State. During a tick `frame.tick` is still that of the last frame; events carry one more.
    myr_frame frame;
    myr_script script;
    myr_ids ids;
    myr_plans plans;
    myr_shells shells;
    myr_totals totals;
    bool has_pursuits; // an attack or guard order has been given, so ticks need the id index and sight
    myr_routes *routes;
    myr_economy *economy;
    myr_bots *bots;

    // Derived from the state.
    myr_rules rules;
    uint32_t alive, alive_of_kind[MYR_MAX_KINDS];
    myr_census census;
    myr_sight *sight;
    bool sight_is_fresh;
    myr_reach_map bulky_reach;
    myr_id *tagged;         // the scenario's units, tag by tag
    uint32_t *first_tagged; // for each tag, then the end

    // Good for one tick.
    uint32_t next_navigation; // the tick at which a unit that is given a leg now is first looked at
    const myr_order *orders;
    uint32_t order_count, *units_touched;
    myr_row_list chosen;   // by the order being applied
    myr_row_list bulky;    // too large for the common searches
    myr_row_list settled;  // have just run out of orders
    myr_row_list held_up;  // by resting friends, in a narrow place
    myr_row_list building; // builders that stand at the site of their MYR_BUILD leg
    myr_row_list dying;
    uint32_t *pushes, *contacts; // by row, from separation to steering
    _Atomic uint32_t
        *seen_by;    // by row: the teams whose sight has been tested, and above them those that see it
    myr_blow *blows; // one for each impact
    atomic_uint shot_count, impact_count;
    myr_point *places; // of a group being formed up
    uint64_t *sort_keys, *sort_spare;

    myr_sim_config config;
    const myr_kernels *kernels;
    myr_scratch *scratch; // one for each worker
    uint64_t allocations_in_ticks;
};

static inline const myr_kind *myr_kind_of(const myr_sim *sim, uint32_t row) {
    return &sim->frame.defs->kinds[myr_flags_kind(sim->frame.units.flags[row])];
}

static inline myr_plan *myr_plan_of(const myr_sim *sim, uint32_t row) {
    return &sim->plans.of_slot[myr_id_slot(sim->frame.units.id[row])];
}

// The rest is for the simulation's own thread, not for workers.

// The row of a living unit, or MYR_NO_ROW.
uint32_t myr_sim_row(myr_sim *sim, myr_id id);
// Sight as of the last frame. Only for systems that run before steering; the result may go to workers.
const myr_sight *myr_sim_sight(myr_sim *sim);
// Puts rows in the order of their ids, so that what follows does not depend on the order of rows.
void myr_sort_rows_by_id(myr_sim *sim, uint32_t *rows, uint32_t count);

// Adds a unit at full health, and returns its row; MYR_NO_ROW if the pools are full. Only for systems that
// run after steering, since the grid learns of it when the tick ends. An `unfinished` one is a building site.
uint32_t myr_spawn(myr_sim *sim, const myr_placement *placement, bool unfinished);
// Applies a player's order. Box choices need the grid, so they are for systems that run before steering.
// Returns how many units it touched.
uint32_t myr_apply_order(myr_sim *sim, const myr_order *order);
// Gives rows, whoever owns them, a move, attack-move, patrol, attack, guard, build or stop.
void myr_command_rows(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count);
// Ends the unit's present leg, as when its building is done or cannot be placed.
void myr_finish_leg(myr_sim *sim, uint32_t row);
