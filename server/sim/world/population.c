#include "server/sim/world/population.h"

#include "server/sim/world/buildings.h"
#include "server/sim/world/rows.h"
#include "server/sim/world/unit_orders.h"

enum { FETCHED_AT_ONCE = 256 };

static void adjust_counts(myr_sim *sim, uint32_t row, int change) {
    uint32_t flags = sim->frame.units.flags[row];
    myr_player *player = &sim->frame.players[myr_flags_player(flags)];
    sim->alive += (uint32_t)change;
    sim->alive_of_kind[myr_flags_kind(flags)] += (uint32_t)change;
    if (!(flags & MYR_UNFINISHED))
        sim->finished_of_kind[myr_flags_player(flags)][myr_flags_kind(flags)] += (uint32_t)change;
    player->units += (uint32_t)change;
    if (myr_kind_of(sim, row)->components & MYR_VITAL) player->vital_units += (uint32_t)change;
}

void myr_count_unit(myr_sim *sim, uint32_t row) {
    adjust_counts(sim, row, 1);
}

static myr_death event_about(const myr_sim *sim, uint32_t row) {
    const myr_units *units = &sim->frame.units;
    return (myr_death){.tick = sim->frame.tick + 1,
                       .id = units->id[row],
                       .at = myr_unit_at(units, row),
                       .heading = myr_motion_heading(units->motion[row]),
                       .kind = (uint8_t)myr_flags_kind(units->flags[row]),
                       .player = (uint8_t)myr_flags_player(units->flags[row]),
                       .tag = myr_nav_of(sim, row)->tag};
}

void myr_wake_classes_of(myr_sim *sim, uint32_t kind) {
    MYR_ASSERT(!(sim->absent_classes >> sim->tables.movement_class[kind] & 1));
    myr_routes_wake(sim->routes, sim->tables.movement_class[kind]);
    myr_routes_wake(sim->routes, (uint32_t)sim->tables.wall_class[kind]);
}

uint32_t myr_add_unit(myr_sim *sim, const myr_placement *placement, bool unfinished) {
    myr_units *units = &sim->frame.units;
    if (sim->alive == sim->match.most_alive) return MYR_NO_ROW;
    const myr_kind *kind = &sim->frame.defs->kinds[placement->kind];
    myr_point size = sim->frame.map->size;
    uint32_t row = myr_units_add(units, myr_ids_take(&sim->ids), myr_point_within(placement->at, size));
    units->flags[row] =
        myr_unit_flags(placement->kind, placement->player, sim->frame.players[placement->player].team) |
        (unfinished ? MYR_UNFINISHED : 0) | (myr_kind_flies(kind) ? MYR_AIRBORNE : 0);
    units->motion[row] = myr_motion(placement->angle, 0);
    units->health[row] = MYR_MAX((int32_t)(kind->health * MYR_HEALTH_POINT), 1);
    units->gun[row] = placement->angle;
    for (uint32_t mount = 1; mount < kind->turret_count; mount++)
        myr_unit_set_turret(units, row, mount, (myr_turret){.gun = placement->angle});
    *myr_nav_of(sim, row) = (myr_nav_state){.order.verb = MYR_STOP, .tag = placement->tag};

    if (kind->components & MYR_MOBILE && placement->has_goal) {
        myr_point goal = myr_point_within(placement->goal, size);
        myr_give_order(
            sim, row,
            (myr_unit_order){.verb = MYR_MOVE, .pace = MYR_FULL_PACE, .goal = goal, .destination = goal},
            false);
    }
    myr_count_unit(sim, row);
    if (sim->tables.movement_class[placement->kind]) myr_wake_classes_of(sim, placement->kind);
    if (kind->components & MYR_BUILDING) myr_building_add(sim, row);
    return row;
}

uint32_t myr_spawn(myr_sim *sim, const myr_placement *placement, bool unfinished) {
    uint32_t row = myr_add_unit(sim, placement, unfinished);
    myr_events *events = &sim->frame.events;
    if (row != MYR_NO_ROW) events->births[events->birth_count++] = event_about(sim, row);
    return row;
}

static void destroy(myr_sim *sim, uint32_t row) {
    myr_units *units = &sim->frame.units;
    myr_events *events = &sim->frame.events;
    uint32_t slot = myr_id_slot(units->id[row]);
    events->deaths[events->death_count++] = event_about(sim, row);
    if (myr_kind_of(sim, row)->components & MYR_BUILDING) myr_building_remove(sim, row);
    adjust_counts(sim, row, -1);
    sim->frame.players[myr_flags_player(units->flags[row])].lost++;
    if (sim->queues.queued_count) myr_queue_clear(&sim->queues, slot, myr_owner_of(sim, row));
    if (sim->has_pursuits) sim->queues.last_attack[slot] = 0;
    sim->queues.of_slot[slot] = (myr_nav_state){0};
    myr_ids_give_back(&sim->ids, units->id[row]);
    myr_units_remove(units, row);
}

static void fetch_units(const myr_sim *sim, const uint32_t *rows, uint32_t count) {
    const myr_units *units = &sim->frame.units;
    const void *columns[] = {units->x, units->y, units->flags, units->motion};
    myr_fetch_rows(sim, columns, MYR_COUNT_OF(columns), rows, count);
}

// In the order of their ids: the order of the list is the workers', and would decide which slot is reused
// next.
void myr_destroy_units(myr_sim *sim, uint32_t *rows, uint32_t count) {
    myr_sort_rows_by_id(sim, rows, count);
    for (uint32_t i = 0; i < count; i++) {
        if (i % FETCHED_AT_ONCE == 0)
            fetch_units(sim, rows + i, MYR_MIN(count - i, (uint32_t)FETCHED_AT_ONCE));
        destroy(sim, rows[i]);
    }
}
