// Applies players' and scenarios' orders: picks the units, and hands each verb to what carries it out.
#include "server/sim/economy/economy.h"
#include "server/sim/systems/systems.h"

enum {
    PLAYER_BITS = 15 << MYR_FLAGS_PLAYER_SHIFT,
    CHOSEN = 1 << 30, // marks a row for the moment, so that an id named twice counts once
};

static uint32_t group_bit(uint32_t group) {
    return group < MYR_CONTROL_GROUPS ? 1U << (MYR_FLAGS_GROUP_SHIFT + group) : 0;
}

static uint32_t choose_marked(const myr_units *units, uint32_t owner, uint32_t mark, uint32_t *rows) {
    const uint32_t *unit_flags = units->flags;
    uint32_t count = 0;
    for (uint32_t row = 0, end = units->count; row < end; row++) {
        rows[count] = row;
        count += (unit_flags[row] & (PLAYER_BITS | mark)) == (owner | mark);
    }
    return count;
}

static uint32_t choose_in_box(const myr_units *units, uint32_t owner, myr_box corners, uint32_t *rows) {
    myr_box box = {{MYR_MIN(corners.low.x, corners.high.x), MYR_MIN(corners.low.y, corners.high.y)},
                   {MYR_MAX(corners.low.x, corners.high.x), MYR_MAX(corners.low.y, corners.high.y)}};
    uint32_t count = 0;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, box); myr_grid_next(&walk);)
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++)
            if ((units->flags[row] & PLAYER_BITS) == owner && myr_box_holds(box, myr_unit_at(units, row)))
                rows[count++] = row;
    return count;
}

static uint32_t choose_ids(myr_sim *sim, uint32_t owner, const myr_id *ids, uint32_t id_count,
                           uint32_t *rows) {
    uint32_t *unit_flags = sim->frame.units.flags, count = 0;
    for (uint32_t i = 0; i < id_count; i++) {
        uint32_t row = myr_sim_row(sim, ids[i]);
        if (row == MYR_NO_ROW || (unit_flags[row] & (PLAYER_BITS | CHOSEN)) != owner) continue;
        unit_flags[row] |= CHOSEN;
        rows[count++] = row;
    }
    for (uint32_t i = 0; i < count; i++) unit_flags[rows[i]] &= ~(uint32_t)CHOSEN;
    return count;
}

static uint32_t choose(myr_sim *sim, const myr_order *order, uint32_t *rows) {
    const myr_units *units = &sim->frame.units;
    uint32_t owner = myr_unit_flags(0, order->player, 0);
    switch (order->selector) {
    case MYR_BY_IDS: return choose_ids(sim, owner, order->ids, order->id_count, rows);
    case MYR_BY_BOX: return choose_in_box(units, owner, order->box, rows);
    case MYR_BY_SELECTION: return choose_marked(units, owner, MYR_SELECTED, rows);
    case MYR_BY_GROUP:
        return group_bit(order->subject) ? choose_marked(units, owner, group_bit(order->subject), rows) : 0;
    case MYR_BY_ALL: return choose_marked(units, owner, 0, rows);
    case MYR_BY_TAG:
        if (order->subject >= sim->script.tag_count) return 0;
        return choose_ids(sim, owner, sim->tagged + sim->first_tagged[order->subject],
                          sim->first_tagged[order->subject + 1] - sim->first_tagged[order->subject], rows);
    default: return 0;
    }
}

static bool passes(const myr_sim *sim, const myr_order *order, uint32_t row) {
    uint32_t flags = sim->frame.units.flags[row], components = myr_kind_of(sim, row)->components;
    switch (order->filter) {
    case MYR_ONLY_KIND: return myr_flags_kind(flags) == order->kind;
    case MYR_ONLY_ARMY: return components & MYR_MOBILE && components & MYR_ARMED;
    case MYR_PREFER_MOBILE: return components & MYR_MOBILE;
    case MYR_ONLY_IDLE_BUILDERS: return components & MYR_BUILDER && !(flags & MYR_BUSY);
    default: return true;
    }
}

static uint32_t filter(const myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    if (order->filter == MYR_ANY_UNIT) return count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (passes(sim, order, rows[i])) rows[kept++] = rows[i];
    return !kept && order->filter == MYR_PREFER_MOBILE ? count : kept;
}

