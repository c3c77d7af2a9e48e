// Units coming and going, and who has lost by it.
#include "server/sim/systems/life.h"

#include "server/sim/economy/economy.h"
#include "server/sim/purposes.h"
#include "server/sim/systems/legs.h"
#include "server/sim/systems/systems.h"
#include "shared/world/prefetch.h"

enum { WAR_SQUARES_A_SIDE = 4, FETCH_AHEAD = 8 };

static void adjust_counts(myr_sim *sim, uint32_t row, int change) {
    uint32_t flags = sim->frame.units.flags[row];
    myr_player *player = &sim->frame.players[myr_flags_player(flags)];
    sim->alive += (uint32_t)change;
    sim->alive_of_kind[myr_flags_kind(flags)] += (uint32_t)change;
    player->units += (uint32_t)change;
    if (myr_kind_of(sim, row)->components & MYR_VITAL) player->vital_units += (uint32_t)change;
}

void myr_count_in(myr_sim *sim, uint32_t row) {
    adjust_counts(sim, row, 1);
}

static myr_death event_about(const myr_sim *sim, uint32_t row) {
    const myr_units *units = &sim->frame.units;
    return (myr_death){.tick = sim->frame.tick + 1,
                       .id = units->id[row],
                       .at = myr_unit_at(units, row),
                       .heading = myr_motion_heading(units->motion[row]),
                       .kind = (uint8_t)myr_flags_kind(units->flags[row]),
                       .player = (uint8_t)myr_flags_player(units->flags[row])};
}

uint32_t myr_spawn(myr_sim *sim, const myr_placement *placement, bool unfinished) {
    myr_units *units = &sim->frame.units;
    if (sim->alive == sim->script.most_alive) return MYR_NO_ROW;
    const myr_kind *kind = &sim->frame.defs->kinds[placement->kind];
    myr_point size = sim->frame.map->size;
    uint32_t row = myr_units_add(units, myr_ids_take(&sim->ids), myr_point_within(placement->at, size));
    units->flags[row] =
        myr_unit_flags(placement->kind, placement->player, sim->frame.players[placement->player].team) |
        (unfinished ? MYR_UNFINISHED : 0);
    units->motion[row] = myr_motion(placement->angle, 0);
    units->health[row] = MYR_MAX((int32_t)(kind->health * MYR_HEALTH_POINT), 1);
    units->gun[row] = placement->angle;
    for (uint32_t mount = 1; mount < kind->turret_count; mount++)
        myr_unit_set_turret(units, row, mount, (myr_turret){.gun = placement->angle});
    *myr_plan_of(sim, row) = (myr_plan){.leg.verb = MYR_STOP, .tag = placement->tag};

    if (kind->components & MYR_MOBILE && placement->has_goal) {
        myr_point goal = myr_point_within(placement->goal, size);
        myr_give_leg(sim, row,
                     (myr_leg){.verb = MYR_MOVE, .pace = MYR_FULL_PACE, .goal = goal, .destination = goal},
                     false);
    } else if (kind->components & MYR_MOBILE && sim->script.workload != MYR_NO_WORKLOAD) {
        myr_give_leg(sim, row, myr_roaming_leg(sim, row), false);
    }
    myr_count_in(sim, row);
    if (kind->components & MYR_BUILDING) myr_economy_add_building(sim, row);
    myr_events *events = &sim->frame.events;
    bool has_begun = sim->next_navigation;
    if (has_begun) events->births[events->birth_count++] = event_about(sim, row);
    return row;
}

static void destroy(myr_sim *sim, uint32_t row) {
    myr_units *units = &sim->frame.units;
    myr_events *events = &sim->frame.events;
    uint32_t slot = myr_id_slot(units->id[row]);
    events->deaths[events->death_count++] = event_about(sim, row);
    if (myr_kind_of(sim, row)->components & MYR_BUILDING) myr_economy_lose_building(sim, row);
    adjust_counts(sim, row, -1);
    sim->frame.players[myr_flags_player(units->flags[row])].lost++;
    if (sim->plans.queued_count) myr_plan_drop_queue(&sim->plans, slot);
    if (sim->has_pursuits) sim->plans.last_attack[slot] = 0;
    sim->plans.of_slot[slot] = (myr_plan){0};
    myr_ids_give_back(&sim->ids, units->id[row]);
    myr_units_remove(units, row);
}

