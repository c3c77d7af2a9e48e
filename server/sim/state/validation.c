#include "server/sim/state/validation.h"

#include "server/sim/combat/combat.h"
#include "server/sim/world/drive.h"

static bool is_on_map(const myr_sim *sim, myr_fixed x, myr_fixed y) {
    return myr_point_is_within((myr_point){x, y}, sim->frame.map->size);
}

static bool is_known_flags(const myr_sim *sim, uint32_t flags) {
    return myr_flags_kind(flags) < sim->frame.defs->count &&
           myr_flags_player(flags) < sim->frame.player_count &&
           myr_flags_team(flags) == sim->frame.players[myr_flags_player(flags)].team;
}

const char *myr_unit_fault(const myr_sim *sim, uint32_t row) {
    const myr_units *units = &sim->frame.units;
    uint32_t slot = myr_id_slot(units->id[row]), target = units->target_row[row];
    if (!is_on_map(sim, units->x[row], units->y[row])) return "is off the map";
    if (slot >= sim->ids.used || sim->ids.latest[slot] != units->id[row] || slot == units->id[row])
        return "has an id that was not handed out";
    if (!is_known_flags(sim, units->flags[row])) return "is of no known kind or player";
    if (!(units->flags[row] & MYR_AIRBORNE) == myr_kind_flies(myr_kind_of(sim, row)))
        return "is at the wrong height";
    if (units->flags[row] & MYR_MANOEUVRES && !sim->has_pursuits) return "manoeuvres unannounced";
    if (units->health[row] <= 0 || units->health[row] > MYR_MAX_HEALTH * MYR_HEALTH_POINT)
        return "has impossible health";
    if (!is_on_map(sim, units->waypoint_x[row], units->waypoint_y[row])) return "drives off the map";
    if (!(units->flags[row] & MYR_BUSY) != !(units->drive[row] & MYR_AWAKE)) return "is both busy and idle";
    if (target == MYR_NO_ROW) return NULL;
    return target < units->count && myr_kind_of(sim, row)->turret_count ? NULL : "aims at nobody";
}

const char *myr_unit_order_fault(const myr_sim *sim, const myr_unit_order *order) {
    // An idle unit keeps the order that it last carried out, or a stop.
    bool is_given = order->verb < MYR_VERB_COUNT &&
                    (myr_verb_info_of(order->verb)->queues || myr_is_instant(order->verb));
    if (!is_given && order->verb < MYR_RETURN) return "has an unknown order";
    uint32_t takes = is_given ? myr_verb_info_of(order->verb)->takes : 0;
    if (takes & MYR_ARG_KIND && order->subject >= sim->frame.defs->count) return "builds an unknown kind";
    if (takes & MYR_ARG_TARGET && !sim->has_pursuits) return "pursues unannounced";
    if (order->pace > MYR_FULL_PACE || order->group > MYR_MAX_MAP_TILES) return "has an impossible order";
    if (!is_on_map(sim, order->goal.x, order->goal.y) ||
        !is_on_map(sim, order->destination.x, order->destination.y))
        return "is ordered off the map";
    return NULL;
}

const char *myr_shell_fault(const myr_sim *sim, uint32_t row) {
    const myr_shells *shells = &sim->combat->shells;
    uint32_t stamp = shells->stamp[row];
    if (!is_on_map(sim, shells->x[row], shells->y[row])) return "was fired off the map";
    if (!is_known_flags(sim, stamp) ||
        myr_stamp_mount(stamp) >= sim->frame.defs->kinds[myr_flags_kind(stamp)].turret_count)
        return "came from no known turret";
    return NULL;
}

static const char *place_fault(const myr_sim *sim, uint32_t row) {
    const myr_units *units = &sim->frame.units;
    myr_point at = myr_unit_at(units, row);
    uint32_t strip = myr_grid_strip_at(&units->grid, at.y);
    myr_span cell = myr_grid_span(&units->grid, strip, at.x, at.x);
    if (row < cell.begin || row >= cell.end) return "is not in its cell";
    if (!(myr_grid_blocks(&units->grid, strip)[at.x >> MYR_BLOCK_SHIFT] >> myr_flags_team(units->flags[row]) &
          1))
        return "is missing from its team's mask";
    if (myr_units_row(units, units->id[row]) != row) return "shares its id";
    if (myr_kind_of(sim, row)->components & MYR_MOBILE &&
        !myr_kind_crosses(myr_kind_of(sim, row), myr_map_terrain_at(sim->frame.map, at)))
        return myr_kind_of(sim, row)->moves == MYR_OVER_WATER ? "is out of the water"
                                                              : "is in a wall or in water";
    return NULL;
}

uint32_t myr_sim_check(myr_sim *sim, myr_error *first) {
    myr_units *units = &sim->frame.units;
    uint32_t faults = 0, tick = sim->frame.tick;
    if (sim->allocations_in_ticks && !faults++)
        myr_error_set(first, "tick %u: a tick allocated memory", tick);
    sim->allocations_in_ticks = 0;
    bool counts_agree = units->count == sim->alive && sim->alive + sim->ids.free_count == sim->ids.used &&
                        units->grid.strip_rows[units->grid.strip_count] == units->count;
    if (!counts_agree && !faults++)
        myr_error_set(first, "tick %u: the counts of rows, ids and units disagree", tick);

    // The index is left as it was found, so that a check takes no work off the next tick.
    bool was_stale = units->index_is_stale;
    myr_units_index(units, sim->config.workers);
    for (uint32_t row = 0; row < units->count; row++) {
        const char *fault = myr_unit_fault(sim, row);
        if (!fault) fault = place_fault(sim, row);
        if (fault && !faults++) myr_error_set(first, "tick %u: unit %u %s", tick, units->id[row], fault);
    }
    units->index_is_stale = was_stale;
    for (uint32_t row = 0; row < sim->combat->shells.count; row++) {
        const char *fault = myr_shell_fault(sim, row);
        if (fault && !faults++)
            myr_error_set(first, "tick %u: a shell of unit %u %s", tick, sim->combat->shells.source[row],
                          fault);
    }
    return faults;
}