static void set_flag(myr_units *units, const uint32_t *rows, uint32_t count, uint32_t flag, bool on) {
    for (uint32_t i = 0; i < count; i++)
        units->flags[rows[i]] = (units->flags[rows[i]] & ~flag) | (on ? flag : 0);
}

// A selection or control group becomes these rows, or with `queue` gains them.
static void mark(myr_units *units, const myr_order *order, const uint32_t *rows, uint32_t count,
                 uint32_t flag) {
    uint32_t marked = myr_unit_flags(0, order->player, 0) | flag, *unit_flags = units->flags;
    for (uint32_t row = 0, end = order->queue ? 0 : units->count; row < end; row++)
        if ((unit_flags[row] & (PLAYER_BITS | flag)) == marked) unit_flags[row] &= ~flag;
    set_flag(units, rows, count, flag, true);
}

uint32_t myr_apply_order(myr_sim *sim, const myr_order *order) {
    if (order->player >= sim->frame.player_count) return 0;
    myr_player *player = &sim->frame.players[order->player];
    if (order->verb == MYR_SET_BOT && order->number <= MYR_RUSH_BOT) player->bot = (uint8_t)order->number;
    if (order->verb == MYR_RESIGN) player->defeated = true;
    if (order->verb == MYR_SET_BOT || player->defeated) return 0;

    myr_units *units = &sim->frame.units;
    uint32_t *rows = sim->chosen.rows, count = filter(sim, order, rows, choose(sim, order, rows));
    switch (order->verb) {
    case MYR_HOLD_FIRE:
    case MYR_FIRE_AT_WILL:
        set_flag(units, rows, count, MYR_HOLDING_FIRE, order->verb == MYR_HOLD_FIRE);
        break;
    case MYR_SELECT: mark(units, order, rows, count, MYR_SELECTED); break;
    case MYR_DESELECT: set_flag(units, rows, count, MYR_SELECTED, false); break;
    case MYR_SET_GROUP: mark(units, order, rows, count, group_bit(order->number)); break;
    case MYR_PRODUCE:
    case MYR_CANCEL_PRODUCTION:
    case MYR_SET_REPEAT:
    case MYR_SET_RALLY:
        myr_sort_rows_by_id(sim, rows, count);
        myr_economy_order(sim, order, rows, count);
        break;
    default: myr_command_rows(sim, order, rows, count); break;
    }
    return count;
}

// An attack on a tag takes its living units in turn; a guard takes the first.
static void apply_to_tagged_targets(myr_sim *sim, myr_order order, uint32_t tag) {
    uint32_t most = order.verb == MYR_ATTACK ? MYR_MAX_QUEUED_ORDERS : 1;
    for (uint32_t i = sim->first_tagged[tag]; i < sim->first_tagged[tag + 1] && most; i++) {
        order.target = sim->tagged[i];
        if (myr_sim_row(sim, order.target) == MYR_NO_ROW) continue;
        if (!myr_apply_order(sim, &order)) return;
        order.queue = true;
        most--;
    }
}

static void apply_scripted(myr_sim *sim, const myr_scenario_order *scripted) {
    myr_order order = scripted->order;
    for (order.player = 0; order.player < sim->frame.player_count; order.player++) {
        if (order.verb == MYR_ATTACK || order.verb == MYR_GUARD)
            apply_to_tagged_targets(sim, order, scripted->target_tag);
        else
            myr_apply_order(sim, &order);
    }
}

static uint32_t first_scripted_from(const myr_script *script, uint32_t tick) {
    uint32_t low = 0, high = script->order_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (script->orders[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void myr_run_orders(myr_sim *sim) {
    const myr_script *script = &sim->script;
    uint32_t tick = sim->frame.tick;
    for (uint32_t i = first_scripted_from(script, tick);
         i < script->order_count && script->orders[i].tick == tick; i++)
        apply_scripted(sim, &script->orders[i]);
    for (uint32_t i = 0; i < sim->order_count; i++) {
        uint32_t touched = myr_apply_order(sim, &sim->orders[i]);
        if (sim->units_touched) sim->units_touched[i] = touched;
    }
}
