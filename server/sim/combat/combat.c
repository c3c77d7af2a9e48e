#include "server/sim/combat/combat.h"

#include "shared/base/memory.h"

#include <stdlib.h>

enum { MOST_SHELLS = 1 << 27 };

myr_combat *myr_combat_create(myr_sim *sim) {
    myr_combat *combat = MYR_NEW(myr_combat);
    // The shells of the dead fly on, so there is room for several times those of the living.
    uint64_t wanted = 4 * (uint64_t)sim->match.most_alive * sim->tables.most_shells_per_unit + 1024;
    uint32_t shells = (uint32_t)MYR_MIN(wanted, (uint64_t)MOST_SHELLS);
    myr_shells_init(&combat->shells, sim->frame.map->size, shells, sim->config.disable_simd);
    myr_release(sim->frame.events.impacts);
    sim->frame.events.impacts = MYR_RESERVE(myr_impact, MYR_MAX(shells, sim->frame.events.capacity));
    combat->hits = MYR_RESERVE(myr_hit, shells);
    combat->dying.rows = myr_reserve_rows(sim);
    combat->strikers_of_row = MYR_RESERVE(myr_team_mask, sim->frame.units.capacity);
    combat->worker_count = myr_workers_count(sim->config.workers);
    combat->scratch = MYR_RESERVE(myr_combat_scratch, combat->worker_count);
    for (uint32_t worker = 0; worker < combat->worker_count; worker++) {
        combat->scratch[worker].words = myr_reserve_rows(sim);
        combat->scratch[worker].cleared =
            MYR_RESERVE(myr_cleared_rows, (size_t)sim->frame.units.grid.strip_count * MYR_MAX_PLAYERS);
    }
    return combat;
}

void myr_combat_destroy(myr_combat *combat) {
    for (uint32_t worker = 0; worker < combat->worker_count; worker++) {
        myr_release(combat->scratch[worker].words);
        myr_release(combat->scratch[worker].cleared);
    }
    myr_release(combat->scratch);
    myr_release(combat->dying.rows);
    myr_release(combat->strikers_of_row);
    myr_release(combat->hits);
    myr_shells_free(&combat->shells);
    free(combat);
}

myr_work_counts myr_combat_work(const myr_combat *combat) {
    myr_work_counts sum = {0};
    for (uint32_t worker = 0; worker < combat->worker_count; worker++) {
        const myr_work_counts *part = &combat->scratch[worker].work;
        sum.searches += part->searches;
        sum.search_candidates += part->search_candidates;
        sum.shell_steps += part->shell_steps;
        sum.shell_candidates += part->shell_candidates;
    }
    return sum;
}
