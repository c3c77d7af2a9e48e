// What a bot builds beyond extractors, guns and factories for its army.
#include "shared/ai/specialists.h"

#include "shared/world/site.h"

enum {
    TIER_SECONDS = 20, // it is rich enough for what costs this much of its income
    INCOME_PER_AIRFIELD = 150,
    MOST_AIR_DEFENCES = 8,
    AIR_DEFENCE_TILES = 10, // one covers what stands this near
    BASE_TILES = 12,
    UPGRADES_AT_ONCE = 2,
    SHORE_TURNS = 8,     // between searches for a shore
    SHORE_TILES = 70,    // how far from home it may be
    OFF_ROAD_TILES = 12, // a shipyard stands at least this much out of the army's way
    SHORE_SEARCH_TILES = 6,
    SHORES_TRIED = 6,
};

typedef bool kind_test(const myr_ai *ai, uint32_t kind);

static bool is_air_defence(const myr_ai *ai, uint32_t kind) {
    return ai->duty_of_kind[kind] == MYR_AIR_DEFENCE_DUTY;
}

static bool is_radar(const myr_ai *ai, uint32_t kind) {
    return ai->defs->kinds[kind].radar > 0;
}

static bool is_airfield(const myr_ai *ai, uint32_t kind) {
    return myr_ai_makes_duty(ai, kind, MYR_AIR_RAID_DUTY) ||
           myr_ai_makes_duty(ai, kind, MYR_INTERCEPTION_DUTY);
}

static bool is_shipyard(const myr_ai *ai, uint32_t kind) {
    return myr_ai_makes_duty(ai, kind, MYR_SEA_RAID_DUTY);
}

static bool is_missing_prerequisite(const myr_ai *ai, uint32_t kind) {
    for (uint32_t other = 0; other < ai->defs->count && !ai->view.has_kind[kind]; other++)
        if (ai->defs->kinds[other].needs[kind]) return true;
    return false;
}

// Finds the cheapest such kind that the builder can make now.
static bool choose_kind(const myr_ai *ai, uint32_t builder, kind_test *is_wanted, myr_building_plan *plan) {
    uint32_t least = UINT32_MAX;
    for (uint32_t kind = 0; kind < ai->defs->count; kind++) {
        if (ai->defs->kinds[kind].cost >= least || !myr_ai_can_make(ai, builder, kind) ||
            !is_wanted(ai, kind))
            continue;
        least = ai->defs->kinds[kind].cost;
        plan->kind = kind;
    }
    return least < UINT32_MAX;
}

// Of that kind in the box: what stands, and what builders are on their way to.
static uint32_t count_in(const myr_ai *ai, uint32_t kind, myr_box box) {
    uint32_t count = 0;
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++)
        count += it->player == ai->player && it->kind == kind && it->finished && myr_box_holds(box, it->at);
    for (const myr_build_task *it = ai->memory.build_tasks;
         it < ai->memory.build_tasks + ai->memory.build_task_count; it++)
        count += it->kind == kind && myr_box_holds(box, it->at);
    return count;
}

static uint32_t count_of(const myr_ai *ai, uint32_t kind) {
    return count_in(ai, kind, (myr_box){.high = ai->map->size});
}

static uint32_t income_of(const myr_ai *ai) {
    return (uint32_t)MYR_MIN(ai->view.self.income_per_second / MYR_RESOURCE, INT32_MAX / TIER_SECONDS);
}

static bool knows_of_airfield(const myr_ai *ai) {
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++)
        if (myr_ai_is_enemy(ai, it->player) && is_airfield(ai, it->kind)) return true;
    return false;
}

