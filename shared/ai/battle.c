// A battle without bases. Each sector's units go for the nearest enemy, and the fast ones stay with the line:
// the slower units, without whom they would be shot down.
#include "shared/ai/state.h"

enum {
    REORDER_TURNS = 16,
    ESCORT_TURNS = 4,     // between orders to fast units, who soon catch up
    NEAR_SECTORS = 2,     // a part of the line this near is one to wait for
    CONTACT_PX = 3000,    // from its target, where the line is about to fight
    LEAST_LINE_SHARE = 3, // a line of less than one part in so many of the army is not waited for
};

static myr_force line_of(const myr_ai_sector *sector) {
    const myr_force *all = &sector->own, *fast = &sector->own_fast;
    return (myr_force){all->worth - fast->worth, all->sum_x - fast->sum_x, all->sum_y - fast->sum_y,
                       all->count - fast->count, all->idle - fast->idle};
}

static bool has_line(const myr_ai *ai) {
    uint64_t all = 0, line = 0;
    for (const myr_ai_sector *it = ai->sectors; it < ai->sectors + ai->sector_count; it++) {
        all += it->own.worth;
        line += line_of(it).worth;
    }
    return line * LEAST_LINE_SHARE >= all;
}

typedef struct {
    bool is_found, is_near;
    myr_point at;
} leader;

// Of the parts of the line that are near, the foremost; or else the nearest.
static leader find_leader(const myr_ai *ai, myr_point from, myr_point target) {
    leader best = {0};
    int64_t least = INT64_MAX;
    for (const myr_ai_sector *it = ai->sectors; it < ai->sectors + ai->sector_count; it++) {
        if (it->own.count == it->own_fast.count) continue;
        myr_force line = line_of(it);
        myr_point centre = myr_force_centre(&line);
        bool is_near = myr_distance(from, centre) >> ai->sector_shift < NEAR_SECTORS;
        int64_t rank = is_near ? myr_distance(centre, target) : MYR_OUT_OF_REACH + myr_distance(from, centre);
        if (rank >= least || myr_are_cut_off(ai->graph, from, centre)) continue;
        least = rank;
        best = (leader){true, is_near, centre};
    }
    return best;
}

// Fast units wait for the line to pass them, follow it, and join in when it meets the enemy.
static void escort_line(myr_ai *ai, uint32_t sector, myr_point target) {
    myr_point at = myr_force_centre(&ai->sectors[sector].own_fast);
    leader line = find_leader(ai, at, target);
    myr_fixed own_way = myr_distance(at, target), line_way = myr_distance(line.at, target);
    myr_order order = {.verb = MYR_ATTACK_MOVE, .point = line.at};
    if (!line.is_found || (line.is_near && line_way < CONTACT_PX * MYR_PX))
        order.point = target;
    else if (line.is_near && own_way < line_way + CONTACT_PX / 2 * MYR_PX)
        order = (myr_order){.verb = MYR_STOP};
    else if (line.is_near)
        order.point = myr_step_toward(at, target, own_way - line_way - CONTACT_PX / 4 * MYR_PX);
    myr_ai_order_fast_units(ai, myr_ai_sector_box(ai, sector), order);
}

// False if nothing was due there.
static bool direct_sector(myr_ai *ai, uint32_t sector, bool keeps_together) {
    const myr_ai_sector *here = &ai->sectors[sector];
    myr_force leading = keeps_together ? line_of(here) : here->own;
    uint32_t phase = ai->memory.turn + sector;
    bool advances = leading.count && (phase % REORDER_TURNS == 0 || myr_force_is_mostly_idle(&leading));
    bool escorts = keeps_together && here->own_fast.count && (advances || phase % ESCORT_TURNS == 0);
    if (!advances && !escorts) return false;
    myr_point target = myr_ai_choose_target(ai, myr_force_centre(&here->own));
    if (advances)
        myr_ai_order_army(ai, myr_ai_sector_box(ai, sector),
                          (myr_order){.verb = MYR_ATTACK_MOVE, .point = target, .keep_pace = keeps_together});
    if (escorts) escort_line(ai, sector, target);
    return true;
}

void myr_ai_fight_battle(myr_ai *ai) {
    bool keeps_together = ai->difficulty->keeps_pace && has_line(ai);
    // The orders may run out, so each turn starts somewhere else.
    uint32_t first = myr_ai_random_below(ai, ai->sector_count), directed = 0;
    for (uint32_t i = 0; i < ai->sector_count && MYR_MAX(directed, ai->order_count + 1) < MYR_MAX_AI_ORDERS;
         i++)
        directed += direct_sector(ai, (first + i) % ai->sector_count, keeps_together);
}
