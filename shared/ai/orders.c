// Collecting the orders of a turn, and the random choices behind them.
#include "shared/ai/state.h"

#include "shared/base/random.h"

uint32_t myr_ai_random_below(myr_ai *ai, uint32_t bound) {
    return myr_random_below(myr_random(ai->seed, ai->memory.turn, ai->draws++, ai->player), bound);
}

bool myr_ai_order_player(myr_ai *ai, myr_order order) {
    if (ai->order_count == MYR_MAX_AI_ORDERS) return false;
    order.player = (uint8_t)ai->player;
    ai->orders[ai->order_count++] = order;
    return true;
}

bool myr_ai_order_unit(myr_ai *ai, myr_id unit, myr_order order) {
    order.selector = MYR_BY_IDS;
    order.id_count = 1;
    order.ids = ai->order_ids + ai->order_count;
    if (!myr_ai_order_player(ai, order)) return false;
    ai->order_ids[ai->order_count - 1] = unit;
    return true;
}

bool myr_ai_order_kind(myr_ai *ai, uint32_t kind, myr_box box, myr_order order) {
    order.selector = MYR_BY_BOX;
    order.box = box;
    order.filter = MYR_ONLY_KIND;
    order.kind = (uint8_t)kind;
    return myr_ai_order_player(ai, order);
}

bool myr_ai_order_army(myr_ai *ai, myr_box box, myr_order order) {
    order.selector = MYR_BY_BOX;
    order.filter = MYR_ONLY_LAND_ARMY;
    order.box = box;
    return myr_ai_order_player(ai, order);
}

bool myr_ai_order_fast_units(myr_ai *ai, myr_box box, myr_order order) {
    order.selector = MYR_BY_BOX;
    order.filter = MYR_ONLY_KIND;
    order.box = box;
    for (uint32_t kind = 0; kind < ai->defs->count; kind++) {
        order.kind = (uint8_t)kind;
        if (ai->role_of_kind[kind] == MYR_FAST_ROLE && !myr_ai_order_player(ai, order)) return false;
    }
    return true;
}
