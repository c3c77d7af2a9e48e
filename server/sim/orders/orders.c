#include "server/sim/orders/orders.h"

#include "server/sim/orders/handlers.h"
#include "server/sim/orders/selectors.h"
#include "server/sim/world/buildings.h"
#include "shared/base/memory.h"

#include <stdlib.h>

myr_order_system *myr_order_system_create(const myr_sim *sim) {
    myr_order_system *orders = MYR_NEW(myr_order_system);
    orders->tagged = MYR_RESERVE(myr_id, sim->ids.slot_count);
    orders->first_tagged = MYR_NEW_ARRAY(uint32_t, sim->match.tag_count + MYR_MAX_SCRIPT_TAGS + 2);
    orders->selected = myr_reserve_rows(sim);
    orders->is_selected = MYR_RESERVE(bool, sim->frame.units.capacity);
    orders->settled.rows = myr_reserve_rows(sim);
    orders->at_instant.rows = myr_reserve_rows(sim);
    orders->reacting.rows = myr_reserve_rows(sim);
    orders->reaction_of_row = MYR_RESERVE(_Atomic uint64_t, sim->frame.units.capacity);
    return orders;
}

void myr_order_system_destroy(myr_order_system *orders) {
    myr_release(orders->selected);
    myr_release(orders->is_selected);
    myr_release(orders->settled.rows);
    myr_release(orders->at_instant.rows);
    myr_release(orders->reacting.rows);
    myr_release((void *)orders->reaction_of_row);
    myr_release(orders->tagged);
    free(orders->first_tagged);
    free(orders);
}

void myr_index_tags(myr_sim *sim) {
    uint32_t *first = sim->orders->first_tagged;
    memset(first, 0, (sim->match.tag_count + 2) * sizeof *first);
    sim->orders->tags_are_stale = false;
    for (uint32_t slot = 0; slot < sim->ids.used; slot++)
        if (sim->queues.of_slot[slot].tag) first[sim->queues.of_slot[slot].tag + 2]++;
    for (uint32_t tag = 0; tag <= sim->match.tag_count; tag++) first[tag + 1] += first[tag];
    for (uint32_t slot = 0; slot < sim->ids.used; slot++)
        if (sim->queues.of_slot[slot].tag)
            sim->orders->tagged[first[sim->queues.of_slot[slot].tag + 1]++] = sim->ids.latest[slot];
}

static bool can_obey(const myr_sim *sim, const myr_order *order, const myr_verb_info *verb, uint32_t row) {
    const myr_kind *kind = myr_kind_of(sim, row);
    if ((kind->components & verb->needs) != verb->needs) return false;
    if (verb->queues && sim->frame.units.flags[row] & MYR_UNFINISHED) return false;
    return !(verb->takes & MYR_ARG_KIND) ||
           (order->kind < sim->frame.defs->count && kind->makes[order->kind]);
}

static uint32_t keep_those_who_can_obey(const myr_sim *sim, const myr_order *order, uint32_t *rows,
                                        uint32_t count) {
    const myr_verb_info *verb = myr_verb_info_of(order->verb);
    if (!verb->needs) return count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        rows[kept] = rows[i];
        kept += can_obey(sim, order, verb, rows[i]);
    }
    return kept;
}

// A patrol takes a second entry for its way back.
static uint32_t keep_those_with_room(const myr_sim *sim, const myr_order *order, uint32_t *rows,
                                     uint32_t count) {
    if (!myr_handler_of(order->verb)->execute) return count;
    uint32_t entries = order->queue + (order->verb == MYR_PATROL), kept = 0, needed = 0;
    if (!entries) return count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = myr_id_slot(sim->frame.units.id[rows[i]]);
        bool waits = order->queue && sim->frame.units.flags[rows[i]] & MYR_BUSY;
        if (waits && myr_queue_length(&sim->queues, slot) + entries > MYR_MAX_QUEUED_ORDERS) continue;
        needed += waits + (order->verb == MYR_PATROL);
        rows[kept++] = rows[i];
    }
    if (needed > (order->queue ? myr_player_queue_room(&sim->queues, &sim->frame, order->player)
                               : myr_order_queues_room(&sim->queues))) {
        myr_report_refusal(sim, order, MYR_PLAYER_QUEUES_FULL);
        return 0;
    }
    if (kept < count) myr_report_refusal(sim, order, MYR_UNIT_QUEUE_FULL);
    return kept;
}

uint32_t myr_apply_order(myr_sim *sim, const myr_order *order) {
    if (order->player >= sim->frame.player_count || order->verb >= MYR_VERB_COUNT) return 0;
    const myr_verb_handler *handler = myr_handler_of(order->verb);
    if (handler->apply_to_player) handler->apply_to_player(sim, order);
    if (!handler->apply || sim->frame.players[order->player].defeated) return 0;
    if (order->selector == MYR_BY_TAG && sim->orders->tags_are_stale) myr_index_tags(sim);
    uint32_t *rows = sim->orders->selected, selected = myr_select_rows(sim, order, rows);
    uint32_t obeying = keep_those_who_can_obey(sim, order, rows, selected);
    if (!obeying && order->verb == MYR_BUILD && order->selector != MYR_BY_TAG)
        myr_report_build_ending(
            sim, (myr_placement){.at = order->point, .kind = order->kind, .player = order->player},
            MYR_NOBODY_CAN_BUILD);
    obeying = keep_those_with_room(sim, order, rows, obeying);
    // An empty selection still replaces the one before.
    if (obeying || myr_verb_info_of(order->verb)->selects) handler->apply(sim, order, rows, obeying);
    return selected;
}

static void apply_to_tagged_targets(myr_sim *sim, myr_order order, uint32_t tag) {
    uint32_t most = myr_handler_of(order.verb)->each_target ? MYR_MAX_QUEUED_ORDERS : 1;
    for (uint32_t i = sim->orders->first_tagged[tag]; i < sim->orders->first_tagged[tag + 1] && most; i++) {
        order.target = sim->orders->tagged[i];
        if (myr_sim_row(sim, order.target) == MYR_NO_ROW) continue;
        if (!myr_apply_order(sim, &order)) return;
        order.queue = true;
        most--;
    }
}

static void apply_scripted(myr_sim *sim, const myr_scenario_order *scripted) {
    myr_order order = scripted->order;
    if (sim->orders->tags_are_stale) myr_index_tags(sim);
    for (order.player = 0; order.player < sim->frame.player_count; order.player++) {
        if (myr_verb_info_of(order.verb)->takes & MYR_ARG_TARGET)
            apply_to_tagged_targets(sim, order, scripted->target_tag);
        else
            myr_apply_order(sim, &order);
    }
}

static uint32_t first_scripted_from(const myr_match_rules *match, uint32_t tick) {
    uint32_t low = 0, high = match->order_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (match->orders[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void myr_run_orders(myr_sim *sim) {
    const myr_match_rules *match = &sim->match;
    uint32_t tick = sim->frame.tick;
    for (uint32_t i = first_scripted_from(match, tick);
         i < match->order_count && match->orders[i].tick == tick; i++)
        apply_scripted(sim, &match->orders[i]);
    for (uint32_t i = 0; i < sim->orders->given_count; i++) {
        uint32_t touched = myr_apply_order(sim, &sim->orders->given[i]);
        if (sim->orders->units_touched) sim->orders->units_touched[i] = touched;
    }
}