// Two at home, then one by each building that has none, the costliest first.
static bool plan_air_defence(myr_ai *ai, uint32_t builder, myr_building_plan *plan) {
    if (!choose_kind(ai, builder, is_air_defence, plan)) return false;
    uint64_t wanted = ai->memory.enemy_air_worth / myr_ai_worth_of(ai, plan->kind) + knows_of_airfield(ai);
    if (count_of(ai, plan->kind) >= MYR_MIN(wanted, MOST_AIR_DEFENCES)) return false;
    plan->tiles = AIR_DEFENCE_TILES / 2.0F;
    plan->gap = 1;
    uint64_t most = 0;
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
        if (it->player != ai->player || myr_ai_worth_of(ai, it->kind) <= most) continue;
        uint32_t cover = count_in(ai, plan->kind, myr_box_around(it->at, AIR_DEFENCE_TILES * MYR_TILE));
        if (cover > myr_ai_kind_has(ai, it->kind, MYR_VITAL)) continue;
        most = myr_ai_worth_of(ai, it->kind);
        plan->at = it->at;
    }
    return most > 0;
}

// At random, since the ground nearest to home may be full.
static float base_tiles(myr_ai *ai) {
    return (float)(BASE_TILES + myr_ai_random_below(ai, BASE_TILES));
}

static bool plan_airfield(myr_ai *ai, uint32_t builder, myr_building_plan *plan) {
    *plan = (myr_building_plan){.at = ai->view.home, .tiles = base_tiles(ai), .gap = 1};
    bool relies_on_air = myr_ai_is_marooned(ai) || ai->view.assault_worth;
    uint32_t wanted = 1 + income_of(ai) * (relies_on_air ? 6 : 1) / INCOME_PER_AIRFIELD;
    return myr_ai_branches_out(ai) && choose_kind(ai, builder, is_airfield, plan) &&
           count_of(ai, plan->kind) < wanted;
}

static bool plan_radar(myr_ai *ai, uint32_t builder, myr_building_plan *plan) {
    *plan = (myr_building_plan){.at = ai->view.rally, .tiles = base_tiles(ai), .gap = 2};
    return myr_ai_branches_out(ai) && choose_kind(ai, builder, is_radar, plan) && !count_of(ai, plan->kind);
}

static float longest_range_made(const myr_ai *ai, uint32_t shipyard) {
    float longest = 0;
    for (uint32_t kind = 0; kind < ai->defs->count; kind++)
        if (ai->defs->kinds[shipyard].makes[kind] && ai->duty_of_kind[kind] == MYR_SEA_RAID_DUTY)
            longest = MYR_MAX(longest, ai->defs->kinds[kind].turrets[0].range);
    return longest;
}

static bool leads_to_enemy(const myr_ai *ai, myr_point water, float range) {
    myr_point station;
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++)
        if (myr_ai_is_enemy(ai, it->player) && myr_ai_find_station(ai, water, it->at, range, &station))
            return true;
    // With no way over land, boats are worth a try before it has seen anything.
    return myr_ai_is_marooned(ai) &&
           myr_ai_find_station(ai, water, myr_ai_nearest_rival(ai, water), 2 * range, &station);
}

static bool is_out_of_the_way(const myr_ai *ai, myr_point at) {
    int64_t from_home = myr_driving_distance(&ai->to_home, at);
    if (from_home > (int64_t)SHORE_TILES * MYR_TILE || ai->memory.shunned_for[myr_ai_sector_at(ai, at)])
        return false;
    return from_home + myr_driving_distance(&ai->to_rivals, at) >
           myr_driving_distance(&ai->to_rivals, ai->view.home) + (int64_t)OFF_ROAD_TILES * MYR_TILE;
}

static bool find_shore_by(const myr_ai *ai, myr_point water, myr_building_plan *plan) {
    const myr_kind *kind = &ai->defs->kinds[plan->kind];
    int64_t least = INT64_MAX;
    for (int32_t down = -SHORE_SEARCH_TILES; down <= SHORE_SEARCH_TILES; down++) {
        for (int32_t across = -SHORE_SEARCH_TILES; across <= SHORE_SEARCH_TILES; across++) {
            myr_site site =
                myr_site_at(kind, (myr_point){water.x + across * MYR_TILE, water.y + down * MYR_TILE});
            myr_point at = myr_site_centre(site);
            if (myr_distance_squared(at, water) >= least ||
                myr_site_check(site, kind, ai->map, ai->defs, ai->buildings, ai->view.building_count) !=
                    MYR_SITE_FREE ||
                !is_out_of_the_way(ai, at))
                continue;
            least = myr_distance_squared(at, water);
            plan->at = at;
        }
    }
    return least < INT64_MAX;
}

