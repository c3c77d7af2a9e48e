// What a bot produces.
#include "shared/ai/specialists.h"

enum {
    QUEUE_LENGTH = 2,
    RALLY_SLACK_TILES = 5,
    MOST_ORDERS = MYR_MAX_AI_ORDERS / 2, // the rest are for the army
    COUNTER_SHARE = 60,                  // added to a mix of 100
    NEAR_CAP_PERCENT = 60,
    PARTY_CAP_PERCENT = 90,
    DELIVERY_TURNS = 50, // what is ordered later would miss the party
    WEIGHT_SCALE = 100000,
    LEAST_BUILDERS = 2,
    INCOME_PER_BUILDER = 7,         // up to its level's number
    INCOME_PER_EXTRA_BUILDER = 100, // and beyond that
};

// Near the cap, room is scarcer than resources. And an army so large cannot all reach the front, where only
// long guns fire from the ranks behind.
static void choose_mix(const myr_ai *ai, uint32_t mix[MYR_ROLE_COUNT]) {
    uint64_t enemy_worth = 0;
    bool is_near_cap = myr_ai_has_filled_cap(ai, NEAR_CAP_PERCENT);
    for (uint32_t role = 0; role < MYR_ROLE_COUNT; role++) {
        mix[role] = (is_near_cap ? ai->difficulty->capped_mix : ai->difficulty->mix)[role];
        enemy_worth += ai->memory.enemy_worth[role];
    }
    for (uint32_t role = 0; role < MYR_ROLE_COUNT && ai->difficulty->counters && enemy_worth; role++)
        mix[(role + 1) % MYR_ROLE_COUNT] +=
            (uint32_t)((uint64_t)ai->memory.enemy_worth[role] * COUNTER_SHARE / enemy_worth);
}

// At random, weighted so that each role gets its share of the spending. -1 if the factory has nothing to add.
static int choose_squad(myr_ai *ai, uint32_t factory, const uint32_t mix[MYR_ROLE_COUNT]) {
    int chosen = -1;
    uint32_t total = 0;
    for (uint32_t i = 0; i < ai->defs->count; i++) {
        const myr_kind *kind = &ai->defs->kinds[i];
        if (ai->role_of_kind[i] == MYR_ROLE_COUNT || !mix[ai->role_of_kind[i]] ||
            ai->duty_of_kind[i] != MYR_NO_DUTY || !myr_ai_can_make(ai, factory, i))
            continue;
        uint32_t weight = mix[ai->role_of_kind[i]] * WEIGHT_SCALE / MYR_MAX(kind->cost * kind->squad, 1) + 1;
        total += weight;
        if (myr_ai_random_below(ai, total) < weight) chosen = (int)i;
    }
    return chosen;
}

static int find_builder_kind(const myr_ai *ai, const myr_kind *factory) {
    for (uint32_t i = 0; i < ai->defs->count; i++)
        if (factory->makes[i] && myr_ai_kind_has(ai, i, MYR_BUILDER)) return (int)i;
    return -1;
}

static bool is_own_factory(const myr_ai *ai, const myr_building *building) {
    return building->player == ai->player && building->finished &&
           myr_ai_kind_has(ai, building->kind, MYR_FACTORY);
}

static uint32_t count_missing_builders(const myr_ai *ai) {
    uint32_t have = ai->view.builder_count;
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++)
        for (uint32_t i = 0; i < it->queue_length; i++)
            have += myr_ai_kind_has(ai, it->queue[i], MYR_BUILDER);
    int64_t income = ai->view.self.income_per_second / MYR_RESOURCE;
    int64_t affordable = MYR_MIN(LEAST_BUILDERS + income / INCOME_PER_BUILDER, 3 * ai->difficulty->builders);
    uint32_t wanted =
        (uint32_t)MYR_MIN(ai->difficulty->builders + income / INCOME_PER_EXTRA_BUILDER, affordable);
    return wanted > have ? wanted - have : 0;
}

