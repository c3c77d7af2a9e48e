// How many specialists a bot wants. Most amounts are so many seconds of its income.
#include "shared/ai/specialists.h"

enum {
    SCOUTING_SECONDS = 1,
    REPAIR_SECONDS = 1,
    AIR_RAID_SECONDS = 24,
    SEA_RAID_SECONDS = 16,
    HOVER_RAID_SECONDS = 10,
    ASSAULT_SECONDS = 40,
    MOST_ASSAULT_SECONDS = 120,
    UNIT_CAP_PER_INCOME = 20,
    ASSAULT_DOUBLING_TURNS = 700,
    AIR_DEFENCE_PERCENT = 40, // of the enemy's air raiders; and likewise
    INTERCEPTION_PERCENT = 50,
    FEARED_AIR_SECONDS = 15, // it prepares for no more until they attack, since air defence wins no ground
    SHORT_CUT_PERCENT = 125, // a drive this long, against the straight way over water, calls for hovercraft
    CROSSING_SAMPLES = 32,
    LEAST_WET_SAMPLES = 4,
    WITHOUT_LIMIT = INT32_MAX,
};

static bool is_water_a_short_cut(const myr_ai *ai) {
    myr_point home = ai->view.home, rival = myr_ai_nearest_rival(ai, home);
    myr_fixed straight = myr_distance(home, rival);
    uint32_t wet = 0;
    for (int32_t i = 0; i < CROSSING_SAMPLES; i++)
        wet += myr_map_terrain_at(ai->map, myr_step_toward(home, rival, straight / CROSSING_SAMPLES * i)) ==
               MYR_WATER;
    return wet >= LEAST_WET_SAMPLES &&
           myr_driving_distance(&ai->to_rivals, home) * 100 > (int64_t)straight * SHORT_CUT_PERCENT;
}

static bool makes_army(const myr_ai *ai, uint32_t factory) {
    for (uint32_t kind = 0; kind < ai->defs->count; kind++)
        if (ai->defs->kinds[factory].makes[kind] && ai->role_of_kind[kind] != MYR_ROLE_COUNT) return true;
    return false;
}

// Where an army is of no use, or none can be had, the raiders have to win the match.
static bool relies_on_raiders(const myr_ai *ai) {
    for (uint32_t kind = 0; kind < ai->defs->count; kind++)
        if (ai->view.has_kind[kind] && myr_ai_kind_has(ai, kind, MYR_FACTORY) &&
            !myr_ai_kind_has(ai, kind, MYR_VITAL) && makes_army(ai, kind))
            return myr_ai_is_marooned(ai);
    return true;
}

// Armies can hold a pass against each other for ever, but aircraft need no pass. Assaults grow until one is
// more than the rival has prepared for.
static void plan_assault(myr_ai *ai, uint64_t income) {
    uint32_t first = ai->difficulty->assault_turn;
    if (!first || ai->memory.turn < first || !ai->view.has_home) return;
    uint64_t seconds =
        ASSAULT_SECONDS + (uint64_t)ASSAULT_SECONDS * (ai->memory.turn - first) / ASSAULT_DOUBLING_TURNS;
    // A rich bot would otherwise wait for more aircraft than it has room for.
    income = MYR_MIN(income, ai->view.self.unit_cap / UNIT_CAP_PER_INCOME);
    ai->view.assault_worth = MYR_MIN(seconds, MOST_ASSAULT_SECONDS) * income;
    ai->view.demand[MYR_AIR_RAID_DUTY] = (int64_t)ai->view.assault_worth * 5 / 4;
}

// The enemy's aircraft that are over its own units or buildings.
static int64_t aircraft_overhead(const myr_ai *ai) {
    uint64_t worth = 0;
    for (uint32_t i = 0; ai->view.enemy_air_worth && i < ai->sector_count; i++)
        if (ai->sectors[i].own.count || ai->sectors[i].own_buildings_worth)
            worth += ai->sectors[i].enemy_aircraft.worth;
    return (int64_t)worth;
}

void myr_ai_weigh_demand(myr_ai *ai) {
    int64_t *demand = ai->view.demand, income = ai->view.self.income_per_second / MYR_RESOURCE,
            overhead = aircraft_overhead(ai);
    int64_t enemy_air = MYR_MAX(MYR_MIN(ai->memory.enemy_air_worth, income * FEARED_AIR_SECONDS), overhead);
    bool branches_out = myr_ai_branches_out(ai);
    demand[MYR_AIR_DEFENCE_DUTY] = enemy_air * AIR_DEFENCE_PERCENT / 100;
    demand[MYR_INTERCEPTION_DUTY] = income * SCOUTING_SECONDS + enemy_air * INTERCEPTION_PERCENT / 100;
    demand[MYR_REPAIR_DUTY] = branches_out && ai->view.patient.id ? income * REPAIR_SECONDS : 0;
    demand[MYR_AIR_RAID_DUTY] = income * AIR_RAID_SECONDS;
    demand[MYR_SEA_RAID_DUTY] = income * SEA_RAID_SECONDS;
    demand[MYR_HOVER_RAID_DUTY] = branches_out && is_water_a_short_cut(ai) ? income * HOVER_RAID_SECONDS : 0;
    plan_assault(ai, (uint64_t)income);
    bool is_all_in = relies_on_raiders(ai);
    for (uint32_t duty = 0; duty < MYR_NO_DUTY; duty++) {
        if (duty < MYR_WING_COUNT && is_all_in) demand[duty] = WITHOUT_LIMIT;
        demand[duty] -= (int64_t)ai->view.corps[duty].force.worth;
    }
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++)
        for (const uint8_t *kind = it->queue; kind < it->queue + it->queue_length; kind++)
            demand[ai->duty_of_kind[*kind]] -=
                (int64_t)myr_ai_worth_of(ai, *kind) * ai->defs->kinds[*kind].squad;
}

int myr_ai_choose_specialist(myr_ai *ai, const myr_building *factory) {
    // Specialists get one squad in a queue, so that the army is never without its factories.
    if (factory->queue_length && ai->duty_of_kind[factory->queue[factory->queue_length - 1]] != MYR_NO_DUTY &&
        makes_army(ai, factory->kind) && !myr_ai_is_marooned(ai))
        return -1;
    int chosen = -1;
    for (uint32_t kind = 0, found = 0; kind < ai->defs->count; kind++) {
        uint32_t duty = ai->duty_of_kind[kind];
        if (duty == MYR_NO_DUTY || ai->view.demand[duty] <= 0 || !myr_ai_can_make(ai, factory->kind, kind))
            continue;
        if (myr_ai_random_below(ai, ++found) == 0) chosen = (int)kind;
    }
    if (chosen >= 0)
        ai->view.demand[ai->duty_of_kind[chosen]] -=
            (int64_t)myr_ai_worth_of(ai, (uint32_t)chosen) * ai->defs->kinds[chosen].squad;
    return chosen;
}
