// The simulation from the inside: the state that all its subjects share. Each subject keeps the rest behind a
// pointer, which only the files that include that subject's header can follow.
#pragma once

#include "server/sim/pathfinding/routes.h"
#include "server/sim/sim.h"
#include "server/sim/world/ids.h"
#include "server/sim/world/kind_tables.h"
#include "server/sim/world/order_queues.h"

typedef struct myr_broad_phase myr_broad_phase;
typedef struct myr_visibility myr_visibility;
typedef struct myr_order_system myr_order_system;
typedef struct myr_movement myr_movement;
typedef struct myr_combat myr_combat;
typedef struct myr_economy myr_economy;
typedef struct myr_bots myr_bots;
typedef struct myr_script myr_script;

// What the scenario fixed for the whole match.
typedef struct {
    uint64_t seed;
    myr_mode mode;
    uint32_t most_alive; // the pools are sized for this many units
    uint32_t income_percent;
    bool has_rivals; // a match of one team has no winner
    uint32_t order_count, tag_count;
    myr_scenario_order *orders;
    char **tags;
} myr_match_rules;

struct myr_sim {
    // State. During a tick `frame.tick` is still that of the last frame; events carry one more.
    myr_frame frame;
    myr_match_rules match;
    myr_ids ids;
    myr_order_queues queues;
    myr_totals totals;
    bool has_pursuits; // an order has named a unit, or may at any time, so ticks need the id index and sight
    uint32_t absent_classes;  // a bit for each movement class that no unit of this match can ever have
    bool skips_usual_victory; // a script has said that losing one's units is no defeat

    // Derived from the state.
    myr_kind_tables tables;
    uint32_t phase_factor, phase_offset; // from the seed, for myr_phase_of
    uint32_t alive, alive_of_kind[MYR_MAX_KINDS];
    uint32_t finished_of_kind[MYR_MAX_PLAYERS][MYR_MAX_KINDS];
    myr_kinds_present present;
    myr_team_mask neutral_team; // the bit of the team that all neutral seats share, if there are any
    bool has_attack_moves;      // false only if no unit has one, or a patrol
    bool has_manoeuvres;        // false only if no unit has that stance
    myr_broad_phase *broad_phase;
    myr_visibility *visibility;

    // The subjects.
    myr_routes *routes;
    myr_order_system *orders;
    myr_movement *movement;
    myr_combat *combat;
    myr_economy *economy;
    myr_bots *bots;
    myr_script *script; // NULL unless the mode is MYR_SCRIPTED

    myr_sim_config config;
    uint64_t *sort_keys, *sort_spare; // scratch for any sort on the simulation's own thread
    uint64_t allocations_in_ticks;
};

static inline const myr_kind *myr_kind_of(const myr_sim *sim, uint32_t row) {
    return &sim->frame.defs->kinds[myr_flags_kind(sim->frame.units.flags[row])];
}

enum { MYR_PHASE_SHIFT = 16 };

// Spreads over a period the ticks in which units look about them. The id alone would let the same army see
// and halt a little sooner in every match on a scenario.
static inline uint32_t myr_phase_of(const myr_sim *sim, myr_id id) {
    return (id * sim->phase_factor + sim->phase_offset) >> MYR_PHASE_SHIFT;
}

static inline uint32_t myr_owner_of(const myr_sim *sim, uint32_t row) {
    return myr_flags_player(sim->frame.units.flags[row]);
}

static inline bool myr_is_neutral(const myr_sim *sim, uint32_t flags) {
    return sim->neutral_team >> myr_flags_team(flags) & 1;
}

static inline myr_nav_state *myr_nav_of(const myr_sim *sim, uint32_t row) {
    return &sim->queues.of_slot[myr_id_slot(sim->frame.units.id[row])];
}

static inline void myr_report_refusal(const myr_sim *sim, const myr_order *order, myr_order_refusal why) {
    if (sim->config.on_order_refused)
        sim->config.on_order_refused(sim->config.observer_context, &sim->frame, order, why);
}

static inline myr_layer_id myr_layer_of(const myr_sim *sim, uint32_t row, bool attacking) {
    uint32_t flags = sim->frame.units.flags[row];
    attacking = attacking && !(flags & MYR_HOLDING_FIRE) && myr_kind_of(sim, row)->turret_count;
    return myr_layer_for(sim->tables.movement_class[myr_flags_kind(flags)], myr_flags_team(flags), attacking);
}

// The ground as a unit's team knows it. What a unit decides must depend on this, and not on myr_true_grid.
static inline const myr_cost_grid *myr_known_grid(const myr_sim *sim, uint32_t row) {
    return &myr_routes_layer(sim->routes, myr_layer_of(sim, row, false))->grid;
}

static inline const myr_cost_grid *myr_true_grid(const myr_sim *sim) {
    return &myr_routes_ground(sim->routes)->grid;
}

// The walls, water and buildings that hold a kind back, as they really are.
static inline const myr_portal_graph *myr_ground_of_kind(const myr_sim *sim, uint32_t kind) {
    return myr_routes_ground_of(sim->routes, (uint32_t)sim->tables.wall_class[kind]);
}

// Whether both fly, or neither does.
static inline bool myr_same_height(uint32_t flags, uint32_t other_flags) {
    return !((flags ^ other_flags) & MYR_AIRBORNE);
}
