// Turns the plan into orders.
#include "shared/ai/objectives/fronts.h"

enum {
    SPREAD_PERCENT = 60,
    REINFORCEMENT_SHARE = 60
}; // a place's squads count as one part in so many of the army

// Each place is looked at once in so many turns, which is most of what sets the levels apart.
static bool is_due(const myr_ai *ai, uint32_t place, uint32_t slowness) {
    static const uint32_t turns[] = {
        [MYR_NO_BOT] = 1, [MYR_EASY_BOT] = 24, [MYR_NORMAL_BOT] = 9, [MYR_HARD_BOT] = 3, [MYR_RUSH_BOT] = 9};
    return (ai->memory.turn + place) % (turns[ai->view.level] * slowness) == 0;
}

// A line across the way there. Lines go by wide lanes, where blocks would queue at each corner. Sectors keep
// their depth, so that their lines lie one behind another.
static myr_order line_across(const myr_ai *ai, uint32_t sector, const myr_objective *from,
                             const myr_objective *to) {
    myr_box box = myr_ai_sector_box(ai, sector);
    myr_point middle = {box.low.x / 2 + box.high.x / 2, box.low.y / 2 + box.high.y / 2},
              origin = from == to ? middle : from->at;
    myr_angle ahead = myr_angle_of((float)(to->at.x - origin.x), (float)(to->at.y - origin.y));
    double depth =
        ((double)(middle.x - origin.x) * myr_cos(ahead) + (double)(middle.y - origin.y) * myr_sin(ahead)) /
        MYR_MAX(from->radius, 1);
    myr_fixed reach = to->radius / 100 * SPREAD_PERCENT;
    myr_point at =
        myr_ai_onto_map(ai, myr_advance(to->at, ahead, (myr_fixed)(MYR_CLAMP(depth, -1, 1) * reach)));
    return (myr_order){
        .verb = MYR_ATTACK_MOVE,
        .in_line = true,
        .point = myr_ai_onto_map(ai, myr_advance(at, (myr_angle)(ahead - MYR_FULL_TURN / 4), reach)),
        .line_end = myr_ai_onto_map(ai, myr_advance(at, (myr_angle)(ahead + MYR_FULL_TURN / 4), reach))};
}

// The nearest enemies within the place. False if there are none.
static bool find_intruders(const myr_ai *ai, const myr_fronts *fronts, const myr_place *place, myr_point from,
                           myr_point *nearest) {
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; place->enemy && i < ai->sector_count; i++) {
        if (!ai->sectors[i].enemy.worth || &fronts->places[fronts->place_of_sector[i]] != place) continue;
        myr_point at = myr_force_centre(&ai->sectors[i].enemy);
        if (myr_distance(at, place->objective->at) > place->objective->radius / 4 * 5 ||
            myr_distance_squared(from, at) >= least)
            continue;
        least = myr_distance_squared(from, at);
        *nearest = at;
    }
    return least < INT64_MAX;
}

static void direct_sector(myr_ai *ai, myr_fronts *fronts, uint32_t sector) {
    const myr_force *force = &ai->sectors[sector].own;
    myr_place *place = &fronts->places[fronts->place_of_sector[sector]];
    const myr_objective *here = place->objective;
    myr_point at = myr_force_centre(force);
    myr_order order = {.verb = MYR_ATTACK_MOVE};
    bool is_under_way = !myr_force_is_mostly_idle(force) && here->region;
    if (is_under_way && place->is_reserve) return;
    if (place->goal != MYR_NO_PLACE && place->own - (int64_t)force->worth / 2 > place->kept) {
        place->own -= (int64_t)force->worth;
        order = line_across(ai, sector, here, fronts->places[place->goal].objective);
    } else if (is_under_way) {
        return;
    } else if (!find_intruders(ai, fronts, place, at, &order.point)) {
        if (myr_distance(at, here->at) < here->radius / 10 * 9) return;
        order = line_across(ai, sector, here, here);
    }
    myr_ai_order_army(ai, myr_ai_sector_box(ai, sector), order);
}

static void direct_reinforcements(myr_ai *ai, myr_fronts *fronts, const myr_place *staging) {
    MYR_FOR_PLACES(place, fronts) {
        const myr_objective *it = place->objective;
        if (!it->reinforces || it->holder != (int)ai->player) continue;
        uint8_t own = (uint8_t)(place - fronts->places);
        uint8_t goal = place->is_front
                           ? own
                           : myr_fronts_assign(fronts, place, fronts->own / REINFORCEMENT_SHARE + 1, staging);
        myr_point point = fronts->places[goal].objective->at;
        bool is_so =
            goal == own ? !it->has_rally : it->has_rally && myr_distance(it->rally, point) < MYR_TILE;
        if (!is_so && is_due(ai, own, 2))
            myr_ai_order_player(ai, (myr_order){.verb = MYR_SET_OBJECTIVE_RALLY,
                                                .number = (uint32_t)(it - ai->view.objectives->list),
                                                .point = point});
    }
}

bool myr_ai_play_for_objectives(myr_ai *ai) {
    myr_fronts fronts;
    if (!myr_fronts_survey(ai, &fronts) || myr_ai_is_base_attacked(ai)) return false;
    direct_reinforcements(ai, &fronts, myr_fronts_plan(ai, &fronts));
    for (uint32_t sector = 0; sector < ai->sector_count; sector++)
        if (ai->sectors[sector].own.count && is_due(ai, fronts.place_of_sector[sector], 1))
            direct_sector(ai, &fronts, sector);
    return true;
}
