// What a bot builds, and where.
#include "shared/ai/specialists.h"

#include <math.h>
#include <stdlib.h>

#include "shared/world/site.h"

enum {
    GRACE_TURNS = 2,     // an order may take this long to show in the view
    GIVE_UP_TURNS = 240, // a build task that takes longer is stuck
    FAILURE_SHUN_TURNS = 60,
    PROSPECTS = 256, // resource points weighed in one turn
    PLACING_TRIES = 48,
    LASTING_TURNS = 100, // a stock that drains more slowly than this is a surplus
    HOME_TILES = 20,
    GUARD_TILES = 9,        // a gun this near protects an extractor
    LANE_TILES = 3,         // kept clear round a factory or a tower, so that it shuts no pass
    ROAD_TILES = 11,        // from a wall, where an army wheels round it
    BASE_BUILDER_EVERY = 4, // one builder in so many stays at home, and puts factories first
};

// Of its own buildings, with those that builders are on their way to.
typedef struct {
    uint32_t factories, extractors, towers;
    uint64_t owed; // for what is not finished
} holdings;

static bool same_point(myr_point a, myr_point b) {
    return a.x == b.x && a.y == b.y;
}

static const myr_building *own_building_at(const myr_ai *ai, myr_point at) {
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++)
        if (it->player == ai->player && same_point(it->at, at)) return it;
    return NULL;
}

static bool is_under_way(const myr_ai *ai, const myr_build_task *build_task) {
    uint32_t age = ai->memory.turn - build_task->turn;
    for (uint32_t i = 0; i < ai->view.builders.count; i++) {
        const myr_ai_seen_units *builder = &ai->view.builders.units[i];
        if (builder->id == build_task->builder)
            return age <= GRACE_TURNS || (builder->busy && age < GIVE_UP_TURNS);
    }
    return false;
}

// A builder that died or gave up before it was done makes the place one to avoid for a while.
static void review_build_tasks(myr_ai *ai) {
    myr_ai_memory *memory = &ai->memory;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < memory->build_task_count; i++) {
        myr_build_task build_task = memory->build_tasks[i];
        const myr_building *result = own_building_at(ai, build_task.at);
        if (result && result->finished && result->kind == build_task.kind) continue;
        if (is_under_way(ai, &build_task))
            memory->build_tasks[kept++] = build_task;
        else
            memory->shunned_for[myr_ai_sector_at(ai, build_task.at)] = FAILURE_SHUN_TURNS;
    }
    memory->build_task_count = kept;
}

static bool is_tower(const myr_ai *ai, uint32_t kind) {
    return myr_ai_is_gun(ai, kind) && !myr_ai_kind_has(ai, kind, MYR_FACTORY | MYR_VITAL);
}

static void count_holding(const myr_ai *ai, holdings *held, uint32_t kind, bool finished) {
    held->factories += myr_ai_kind_has(ai, kind, MYR_FACTORY) && !myr_ai_kind_has(ai, kind, MYR_VITAL);
    held->extractors += myr_ai_kind_has(ai, kind, MYR_EXTRACTOR);
    held->towers += is_tower(ai, kind);
    held->owed += finished ? 0 : ai->defs->kinds[kind].cost;
}

static holdings count_holdings(const myr_ai *ai) {
    holdings held = {0};
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++)
        if (it->player == ai->player) count_holding(ai, &held, it->kind, it->finished);
    for (const myr_build_task *it = ai->memory.build_tasks;
         it < ai->memory.build_tasks + ai->memory.build_task_count; it++)
        if (!own_building_at(ai, it->at)) count_holding(ai, &held, it->kind, false);
    return held;
}

// The cheapest kind with that component that the builder can make, or -1.
static int choose_kind(const myr_ai *ai, const myr_ai_seen_units *builder, uint32_t component) {
    const myr_kind *kinds = ai->defs->kinds;
    int best = -1;
    for (uint32_t i = 0; i < ai->defs->count; i++) {
        bool fits = component == MYR_ARMED ? is_tower(ai, i) : myr_ai_kind_has(ai, i, component);
        if (fits && (best < 0 || kinds[i].cost < kinds[best].cost) && myr_ai_can_make(ai, builder->kind, i) &&
            !myr_kind_is_shipyard(&kinds[i], ai->defs))
            best = (int)i;
    }
    return best;
}

static bool send_builder(myr_ai *ai, const myr_ai_seen_units *builder, uint32_t kind, myr_point at) {
    if (!myr_ai_order_unit(ai, builder->id,
                           (myr_order){.verb = MYR_BUILD, .kind = (uint8_t)kind, .point = at}))
        return false;
    ai->memory.build_tasks[ai->memory.build_task_count++] =
        (myr_build_task){builder->id, kind, ai->memory.turn, at};
    return true;
}

static bool is_shunned(const myr_ai *ai, myr_point at) {
    return ai->memory.shunned_for[myr_ai_sector_at(ai, at)];
}