// In the order of their ids: the order of the list is the workers', and would decide which slot is reused
// next.
static void destroy_the_dying(myr_sim *sim) {
    const myr_units *units = &sim->frame.units;
    uint32_t *rows = sim->dying.rows, count = sim->dying.count;
    myr_sort_rows_by_id(sim, rows, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t soon = rows[MYR_MIN(i + FETCH_AHEAD, count - 1)];
        const void *fields[] = {myr_plan_of(sim, soon), units->x + soon, units->y + soon, units->flags + soon,
                                units->motion + soon};
        for (size_t field = 0; field < MYR_COUNT_OF(fields); field++) myr_prefetch_soon(fields[field]);
        destroy(sim, rows[i]);
    }
    sim->dying.count = 0;
}

static void replace(myr_sim *sim, const myr_death *death) {
    myr_point size = sim->frame.map->size, corner = {0};
    if (sim->script.workload == MYR_WAR) {
        size = (myr_point){size.x / WAR_SQUARES_A_SIDE, size.y / WAR_SQUARES_A_SIDE};
        corner = (myr_point){death->player % WAR_SQUARES_A_SIDE * size.x,
                             death->player / WAR_SQUARES_A_SIDE * size.y};
    }
    myr_rng rng = {myr_random(sim->script.seed, sim->frame.tick, death->id, MYR_FOR_REPLACEMENT)};
    myr_placement placement = {.kind = death->kind, .player = death->player};
    placement.at.x = corner.x + (myr_fixed)myr_rng_below(&rng, (uint32_t)size.x);
    placement.at.y = corner.y + (myr_fixed)myr_rng_below(&rng, (uint32_t)size.y);
    placement.at = myr_routes_nearest_free(sim->routes, placement.at);
    placement.angle = (myr_angle)myr_rng_below(&rng, MYR_FULL_TURN);
    myr_spawn(sim, &placement, false);
}

static void fetch_coming_slot(const myr_sim *sim) {
    if (sim->ids.free_count <= FETCH_AHEAD) return;
    uint32_t slot = myr_ids_free_slot(&sim->ids, FETCH_AHEAD);
    myr_prefetch_soon(&sim->ids.latest[slot]);
    myr_prefetch_soon(&sim->plans.of_slot[slot]);
}

void myr_run_deaths(myr_sim *sim) {
    sim->totals.kills += sim->dying.count;
    destroy_the_dying(sim);
    if (sim->script.workload == MYR_NO_WORKLOAD) return;
    for (uint32_t i = 0; i < sim->frame.events.death_count; i++) {
        const myr_death *death = &sim->frame.events.deaths[i];
        fetch_coming_slot(sim);
        if (sim->frame.defs->kinds[death->kind].components & MYR_MOBILE) replace(sim, death);
    }
}

static void disband(myr_sim *sim, uint32_t player) {
    const myr_units *units = &sim->frame.units;
    for (uint32_t row = 0; row < units->count; row++)
        if (units->id[row] && myr_flags_player(units->flags[row]) == player)
            myr_row_list_add(&sim->dying, row);
    destroy_the_dying(sim);
}

void myr_run_victory(myr_sim *sim) {
    uint32_t teams_left = 0;
    for (uint32_t index = 0; index < sim->frame.player_count; index++) {
        myr_player *player = &sim->frame.players[index];
        player->defeated |= !(player->has_vital ? player->vital_units : player->units);
        if (!player->defeated)
            teams_left |= 1U << player->team;
        else if (player->units)
            disband(sim, index);
    }
    if (sim->frame.outcome.decided || __builtin_popcount(teams_left) > (int)sim->script.has_rivals) return;
    sim->frame.outcome = (myr_outcome){.decided = true,
                                       .winning_team = (int8_t)(teams_left ? __builtin_ctz(teams_left) : -1),
                                       .tick = sim->frame.tick + 1};
}
