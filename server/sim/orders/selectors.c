#include "server/sim/orders/selectors.h"

#include "shared/base/sort.h"

enum { SCAN_WORTH_ROWS = 16 }; // scanning so many rows costs as much as one that is not in the cache

static uint32_t select_flagged(const myr_units *units, uint32_t owner, uint32_t flag, uint32_t *rows) {
    const uint32_t *unit_flags = units->flags;
    uint32_t count = 0;
    for (uint32_t row = 0, end = units->count; row < end; row++) {
        rows[count] = row;
        count += (unit_flags[row] & (MYR_FLAGS_PLAYER | flag)) == (owner | flag);
    }
    return count;
}

static uint32_t select_in_box(const myr_units *units, uint32_t owner, myr_box corners, uint32_t *rows) {
    myr_box box = {{MYR_MIN(corners.low.x, corners.high.x), MYR_MIN(corners.low.y, corners.high.y)},
                   {MYR_MAX(corners.low.x, corners.high.x), MYR_MAX(corners.low.y, corners.high.y)}};
    uint32_t count = 0;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++)
            if ((units->flags[row] & MYR_FLAGS_PLAYER) == owner &&
                myr_box_holds(box, myr_unit_at(units, row)))
                rows[count++] = row;
    return count;
}

static uint32_t select_ids(myr_sim *sim, uint32_t owner, const myr_id *ids, uint32_t id_count,
                           uint32_t *rows) {
    bool *is_selected = sim->orders->is_selected; // so that an id named twice counts once
    myr_units_index(&sim->frame.units, sim->config.workers);
    const myr_units units = sim->frame.units; // a copy, whose pointers no store can change
    uint32_t count = 0;
    for (uint32_t i = 0; i < id_count; i++) {
        uint32_t row = myr_units_row(&units, ids[i]);
        if (row == MYR_NO_ROW || is_selected[row] || (units.flags[row] & MYR_FLAGS_PLAYER) != owner) continue;
        is_selected[row] = true;
        rows[count++] = row;
    }
    // Many rows are listed again in their own order, in which all that follows finds them in the cache.
    if (count > units.count / SCAN_WORTH_ROWS) {
        for (uint32_t row = 0, listed = 0; listed < count; row++) {
            rows[listed] = row;
            listed += is_selected[row];
        }
    }
    for (uint32_t i = 0; i < count; i++) is_selected[rows[i]] = false;
    return count;
}

static uint32_t run_selector(myr_sim *sim, const myr_order *order, uint32_t *rows) {
    const myr_units *units = &sim->frame.units;
    uint32_t owner = myr_unit_flags(0, order->player, 0);
    switch (order->selector) {
    case MYR_BY_IDS: return select_ids(sim, owner, order->ids, order->id_count, rows);
    case MYR_BY_BOX: return select_in_box(units, owner, order->box, rows);
    case MYR_BY_SELECTION: return select_flagged(units, owner, MYR_SELECTED, rows);
    case MYR_BY_GROUP:
        return myr_group_flag(order->subject)
                   ? select_flagged(units, owner, myr_group_flag(order->subject), rows)
                   : 0;
    case MYR_BY_ALL: return select_flagged(units, owner, 0, rows);
    case MYR_BY_TAG:
        if (order->subject >= sim->match.tag_count) return 0;
        return select_ids(
            sim, owner, sim->orders->tagged + sim->orders->first_tagged[order->subject],
            sim->orders->first_tagged[order->subject + 1] - sim->orders->first_tagged[order->subject], rows);
    default: return 0;
    }
}

static bool passes(const myr_sim *sim, const myr_order *order, uint32_t row) {
    uint32_t flags = sim->frame.units.flags[row], components = myr_kind_of(sim, row)->components;
    switch (order->filter) {
    case MYR_ONLY_KIND: return myr_flags_kind(flags) == order->kind;
    case MYR_ONLY_ARMY: return components & MYR_MOBILE && components & MYR_ARMED;
    case MYR_ONLY_LAND_ARMY:
        return components & MYR_MOBILE && components & MYR_ARMED &&
               myr_kind_of(sim, row)->moves == MYR_OVER_LAND;
    case MYR_PREFER_MOBILE: return components & MYR_MOBILE;
    case MYR_ONLY_IDLE_BUILDERS: return components & MYR_BUILDER && !(flags & MYR_BUSY);
    case MYR_ONLY_IDLE_ARMY: return components & MYR_MOBILE && components & MYR_ARMED && !(flags & MYR_BUSY);
    default: return true;
    }
}

// Of units that are equally far, those with the lower ids count as nearer.
static uint64_t distance_key(const myr_units *units, uint32_t row, myr_point point) {
    return (uint64_t)myr_distance(myr_unit_at(units, row), point) << 32 | units->id[row];
}

static uint32_t keep_nearer_half(const myr_sim *sim, myr_point point, uint32_t *rows, uint32_t count) {
    const myr_units *units = &sim->frame.units;
    for (uint32_t i = 0; i < count; i++) sim->sort_keys[i] = distance_key(units, rows[i], point);
    myr_sort_keys_from_bit(sim->sort_keys, sim->sort_spare, count, 0);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (distance_key(units, rows[i], point) <= sim->sort_keys[(count - 1) / 2]) rows[kept++] = rows[i];
    return kept;
}

static uint32_t filter(const myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    if (order->filter == MYR_ANY_UNIT) return count;
    if (order->filter == MYR_NEARER_HALF)
        return keep_nearer_half(sim, myr_point_within(order->point, sim->frame.map->size), rows, count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (passes(sim, order, rows[i])) rows[kept++] = rows[i];
    return !kept && order->filter == MYR_PREFER_MOBILE ? count : kept;
}

uint32_t myr_select_rows(myr_sim *sim, const myr_order *order, uint32_t *rows) {
    return filter(sim, order, rows, run_selector(sim, order, rows));
}
