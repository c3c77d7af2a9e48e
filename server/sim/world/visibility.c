#include "server/sim/world/visibility.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(2 * MYR_MAX_PLAYERS <= 32, "a word of `seen_by` has two bits for each team");

struct myr_visibility {
    myr_sight *sight;
    bool is_fresh;
    _Atomic uint32_t
        *seen_by; // by row: the teams whose sight has been tested, and above them those that see it
};

myr_visibility *myr_visibility_create(const myr_sim *sim) {
    myr_visibility *visibility = MYR_NEW(myr_visibility);
    visibility->sight = myr_sight_create(sim->frame.map->size);
    visibility->seen_by = MYR_RESERVE(_Atomic uint32_t, sim->frame.units.capacity);
    return visibility;
}

void myr_visibility_destroy(myr_visibility *visibility) {
    myr_sight_destroy(visibility->sight);
    myr_release((void *)visibility->seen_by);
    free(visibility);
}

void myr_visibility_invalidate(myr_visibility *visibility) {
    visibility->is_fresh = false;
}

const myr_sight *myr_sim_sight(myr_sim *sim) {
    myr_visibility *visibility = sim->visibility;
    if (!visibility->is_fresh) {
        myr_sight_update(visibility->sight, &sim->frame, sim->config.workers);
        memset((void *)visibility->seen_by, 0, sim->frame.units.count * sizeof *visibility->seen_by);
        visibility->is_fresh = true;
    }
    return visibility->sight;
}

bool myr_team_sees_point(myr_sim *sim, uint32_t team, myr_point point) {
    return !sim->frame.fog || myr_sight_teams_at(myr_sim_sight(sim), point, (myr_team_mask)(1U << team));
}

bool myr_team_sees(myr_sim *sim, uint32_t team, uint32_t row) {
    if (!sim->frame.fog) return true;
    MYR_ASSERT(sim->visibility->is_fresh);
    // Many guns ask about one unit, so the answers are kept for the tick.
    _Atomic uint32_t *seen_by = &sim->visibility->seen_by[row];
    uint32_t known = atomic_load_explicit(seen_by, memory_order_relaxed);
    if (!(known >> team & 1)) {
        uint32_t seen = myr_team_sees_point(sim, team, myr_unit_at(&sim->frame.units, row));
        known = (1U | seen << MYR_MAX_PLAYERS) << team;
        atomic_fetch_or_explicit(seen_by, known, memory_order_relaxed);
    }
    return known >> MYR_MAX_PLAYERS >> team & 1;
}

const _Atomic uint32_t *myr_sight_answers(const myr_sim *sim) {
    return sim->visibility->seen_by;
}