static bool is_clear_of_build_tasks(const myr_ai *ai, myr_site site, int32_t gap) {
    for (const myr_build_task *it = ai->memory.build_tasks;
         it < ai->memory.build_tasks + ai->memory.build_task_count; it++)
        if (myr_sites_are_near(site, myr_site_at(&ai->defs->kinds[it->kind], it->at), gap)) return false;
    return true;
}

// With `gap` tiles of open ground all round, and no resource point among them.
static bool has_room(const myr_ai *ai, const myr_kind *kind, myr_site site, int32_t gap) {
    myr_site yard = {site.column - gap, site.row - gap, site.side + 2 * gap};
    if (myr_site_check(yard, kind, ai->map, ai->defs, ai->buildings, ai->view.building_count) !=
        MYR_SITE_FREE)
        return false;
    for (uint32_t i = 0; i < ai->map->resource_count && gap; i++)
        if (myr_box_holds(myr_site_box(yard), ai->map->resources[i])) return false;
    return is_clear_of_build_tasks(ai, site, gap);
}

// Rather than just across a wall or a river.
static bool is_short_drive(const myr_ai *ai, myr_point from, myr_point to) {
    int64_t at_least =
        llabs(myr_driving_distance(&ai->to_home, to) - myr_driving_distance(&ai->to_home, from));
    return at_least <= 3 * (int64_t)myr_distance(from, to);
}

// A column goes through the gap between a building and a wall, however narrow, rather than round the
// building.
static bool narrows_road(const myr_ai *ai, myr_point at) {
    if (myr_driving_distance(&ai->to_rivals, at) >= myr_driving_distance(&ai->to_rivals, ai->view.home))
        return false;
    for (myr_fixed tiles = LANE_TILES + 2; tiles <= ROAD_TILES; tiles += 2)
        for (int32_t angle = 0; angle < MYR_FULL_TURN; angle += MYR_FULL_TURN / 16)
            if (!myr_terrain_is_passable(
                    myr_map_terrain_at(ai->map, myr_advance(at, (myr_angle)angle, tiles * MYR_TILE))))
                return true;
    return false;
}

// Tries random places, further out each time. It stays off the roads if it can.
static bool build_near(myr_ai *ai, const myr_ai_seen_units *builder, int kind, myr_point centre, float tiles,
                       int32_t gap) {
    for (int attempt = 0; kind >= 0 && attempt < 2 * PLACING_TRIES; attempt++) {
        myr_fixed distance = (myr_fixed)(tiles * (0.5F + (float)(attempt % PLACING_TRIES) / 32) * MYR_TILE);
        myr_point at = myr_ai_onto_map(
            ai, myr_advance(centre, (myr_angle)myr_ai_random_below(ai, MYR_FULL_TURN), distance));
        myr_site site = myr_site_at(&ai->defs->kinds[kind], at);
        bool is_in_the_way =
            myr_distance(at, ai->view.rally) < myr_distance(ai->view.home, ai->view.rally) / 3 * 2;
        if (attempt < PLACING_TRIES && narrows_road(ai, at)) continue;
        if (!is_in_the_way && !is_shunned(ai, at) && is_short_drive(ai, centre, at) &&
            has_room(ai, &ai->defs->kinds[kind], site, gap))
            return send_builder(ai, builder, (uint32_t)kind, myr_site_centre(site));
    }
    return false;
}

static bool resume_site(myr_ai *ai, const myr_ai_seen_units *builder) {
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
        if (it->player != ai->player || it->finished || !ai->defs->kinds[builder->kind].makes[it->kind])
            continue;
        if (!is_shunned(ai, it->at) &&
            is_clear_of_build_tasks(ai, myr_site_at(&ai->defs->kinds[it->kind], it->at), 0))
            return send_builder(ai, builder, it->kind, it->at);
    }
    return false;
}

static bool is_in_territory(const myr_ai *ai, myr_point at, int64_t from_home) {
    // What lies beside an ally's base is theirs.
    for (uint32_t i = 0; i < ai->map->start_count; i++)
        if (ai->view.allies >> i & 1 &&
            myr_distance(at, ai->map->starts[i]) < myr_distance(at, ai->view.home) / 2)
            return false;
    return from_home < MYR_OUT_OF_REACH &&
           from_home * 100 <= myr_driving_distance(&ai->to_rivals, at) * ai->difficulty->territory_percent;
}

static bool expand(myr_ai *ai, const myr_ai_seen_units *builder, bool stays_home) {
    int kind = choose_kind(ai, builder, MYR_EXTRACTOR);
    myr_point best = {0};
    int64_t least = INT64_MAX, builder_from_home = myr_driving_distance(&ai->to_home, builder->at);
    for (uint32_t i = 0, weighed = 0; kind >= 0 && i < ai->map->resource_count && weighed < PROSPECTS; i++) {
        myr_point at = ai->map->resources[i];
        if (myr_distance(at, builder->at) >= least) continue;
        int64_t from_home = myr_driving_distance(&ai->to_home, at);
        // The drive from the builder is at least the difference between the two drives from home.
        int64_t way =
            MYR_MAX(myr_distance(at, builder->at), llabs(from_home - builder_from_home)) + from_home / 2;
        bool is_too_far = stays_home && from_home > (int64_t)HOME_TILES * MYR_TILE;
        if (way >= least || is_too_far || is_shunned(ai, at) || !is_in_territory(ai, at, from_home)) continue;
        weighed++;
        myr_site site = myr_site_at(&ai->defs->kinds[kind], at);
        if (!has_room(ai, &ai->defs->kinds[kind], site, 0)) continue;
        least = way;
        best = myr_site_centre(site);
    }
    return least < INT64_MAX && send_builder(ai, builder, (uint32_t)kind, best);
}

