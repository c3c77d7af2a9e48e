// The modes that keep a benchmark going: units roam, and the dead are replaced.
#include "server/sim/modes/modes.h"

#include "server/sim/world/population.h"
#include "server/sim/world/random_streams.h"
#include "server/sim/world/unit_orders.h"
#include "shared/world/prefetch.h"

enum { HOMES_A_SIDE = 4, FETCH_AHEAD = 8 };
_Static_assert(MYR_MAX_PLAYERS <= HOMES_A_SIDE * HOMES_A_SIDE, "every player needs a home");

void myr_start_roaming(myr_sim *sim) {
    for (uint32_t row = 0; row < sim->frame.units.count; row++)
        if (myr_kind_of(sim, row)->components & MYR_MOBILE && !(sim->frame.units.flags[row] & MYR_BUSY))
            myr_give_order(sim, row, myr_roaming_order(sim, row), false);
}

// The map is cut into squares, so many a side, which the players take in turn.
static void replace(myr_sim *sim, const myr_death *death, int32_t squares_a_side) {
    myr_point size = {sim->frame.map->size.x / squares_a_side, sim->frame.map->size.y / squares_a_side};
    myr_point corner = {death->player % squares_a_side * size.x,
                        death->player / squares_a_side % squares_a_side * size.y};
    myr_rng rng = {myr_random(sim->match.seed, sim->frame.tick, death->id, MYR_FOR_REPLACEMENT)};
    myr_placement placement = {.kind = death->kind, .player = death->player};
    placement.at.x = corner.x + (myr_fixed)myr_rng_below(&rng, (uint32_t)size.x);
    placement.at.y = corner.y + (myr_fixed)myr_rng_below(&rng, (uint32_t)size.y);
    placement.at = myr_nearest_free(myr_ground_of_kind(sim, death->kind), placement.at);
    placement.angle = (myr_angle)myr_rng_below(&rng, MYR_FULL_TURN);
    uint32_t row = myr_spawn(sim, &placement, false);
    if (row != MYR_NO_ROW) myr_give_order(sim, row, myr_roaming_order(sim, row), false);
}

static void fetch_coming_slot(const myr_sim *sim) {
    if (sim->ids.free_count <= FETCH_AHEAD) return;
    uint32_t slot = myr_ids_free_slot(&sim->ids, FETCH_AHEAD);
    myr_prefetch_soon(&sim->ids.latest[slot]);
    myr_prefetch_soon(&sim->queues.of_slot[slot]);
}

static void replace_dead(myr_sim *sim, int32_t squares_a_side) {
    for (uint32_t i = 0; i < sim->frame.events.death_count; i++) {
        const myr_death *death = &sim->frame.events.deaths[i];
        fetch_coming_slot(sim);
        if (sim->frame.defs->kinds[death->kind].components & MYR_MOBILE) replace(sim, death, squares_a_side);
    }
}

void myr_replace_dead_anywhere(myr_sim *sim) {
    replace_dead(sim, 1);
}

void myr_replace_dead_at_home(myr_sim *sim) {
    replace_dead(sim, HOMES_A_SIDE);
}
