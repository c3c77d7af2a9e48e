// A bot in a team: it sends its army where an ally pings, and to an ally's base that is falling.
#include "shared/ai/army.h"

enum {
    STAY_TURNS = 30, // at the place, after the time for the march
    MARCH_PX = 200,  // in a turn
    BASE_PX = 5000,  // round an ally's factory or vital building
    ARRIVED_PX = 3000,
    LEAST_THREAT = 500, // in worth, beyond that of the defenders
    RAID_SHARE = 8,     // an army does not turn round for less than one part in so many of its own worth
};

static void call(myr_ai *ai, myr_point to) {
    ai->memory.help_point = myr_ai_onto_map(ai, to);
    ai->memory.is_newly_called = true;
}

// A bot that has not had a turn has no memory to save.
void myr_ai_hear_ping(myr_ai *ai, myr_point at) {
    if (ai->memory.turn) call(ai, at);
}

bool myr_ai_is_base_attacked(const myr_ai *ai) {
    for (uint32_t i = 0; ai->view.has_home && i < ai->sector_count; i++)
        if (ai->sectors[i].own_buildings_worth && ai->sectors[i].enemy.worth) return true;
    return false;
}

static myr_force whole_army(const myr_ai *ai) {
    myr_force army = {0};
    for (const myr_ai_sector *it = ai->sectors; it < ai->sectors + ai->sector_count; it++) {
        army.worth += it->own.worth;
        army.sum_x += it->own.sum_x;
        army.sum_y += it->own.sum_y;
        army.count += it->own.count;
    }
    return army;
}

// How much the enemy there outweighs the allies' own armies.
static int64_t threat_to(const myr_ai *ai, myr_point base) {
    myr_box near = myr_box_around(base, BASE_PX * MYR_PX);
    uint32_t first = myr_ai_sector_at(ai, near.low), last = myr_ai_sector_at(ai, near.high),
             columns = last % ai->sector_columns - first % ai->sector_columns + 1;
    int64_t threat = 0;
    for (uint32_t row_start = first; row_start <= last; row_start += ai->sector_columns)
        for (const myr_ai_sector *it = ai->sectors + row_start; it < ai->sectors + row_start + columns; it++)
            threat += (int64_t)it->enemy.worth - (int64_t)it->allied_worth;
    return threat;
}

static void look_for_falling_base(myr_ai *ai, const myr_force *army) {
    int64_t worst = MYR_MAX(LEAST_THREAT, (int64_t)army->worth / RAID_SHARE);
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
        if (!(ai->view.allies >> it->player & 1) || !myr_ai_kind_has(ai, it->kind, MYR_VITAL | MYR_FACTORY))
            continue;
        int64_t threat = threat_to(ai, it->at);
        if (threat <= worst || myr_are_cut_off(ai->graph, myr_force_centre(army), it->at)) continue;
        worst = threat;
        call(ai, it->at);
    }
}

static void send_stragglers(myr_ai *ai, myr_order order) {
    for (uint32_t i = 0; i < ai->sector_count; i++) {
        const myr_force *own = &ai->sectors[i].own;
        if (own->count && myr_force_is_mostly_idle(own) &&
            (ai->memory.turn + i) % MYR_AI_REORDER_TURNS == 0 &&
            myr_distance(myr_force_centre(own), order.point) > ARRIVED_PX * MYR_PX)
            myr_ai_order_army(ai, myr_ai_sector_box(ai, i), order);
    }
}

bool myr_ai_help_allies(myr_ai *ai) {
    myr_ai_memory *memory = &ai->memory;
    if (!ai->view.allies) return false;
    myr_force army = whole_army(ai);
    if (!army.count || myr_ai_is_base_attacked(ai)) {
        memory->help_turns = memory->is_newly_called = 0;
        return false;
    }
    if (!memory->help_turns && !memory->is_newly_called) look_for_falling_base(ai, &army);
    myr_order order = {.verb = MYR_ATTACK_MOVE, .point = memory->help_point};
    if (memory->is_newly_called) {
        memory->is_newly_called = false;
        memory->help_turns =
            STAY_TURNS + (uint32_t)myr_distance(myr_force_centre(&army), order.point) / MYR_PX / MARCH_PX;
        memory->wave_worth = memory->stage_turns = memory->party_turns = 0;
        myr_ai_order_army(ai, (myr_box){.high = ai->map->size}, order);
        return true;
    }
    if (!memory->help_turns) return false;
    memory->help_turns--;
    send_stragglers(ai, order);
    return true;
}
