#include "server/sim/state/allocate.h"

#include "server/sim/bots/bots.h"
#include "server/sim/combat/combat.h"
#include "server/sim/economy/economy.h"
#include "server/sim/movement/movement.h"
#include "server/sim/orders/orders.h"
#include "server/sim/scripts/scripts.h"
#include "server/sim/world/broad_phase.h"
#include "server/sim/world/random_streams.h"
#include "server/sim/world/visibility.h"
#include "shared/base/memory.h"

#include <stdlib.h>

myr_sim *myr_sim_allocate(const myr_map *map, const myr_defs *defs, myr_match_rules match,
                          const myr_sim_config *config) {
    myr_sim *sim = MYR_NEW(myr_sim);
    sim->match = match;
    sim->config = *config;
    sim->phase_factor = myr_random(match.seed, 0, 0, MYR_FOR_PHASES) | 1;
    sim->phase_offset = myr_random(match.seed, 0, 1, MYR_FOR_PHASES);
    myr_kind_tables_init(&sim->tables, defs, map);
    myr_ids_init(&sim->ids, match.most_alive);
    myr_order_queues_init(&sim->queues, sim->ids.slot_count);
    // Within a tick the rows of the dead are still there when their replacements are added.
    uint32_t rows = 2 * match.most_alive + 1;
    myr_frame_init(&sim->frame, map, defs,
                   (myr_units_config){.capacity = rows,
                                      .slot_count = sim->ids.slot_count,
                                      .simulated = true,
                                      .disable_simd = config->disable_simd});
    sim->frame.units.defer_index = true;
    sim->sort_keys = MYR_RESERVE(uint64_t, rows);
    sim->sort_spare = MYR_RESERVE(uint64_t, rows);

    sim->broad_phase = myr_broad_phase_create(sim);
    sim->visibility = myr_visibility_create(sim);
    sim->orders = myr_order_system_create(sim);
    sim->movement = myr_movement_create(sim);
    sim->combat = myr_combat_create(sim);
    sim->economy = myr_economy_create(sim);
    return sim;
}

void myr_match_rules_free(myr_match_rules *match) {
    for (uint32_t tag = 0; tag < match->tag_count; tag++) free(match->tags[tag]);
    free((void *)match->tags);
    free(match->orders);
}

void myr_sim_destroy(myr_sim *sim) {
    if (!sim) return;
    myr_script_destroy(sim->script);
    myr_bots_destroy(sim->bots);
    myr_economy_destroy(sim->economy);
    myr_combat_destroy(sim->combat);
    myr_movement_destroy(sim->movement);
    myr_order_system_destroy(sim->orders);
    myr_routes_destroy(sim->routes);
    myr_visibility_destroy(sim->visibility);
    myr_broad_phase_destroy(sim->broad_phase);

    myr_release(sim->sort_spare);
    myr_release(sim->sort_keys);
    myr_frame_free(&sim->frame);
    myr_order_queues_free(&sim->queues);
    myr_ids_free(&sim->ids);
    myr_match_rules_free(&sim->match);
    free(sim);
}

void myr_sim_allocate_for_players(myr_sim *sim) {
    myr_routes_config config = {.classes = sim->tables.classes,
                                .class_count = sim->tables.class_count,
                                .worker_count = myr_workers_count(sim->config.workers),
                                .absent_classes = sim->absent_classes,
                                // A saved match may hold routes of any class.
                                .dormant_classes = sim->ids.used ? 0 : ~1U};
    for (uint32_t player = 0; player < sim->frame.player_count; player++) {
        myr_team_mask team = (myr_team_mask)(1U << sim->frame.players[player].team);
        config.teams |= team;
        if (sim->frame.players[player].role == MYR_NEUTRAL_SEAT) sim->neutral_team = team;
    }
    sim->routes = myr_routes_create(sim->frame.map, &config);
    sim->bots = myr_bots_create(sim);
}