// Resources that pile up mean that there are too few factories.
static bool add_factory(myr_ai *ai, const myr_ai_seen_units *builder, holdings held) {
    int kind = choose_kind(ai, builder, MYR_FACTORY);
    if (kind < 0 || held.factories >= ai->difficulty->most_factories) return false;
    uint64_t stock = (uint64_t)ai->view.self.resources / MYR_RESOURCE;
    bool has_surplus = stock + stock / LASTING_TURNS >= ai->memory.stock &&
                       stock >= held.owed + ai->defs->kinds[kind].cost / 2;
    if (held.factories && !has_surplus) return false;
    // A stock that would pay for many means that there has been no room nearby.
    uint32_t further = (uint32_t)MYR_MIN(stock / MYR_MAX(ai->defs->kinds[kind].cost, 1) / 4, HOME_TILES);
    float tiles = 10 + 3 * sqrtf((float)held.factories) + (float)myr_ai_random_below(ai, further + 1);
    return build_near(ai, builder, kind, ai->view.home, tiles, LANE_TILES);
}

static bool is_guarded(const myr_ai *ai, myr_point at) {
    myr_box surroundings = myr_box_around(at, GUARD_TILES * MYR_TILE);
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++)
        if (it->player == ai->player && myr_ai_is_gun(ai, it->kind) && myr_box_holds(surroundings, it->at))
            return true;
    return !is_clear_of_build_tasks(ai, (myr_site){at.x >> MYR_TILE_SHIFT, at.y >> MYR_TILE_SHIFT, 1},
                                    GUARD_TILES);
}

// Beside the nearest extractor that has no gun by it.
static bool add_tower(myr_ai *ai, const myr_ai_seen_units *builder, holdings held) {
    uint32_t per_tower = ai->difficulty->extractors_per_tower;
    if (!per_tower || held.towers >= held.extractors / per_tower) return false;
    const myr_building *unguarded = NULL;
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
        if (it->player != ai->player || !myr_ai_kind_has(ai, it->kind, MYR_EXTRACTOR)) continue;
        if (unguarded &&
            myr_distance_squared(it->at, builder->at) >= myr_distance_squared(unguarded->at, builder->at))
            continue;
        if (!is_guarded(ai, it->at)) unguarded = it;
    }
    return unguarded &&
           build_near(ai, builder, choose_kind(ai, builder, MYR_ARMED), unguarded->at, 6, LANE_TILES);
}

static bool develop(myr_ai *ai, const myr_ai_seen_units *builder, holdings held) {
    myr_building_plan plan;
    for (uint32_t i = 0; held.factories && i < MYR_AI_DEVELOPMENTS; i++) {
        if (!myr_ai_plan_development(ai, i, builder->kind, &plan)) continue;
        if (plan.tiles > 0 ? build_near(ai, builder, (int)plan.kind, plan.at, plan.tiles, plan.gap)
                           : send_builder(ai, builder, plan.kind, plan.at))
            return true;
    }
    return false;
}

static bool find_work(myr_ai *ai, const myr_ai_seen_units *builder, bool stays_home) {
    holdings held = count_holdings(ai);
    if (stays_home)
        return add_factory(ai, builder, held) || expand(ai, builder, true) || resume_site(ai, builder) ||
               develop(ai, builder, held);
    return resume_site(ai, builder) || expand(ai, builder, false) || develop(ai, builder, held) ||
           add_factory(ai, builder, held) || add_tower(ai, builder, held);
}

static bool has_build_task(const myr_ai *ai, myr_id builder) {
    for (uint32_t i = 0; i < ai->memory.build_task_count; i++)
        if (ai->memory.build_tasks[i].builder == builder) return true;
    return false;
}

void myr_ai_direct_builders(myr_ai *ai) {
    review_build_tasks(ai);
    const myr_player *self = &ai->view.self;
    // What one builder could not find to do, the next of its sort will not either.
    bool may_have_work[2] = {true, true};
    for (uint32_t i = 0; i < ai->view.builders.count && self->units < self->unit_cap; i++) {
        const myr_ai_seen_units *builder = &ai->view.builders.units[i];
        bool stays_home = i % BASE_BUILDER_EVERY == 0 && ai->view.builders.count > 1;
        if (may_have_work[stays_home] && ai->memory.build_task_count < MYR_AI_BUILDERS &&
            !has_build_task(ai, builder->id))
            may_have_work[stays_home] = find_work(ai, builder, stays_home);
    }
    ai->memory.stock = (uint32_t)MYR_MIN(self->resources / MYR_RESOURCE, UINT32_MAX);
}
