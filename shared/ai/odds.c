// How an attack would go, judged from what the bot has seen.
#include "shared/ai/state.h"

enum {
    VITAL_COST_SHARE = 10, // a vital building's guns are worth one part in so many of its cost
    MARCH_PX = 200,        // in a second
};

typedef struct {
    uint64_t worth; // of the enemies' armies and armed buildings
    uint32_t factories, own_factories;
    bool has_found_base;
} intelligence;

static intelligence gather_intelligence(const myr_ai *ai, myr_point base) {
    intelligence known = {0};
    for (uint32_t role = 0; role < MYR_ROLE_COUNT; role++) known.worth += ai->memory.enemy_worth[role];
    bool has_seen_army = known.worth > 0;
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
        bool is_vital = myr_ai_kind_has(ai, it->kind, MYR_VITAL),
             is_factory = !is_vital && myr_ai_kind_has(ai, it->kind, MYR_FACTORY);
        known.own_factories += is_factory && it->player == ai->player;
        if (!myr_ai_is_enemy(ai, it->player)) continue;
        known.factories += is_factory;
        known.has_found_base |= is_vital && !myr_distance_squared(it->at, base);
        if (myr_ai_is_gun(ai, it->kind))
            known.worth += ai->defs->kinds[it->kind].cost / (is_vital ? VITAL_COST_SHARE : 1);
    }
    // An army was made somewhere.
    if (has_seen_army) known.factories = MYR_MAX(known.factories, 1);
    return known;
}

// The rival's factories are taken to work as the bot's own do, from its last look until halfway through the
// march. What they make after that is matched by the next wave.
bool myr_ai_is_ahead(const myr_ai *ai, uint64_t worth) {
    myr_point base = myr_ai_nearest_rival(ai, ai->view.home);
    int64_t way = myr_driving_distance(&ai->to_rivals, ai->view.home);
    uint32_t turns_unseen = myr_ai_turns_unseen(ai, base);
    if (!ai->difficulty->odds_percent || way == MYR_OUT_OF_REACH || turns_unseen == UINT32_MAX) return false;
    intelligence known = gather_intelligence(ai, base);
    double seconds =
        (double)turns_unseen * MYR_AI_TURN_TICKS / MYR_TICK_HZ + (double)way / MYR_PX / MARCH_PX / 2;
    double income = (double)ai->view.self.income_per_second / MYR_RESOURCE * known.factories /
                    MYR_MAX(known.own_factories, 1);
    return known.has_found_base &&
           (double)worth * 100 >= ((double)known.worth + income * seconds) * ai->difficulty->odds_percent;
}
