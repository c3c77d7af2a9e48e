// Parts of the army that are sent on tasks of their own: defenders and raiders.
#include "shared/ai/army.h"

#include <math.h>

enum {
    DEFENCE_ODDS = 2,
    DOORSTEP_PX = 3000,
    LEAST_PARTY = 8,    // units
    PARTY_ROOM_PX = 90, // half the side of a crowd is this times the root of its count
    RAID_SECONDS = 15,  // a raid is worth this much income
};

// Attack-moves about that much of a sector's units, and takes the sector off this turn's list.
// Returns the worth that went; zero once the turn has no orders left.
static uint64_t detach(myr_ai *ai, uint32_t sector, uint64_t worth, myr_point to) {
    myr_force *own = &ai->sectors[sector].own;
    myr_box box = myr_ai_sector_box(ai, sector);
    uint64_t count = worth < own->worth ? MYR_MAX(own->count * worth / own->worth, LEAST_PARTY) : own->count;
    if (count * 2 < own->count)
        box = myr_box_around(myr_force_centre(own), myr_from_px(PARTY_ROOM_PX * sqrtf((float)count)));
    else
        worth = own->worth;
    *own = (myr_force){0};
    return myr_ai_order_army(ai, box, (myr_order){.verb = MYR_ATTACK_MOVE, .point = to}) ? worth : 0;
}

// MYR_AI_SECTORS if it has no units in the box.
static uint32_t nearest_force(const myr_ai *ai, myr_box within, myr_point to) {
    uint32_t nearest = MYR_AI_SECTORS;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < ai->sector_count; i++) {
        if (!ai->sectors[i].own.count) continue;
        myr_point centre = myr_force_centre(&ai->sectors[i].own);
        if (myr_distance_squared(centre, to) >= least || !myr_box_holds(within, centre)) continue;
        least = myr_distance_squared(centre, to);
        nearest = i;
    }
    return nearest;
}

static void send_nearest(myr_ai *ai, myr_box within, uint64_t worth, myr_point to) {
    for (uint64_t sent = 0; sent < worth && ai->order_count < MYR_MAX_AI_ORDERS;) {
        uint32_t sector = nearest_force(ai, within, to);
        if (sector == MYR_AI_SECTORS) return;
        sent += detach(ai, sector, worth - sent, to);
    }
}

typedef struct {
    uint64_t worth, strongest;
    myr_point at; // of the strongest part
} threat;

static void add_to_threat(threat *sum, const myr_force *enemy) {
    sum->worth += enemy->worth;
    if (enemy->worth <= sum->strongest) return;
    sum->strongest = enemy->worth;
    sum->at = myr_force_centre(enemy);
}

static myr_box widen(const myr_ai *ai, myr_box box, myr_fixed by) {
    return (myr_box){{box.low.x - by, box.low.y - by},
                     myr_ai_onto_map(ai, (myr_point){box.high.x + by, box.high.y + by})};
}

// While a wave is out, it is not called back for those who are still beyond the rally point.
static bool is_at_home(const myr_ai *ai, const myr_deployment *army, myr_point place) {
    int64_t beyond_rally = ai->memory.wave_worth ? DOORSTEP_PX * MYR_PX : DOORSTEP_PX * MYR_PX + army->reach;
    return myr_driving_distance(&ai->to_home, place) <=
           myr_driving_distance(&ai->to_home, ai->view.rally) + beyond_rally;
}

bool myr_ai_defend(myr_ai *ai, const myr_deployment *army) {
    threat at_home = {0}, at_outposts = {0};
    for (const myr_ai_sector *it = ai->sectors; it < ai->sectors + ai->sector_count; it++) {
        if (!it->enemy.worth) continue;
        myr_point centre = myr_force_centre(&it->enemy);
        if (myr_are_cut_off(ai->graph, ai->view.home, centre)) continue;
        if (is_at_home(ai, army, centre))
            add_to_threat(&at_home, &it->enemy);
        else if (it->own_buildings_worth)
            add_to_threat(&at_outposts, &it->enemy);
    }
    bool is_serious = at_home.worth * 8 > army->gathered_worth;
    if (ai->memory.turn % MYR_AI_REORDER_TURNS) return is_serious;

    // An attack under way goes on, but for those of it who have only just left.
    myr_box reserve =
        ai->memory.wave_worth ? widen(ai, army->gather, army->reach) : (myr_box){.high = ai->map->size};
    if (at_home.worth)
        send_nearest(ai, reserve, is_serious ? UINT64_MAX : at_home.worth * DEFENCE_ODDS, at_home.at);
    // An outpost that would cost the next wave is given up.
    if (!is_serious && at_outposts.worth && at_outposts.worth * 6 < army->gathered_worth &&
        !ai->memory.wave_worth)
        send_nearest(ai, reserve, at_outposts.strongest * DEFENCE_ODDS, at_outposts.at);
    return is_serious;
}

// The enemy building that is nearest to home, and furthest from its owner's.
static const myr_building *choose_raid_target(const myr_ai *ai) {
    int64_t least_exposure = myr_driving_distance(&ai->to_rivals, ai->view.home) / 3, best = INT64_MIN;
    const myr_building *prey = NULL;
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
        if (!myr_ai_is_enemy(ai, it->player)) continue;
        int64_t exposure = myr_driving_distance(&ai->to_rivals, it->at),
                way = myr_driving_distance(&ai->to_home, it->at);
        int64_t score = 2 * exposure - way;
        if (way == MYR_OUT_OF_REACH || exposure < least_exposure || score <= best) continue;
        best = score;
        prey = it;
    }
    return prey;
}

void myr_ai_raid(myr_ai *ai, const myr_deployment *army) {
    uint64_t worth = (uint64_t)ai->view.self.income_per_second / MYR_RESOURCE * RAID_SECONDS;
    if (!ai->difficulty->raid_turns || ai->memory.turn - ai->memory.raid_turn < ai->difficulty->raid_turns ||
        army->gathered_worth - army->leaving_worth < 2 * worth)
        return;
    const myr_building *prey = choose_raid_target(ai);
    if (!prey) return;
    ai->memory.raid_turn = ai->memory.turn;
    send_nearest(ai, myr_box_around(ai->view.rally, army->reach), worth, prey->at);
}