// Tries a few places at random, of those where the sea comes near to home.
static bool plan_shipyard(myr_ai *ai, uint32_t builder, myr_building_plan *plan) {
    const myr_area_graph *sea = ai->graph->sea;
    if (!sea || ai->memory.turn % SHORE_TURNS || !myr_ai_branches_out(ai) ||
        !choose_kind(ai, builder, is_shipyard, plan) || count_of(ai, plan->kind))
        return false;
    for (uint32_t tried = 0; tried < SHORES_TRIED; tried++) {
        myr_angle bearing = (myr_angle)myr_ai_random_below(ai, MYR_FULL_TURN);
        myr_point water = ai->view.home;
        for (int32_t tiles = 1; tiles <= SHORE_TILES && myr_area_at(sea, water) == MYR_NO_AREA; tiles++)
            water = myr_advance(ai->view.home, bearing, tiles * MYR_TILE);
        if (myr_area_at(sea, water) != MYR_NO_AREA &&
            leads_to_enemy(ai, water, longest_range_made(ai, plan->kind)) && find_shore_by(ai, water, plan))
            return true;
    }
    return false;
}

static bool plan_next_tier(myr_ai *ai, uint32_t builder, myr_building_plan *plan) {
    *plan = (myr_building_plan){.at = ai->view.home, .tiles = base_tiles(ai), .gap = 2};
    return ai->difficulty->tier_turn && ai->memory.turn >= ai->difficulty->tier_turn &&
           choose_kind(ai, builder, is_missing_prerequisite, plan) && !count_of(ai, plan->kind) &&
           ai->defs->kinds[plan->kind].cost <= income_of(ai) * TIER_SECONDS;
}

static uint32_t count_tasks(const myr_ai *ai, uint32_t kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < ai->memory.build_task_count; i++)
        count += ai->memory.build_tasks[i].kind == kind;
    return count;
}

// A better extractor in place of the one that is nearest to home.
static bool plan_upgrade(myr_ai *ai, uint32_t builder, myr_building_plan *plan) {
    int64_t least = INT64_MAX;
    for (uint32_t kind = 0; kind < ai->defs->count && ai->difficulty->tier_turn; kind++) {
        const myr_kind *better = &ai->defs->kinds[kind];
        if (!(better->components & MYR_EXTRACTOR) || !myr_ai_can_make(ai, builder, kind) ||
            count_tasks(ai, kind) >= UPGRADES_AT_ONCE)
            continue;
        for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
            int64_t distance = myr_distance_squared(it->at, ai->view.home);
            if (distance >= least || ai->memory.shunned_for[myr_ai_sector_at(ai, it->at)] ||
                !myr_site_upgrade(myr_site_at(better, it->at), better, ai->player, ai->defs, it, 1) ||
                count_in(ai, kind, myr_box_around(it->at, 0)))
                continue;
            least = distance;
            *plan = (myr_building_plan){.kind = kind, .at = it->at};
        }
    }
    return least < INT64_MAX;
}

bool myr_ai_plan_development(myr_ai *ai, uint32_t development, uint32_t builder_kind,
                             myr_building_plan *plan) {
    static bool (*const planners[MYR_AI_DEVELOPMENTS])(myr_ai *, uint32_t, myr_building_plan *) = {
        plan_air_defence, plan_airfield, plan_radar, plan_shipyard, plan_next_tier, plan_upgrade};
    *plan = (myr_building_plan){0};
    return ai->view.has_home && planners[development](ai, builder_kind, plan);
}