// A vital building makes builders, and scouts when there are none. The army is the factories' work.
static int choose_product(myr_ai *ai, const myr_building *factory, const uint32_t mix[MYR_ROLE_COUNT],
                          uint32_t *missing_builders) {
    const myr_kind *kind = &ai->defs->kinds[factory->kind];
    bool is_home = factory->at.x == ai->view.home.x && factory->at.y == ai->view.home.y;
    int builder = find_builder_kind(ai, kind);
    if (is_home && builder >= 0 && *missing_builders) {
        --*missing_builders;
        return builder;
    }
    if (!(kind->components & MYR_VITAL)) {
        int specialist = myr_ai_choose_specialist(ai, factory);
        return specialist >= 0 ? specialist : choose_squad(ai, factory->kind, mix);
    }
    bool needs_scouts = ai->difficulty->scouts && !ai->view.scouts.count && !factory->queue_length;
    return needs_scouts ? choose_squad(ai, factory->kind, mix) : -1;
}

static void direct_factory(myr_ai *ai, const myr_building *factory, const uint32_t mix[MYR_ROLE_COUNT],
                           bool supplies_party, uint32_t *missing_builders) {
    static const uint32_t party_mix[MYR_ROLE_COUNT] = {[MYR_FAST_ROLE] = 1};
    if (factory->repeats) myr_ai_order_unit(ai, factory->id, (myr_order){.verb = MYR_SET_REPEAT});
    myr_point rally = supplies_party ? ai->memory.party_point : ai->view.rally;
    bool has_rally = factory->rally_count &&
                     myr_box_holds(myr_box_around(rally, RALLY_SLACK_TILES * MYR_TILE), factory->rallies[0]);
    if (!has_rally) myr_ai_order_unit(ai, factory->id, (myr_order){.verb = MYR_SET_RALLY, .point = rally});
    // Waiting factories draw lots for room under the cap, so the others leave some for the party.
    if (supplies_party ? ai->memory.party_turns < DELIVERY_TURNS
                       : ai->memory.party_turns && myr_ai_has_filled_cap(ai, PARTY_CAP_PERCENT) &&
                             !myr_ai_kind_has(ai, factory->kind, MYR_VITAL))
        return;
    // At the cap a queue moves slowly, and a long one would be out of date.
    uint32_t wanted = myr_ai_is_at_cap(ai) ? 1 : QUEUE_LENGTH;
    for (uint32_t length = factory->queue_length; length < wanted; length++) {
        int product = supplies_party ? choose_squad(ai, factory->kind, party_mix)
                                     : choose_product(ai, factory, mix, missing_builders);
        if (product < 0) return;
        myr_ai_order_unit(ai, factory->id,
                          (myr_order){.verb = MYR_PRODUCE, .kind = (uint8_t)product, .number = 1});
        if (myr_ai_kind_has(ai, factory->kind, MYR_VITAL)) return;
    }
}

// One factory makes the parties, and nothing else. It is the same from turn to turn, whatever the order of
// the view.
static const myr_building *find_party_factory(const myr_ai *ai) {
    const myr_building *chosen = NULL;
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
        if (!is_own_factory(ai, it) || myr_ai_kind_has(ai, it->kind, MYR_VITAL) ||
            (chosen && chosen->id < it->id))
            continue;
        for (uint32_t kind = 0; kind < ai->defs->count; kind++)
            if (ai->role_of_kind[kind] == MYR_FAST_ROLE && ai->duty_of_kind[kind] == MYR_NO_DUTY &&
                myr_ai_can_make(ai, it->kind, kind))
                chosen = it;
    }
    return chosen;
}

void myr_ai_direct_factories(myr_ai *ai) {
    uint32_t mix[MYR_ROLE_COUNT], missing_builders = count_missing_builders(ai),
                                  count = ai->view.building_count;
    choose_mix(ai, mix);
    const myr_building *party_factory = ai->memory.party_turns ? find_party_factory(ai) : NULL;
    // The orders may run out, so each turn starts somewhere else.
    for (uint32_t i = 0, first = myr_ai_random_below(ai, count); i < count && ai->order_count < MOST_ORDERS;
         i++) {
        const myr_building *building = &ai->buildings[(first + i) % count];
        if (is_own_factory(ai, building))
            direct_factory(ai, building, mix, building == party_factory, &missing_builders);
    }
}
