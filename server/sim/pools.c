#include "server/sim/pools.h"

#include "server/sim/bots/bots.h"
#include "server/sim/economy/economy.h"
#include "server/sim/kernels/kernels.h"
#include "shared/base/memory.h"
#include "shared/simd/choice.h"

#include <stdlib.h>

enum { MOST_SHELLS = 1 << 27 };

static myr_row_list *row_list(myr_sim *sim, uint32_t index) {
    myr_row_list *lists[] = {&sim->chosen,   &sim->bulky, &sim->settled, &sim->held_up,
                             &sim->building, &sim->dying, NULL};
    return lists[index];
}

static void reserve_for_ticks(myr_sim *sim) {
    uint32_t rows = sim->frame.units.capacity, workers = myr_workers_count(sim->config.workers);
    for (uint32_t list = 0; row_list(sim, list); list++)
        row_list(sim, list)->rows = MYR_RESERVE(uint32_t, rows);
    sim->pushes = MYR_RESERVE(uint32_t, rows);
    sim->contacts = MYR_RESERVE(uint32_t, rows);
    sim->seen_by = MYR_RESERVE(_Atomic uint32_t, rows);
    sim->blows = MYR_RESERVE(myr_blow, sim->shells.capacity);
    sim->places = MYR_RESERVE(myr_point, rows);
    sim->sort_keys = MYR_RESERVE(uint64_t, rows);
    sim->sort_spare = MYR_RESERVE(uint64_t, rows);
    sim->scratch = MYR_RESERVE(myr_scratch, workers);
    for (uint32_t worker = 0; worker < workers; worker++)
        sim->scratch[worker].words = MYR_RESERVE(uint32_t, rows);
}

static void release_for_ticks(myr_sim *sim) {
    for (uint32_t worker = 0; worker < myr_workers_count(sim->config.workers); worker++)
        myr_release(sim->scratch[worker].words);
    for (uint32_t list = 0; row_list(sim, list); list++) myr_release(row_list(sim, list)->rows);
    void *pools[] = {sim->pushes, sim->contacts,  (void *)sim->seen_by, sim->blows,
                     sim->places, sim->sort_keys, sim->sort_spare,      sim->scratch};
    for (size_t i = 0; i < MYR_COUNT_OF(pools); i++) myr_release(pools[i]);
}

myr_sim *myr_sim_allocate(const myr_map *map, const myr_defs *defs, myr_script script,
                          const myr_sim_config *config) {
    myr_sim *sim = MYR_NEW(myr_sim);
    sim->script = script;
    sim->config = *config;
    sim->kernels = MYR_CHOOSE_COPY(myr_kernels, config->disable_simd);
    myr_rules_derive(&sim->rules, defs);
    myr_ids_init(&sim->ids, script.most_alive);
    myr_plans_init(&sim->plans, sim->ids.slot_count);
    // Within a tick the rows of the dead are still there when their replacements are added.
    myr_frame_init(&sim->frame, map, defs,
                   (myr_units_config){.capacity = 2 * script.most_alive + 1,
                                      .slot_count = sim->ids.slot_count,
                                      .simulated = true,
                                      .disable_simd = config->disable_simd});
    sim->frame.units.defer_index = true;
    // The shells of the dead fly on, so there is room for several times those of the living.
    uint64_t shells = 4 * (uint64_t)script.most_alive * sim->rules.most_shells_per_unit + 1024;
    myr_shells_init(&sim->shells, map->size, (uint32_t)MYR_MIN(shells, (uint64_t)MOST_SHELLS),
                    config->disable_simd);
    myr_release(sim->frame.events.impacts);
    sim->frame.events.impacts =
        MYR_RESERVE(myr_impact, MYR_MAX(sim->shells.capacity, sim->frame.events.capacity));
    sim->routes = myr_routes_create(map);
    sim->sight = myr_sight_create(map->size);
    myr_reach_map_init(&sim->bulky_reach, map->size);
    reserve_for_ticks(sim);
    return sim;
}

void myr_index_tags(myr_sim *sim) {
    uint32_t *first = sim->first_tagged = MYR_NEW_ARRAY(uint32_t, sim->script.tag_count + 2);
    for (uint32_t slot = 0; slot < sim->ids.used; slot++)
        if (sim->plans.of_slot[slot].tag) first[sim->plans.of_slot[slot].tag + 2]++;
    for (uint32_t tag = 0; tag <= sim->script.tag_count; tag++) first[tag + 1] += first[tag];
    sim->tagged = MYR_NEW_ARRAY(myr_id, first[sim->script.tag_count + 1]);
    for (uint32_t slot = 0; slot < sim->ids.used; slot++)
        if (sim->plans.of_slot[slot].tag)
            sim->tagged[first[sim->plans.of_slot[slot].tag + 1]++] = sim->ids.latest[slot];
}

void myr_script_free(myr_script *script) {
    for (uint32_t tag = 0; tag < script->tag_count; tag++) free(script->tags[tag]);
    free((void *)script->tags);
    free(script->orders);
}

void myr_sim_destroy(myr_sim *sim) {
    if (!sim) return;
    if (sim->bots) myr_bots_destroy(sim->bots);
    if (sim->economy) myr_economy_destroy(sim->economy);
    release_for_ticks(sim);
    myr_reach_map_free(&sim->bulky_reach);
    myr_sight_destroy(sim->sight);
    myr_routes_destroy(sim->routes);
    myr_shells_free(&sim->shells);
    myr_frame_free(&sim->frame);
    myr_plans_free(&sim->plans);
    myr_ids_free(&sim->ids);
    myr_script_free(&sim->script);
    free(sim->tagged);
    free(sim->first_tagged);
    free(sim);
}
