// Where a bot sends its army. New units muster at home, and leave in waves; the rest are the field army.
// Orders go to boxes, so the bot needs no ids, and no control group of the seat's is touched.
#include "shared/ai/mind.h"

#include <math.h>

#include "shared/base/random.h"

enum {
    REORDER_TURNS = 5, // the least time between two orders to the same end
    BATTLE_REORDER_TURNS = 16,
    UNIT_ROOM_PX = 130, // the radius of a crowd is this times the root of its count
    MUSTER_MARGIN_PX = 2500,
    OBJECTIVE_SLACK_PX = 1500,
    WAVE_DOUBLING_TURNS = 700, // waves grow, so that a stalemate ends
    DEFENCE_ODDS = 2,
};

typedef struct {
    myr_box muster;
    uint64_t mustered_worth, field_worth;
    myr_point spearhead; // the strongest part of the field army, or else the rally point
} deployment;

static bool is_mostly_idle(const myr_force *force) {
    return force->idle * 2 > force->count;
}

static bool send_sector(myr_ai *ai, uint32_t sector, myr_point to, bool keep_pace) {
    return myr_ai_order_army(ai, myr_ai_sector_box(ai, sector),
                             (myr_order){.verb = MYR_ATTACK_MOVE, .point = to, .keep_pace = keep_pace});
}

// The nearest enemy building, with those that matter most seeming nearer.
static int64_t find_building_target(const myr_ai *ai, myr_point from, myr_point *target) {
    int64_t least = INT64_MAX;
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
        if (!myr_ai_is_enemy(ai, it->player)) continue;
        int64_t distance = myr_distance(from, it->at);
        if (myr_ai_kind_has(ai, it->kind, MYR_VITAL)) distance /= 3;
        if (distance >= least) continue;
        least = distance;
        *target = it->at;
    }
    return least;
}

static int64_t find_unit_target(const myr_ai *ai, myr_point from, int64_t least, myr_point *target) {
    for (const myr_sector *it = ai->sectors; it < ai->sectors + ai->sector_count; it++) {
        if (!it->enemy.count) continue;
        myr_point centre = myr_force_centre(&it->enemy);
        int64_t distance = myr_distance(from, centre);
        if (distance >= least) continue;
        least = distance;
        *target = centre;
    }
    return least;
}

static myr_point choose_target(const myr_ai *ai, myr_point from) {
    myr_point target = from;
    int64_t distance = find_building_target(ai, from, &target);
    bool hunts_units = !ai->view.has_home || (distance == INT64_MAX && !ai->map->start_count);
    if (hunts_units) distance = find_unit_target(ai, from, distance, &target);
    return distance < INT64_MAX ? target : myr_ai_place_to_explore(ai, from, 0);
}

static void fight_battle(myr_ai *ai) {
    bool reorders_all = ai->memory.turn % BATTLE_REORDER_TURNS == 1;
    for (uint32_t i = 0, first = myr_ai_roll(ai, ai->sector_count); i < ai->sector_count; i++) {
        uint32_t sector = (first + i) % ai->sector_count;
        const myr_force *own = &ai->sectors[sector].own;
        if (!own->count || !(reorders_all || is_mostly_idle(own))) continue;
        if (!send_sector(ai, sector, choose_target(ai, myr_force_centre(own)), false)) return;
    }
}

// Whole sectors round the base and the rally point.
static myr_box muster_ground(const myr_ai *ai) {
    myr_point home = ai->view.home, rally = ai->view.rally;
    myr_fixed margin = myr_from_px(MUSTER_MARGIN_PX + UNIT_ROOM_PX * sqrtf((float)ai->view.self.units));
    margin = MYR_MIN(margin, myr_distance(home, myr_ai_nearest_rival(ai, home)) / 6);
    myr_point low = {MYR_MIN(home.x, rally.x) - margin, MYR_MIN(home.y, rally.y) - margin};
    myr_point high = {MYR_MAX(home.x, rally.x) + margin, MYR_MAX(home.y, rally.y) + margin};
    return (myr_box){myr_ai_sector_box(ai, myr_ai_sector_at(ai, low)).low,
                     myr_ai_sector_box(ai, myr_ai_sector_at(ai, high)).high};
}

static deployment review_army(const myr_ai *ai) {
    deployment army = {.muster = muster_ground(ai), .spearhead = ai->view.rally};
    uint64_t strongest = 0;
    for (const myr_sector *it = ai->sectors; it < ai->sectors + ai->sector_count; it++) {
        if (!it->own.count) continue;
        myr_point centre = myr_force_centre(&it->own);
        if (myr_box_holds(army.muster, centre)) {
            army.mustered_worth += it->own.worth;
            continue;
        }
        army.field_worth += it->own.worth;
        if (it->own.worth <= strongest || !ai->memory.wave_worth) continue;
        strongest = it->own.worth;
        army.spearhead = centre;
    }
    return army;
}

static bool has_building_near(const myr_ai *ai, myr_point at) {
    myr_fixed step = 1 << ai->sector_shift;
    for (myr_fixed dy = -step; dy <= step; dy += step)
        for (myr_fixed dx = -step; dx <= step; dx += step)
            if (ai->sectors[myr_ai_sector_at(ai, (myr_point){at.x + dx, at.y + dy})].own_buildings_worth)
                return true;
    return false;
}

// The enemies that are by its buildings or its muster: their worth, and where the most of them are.
static uint64_t find_intruders(const myr_ai *ai, const deployment *army, myr_point *at) {
    uint64_t total = 0, strongest = 0;
    for (const myr_sector *it = ai->sectors; it < ai->sectors + ai->sector_count; it++) {
        if (!it->enemy.worth) continue;
        myr_point centre = myr_force_centre(&it->enemy);
        bool is_at_home = myr_box_holds(army->muster, centre);
        if (!is_at_home && !has_building_near(ai, centre)) continue;
        total += it->enemy.worth;
        uint64_t urgency = it->enemy.worth * (is_at_home ? 4 : 1);
        if (urgency <= strongest) continue;
        strongest = urgency;
        *at = centre;
    }
    return total;
}

// An attack under way goes on, but for those of it who are still on the home side.
static bool can_defend(const myr_ai *ai, myr_point at) {
    return !ai->memory.wave_worth ||
           myr_distance(at, ai->view.home) < myr_distance(at, ai->memory.objective) / 2;
}

// Sends the nearest sectors until the odds are good. True while there is a serious fight at home.
static bool defend(myr_ai *ai, const deployment *army) {
    myr_point at = {0};
    uint64_t threat = ai->style->defends ? find_intruders(ai, army, &at) : 0, sent = 0;
    bool is_hopeless = threat > army->mustered_worth + army->field_worth && !myr_box_holds(army->muster, at);
    bool is_serious = threat * 8 > army->mustered_worth;
    if (!threat || is_hopeless || ai->memory.turn - ai->memory.defence_turn < REORDER_TURNS)
        return is_serious;
    ai->memory.defence_turn = ai->memory.turn;
    while (sent < threat * DEFENCE_ODDS || is_serious) {
        uint32_t nearest = MYR_AI_SECTORS;
        int64_t least = INT64_MAX;
        for (uint32_t i = 0; i < ai->sector_count; i++) {
            if (!ai->sectors[i].own.count) continue;
            myr_point centre = myr_force_centre(&ai->sectors[i].own);
            if (myr_distance_squared(centre, at) >= least || !can_defend(ai, centre)) continue;
            least = myr_distance_squared(centre, at);
            nearest = i;
        }
        if (nearest == MYR_AI_SECTORS || !send_sector(ai, nearest, at, false)) break;
        sent += ai->sectors[nearest].own.worth;
        ai->sectors[nearest].own = (myr_force){0}; // spoken for
    }
    return is_serious;
}

static bool is_wave_ready(const myr_ai *ai, const deployment *army) {
    const myr_player *self = &ai->view.self;
    if (!army->mustered_worth) return false;
    if ((uint64_t)self->units * 20 >= (uint64_t)self->unit_cap * 19)
        return army->mustered_worth * 3 > army->field_worth;
    double temper =
        0.8 +
        0.6 * myr_random_below(myr_random(ai->seed, ai->memory.objective_turn, ai->player, 2), 100) / 100;
    double seconds = ai->style->wave_seconds * temper * (1 + (double)ai->memory.turn / WAVE_DOUBLING_TURNS);
    if (ai->memory.wave_worth) seconds /= 2;
    return (double)army->mustered_worth >= seconds * (double)self->income_per_second / MYR_RESOURCE;
}

static void launch_wave(myr_ai *ai, const deployment *army) {
    myr_ai_memory *memory = &ai->memory;
    if (!memory->wave_worth) memory->objective = choose_target(ai, ai->view.rally);
    myr_order attack = {
        .verb = MYR_ATTACK_MOVE, .point = memory->objective, .keep_pace = ai->style->keeps_pace};
    if (!myr_ai_order_army(ai, army->muster, attack)) return;
    memory->wave_worth = (uint32_t)MYR_MIN(army->mustered_worth + army->field_worth, UINT32_MAX);
    memory->objective_turn = memory->turn;
}

// True if the field army has somewhere new to go.
static bool review_attack(myr_ai *ai, const deployment *army) {
    myr_ai_memory *memory = &ai->memory;
    uint32_t age = memory->turn - memory->objective_turn;
    if (!memory->wave_worth || age < REORDER_TURNS) return false;
    uint64_t leaving = 0;
    for (const myr_sector *it = ai->sectors; it < ai->sectors + ai->sector_count; it++)
        if (it->own.count && myr_box_holds(army->muster, myr_force_centre(&it->own)))
            leaving += it->own.worth * (it->own.count - it->own.idle) / it->own.count;
    if ((army->field_worth + leaving) * 5 < memory->wave_worth) {
        memory->wave_worth = 0;
        return false;
    }
    myr_point target = choose_target(ai, army->spearhead);
    if (myr_distance(target, memory->objective) < OBJECTIVE_SLACK_PX * MYR_PX || army->field_worth < leaving)
        return false;
    memory->objective = target;
    memory->objective_turn = memory->turn;
    return true;
}

static void direct_field_army(myr_ai *ai, const deployment *army, bool has_new_objective) {
    myr_point goal = ai->memory.wave_worth ? ai->memory.objective : ai->view.rally;
    for (uint32_t i = 0; i < ai->sector_count; i++) {
        const myr_force *own = &ai->sectors[i].own;
        if (!own->count || myr_box_holds(army->muster, myr_force_centre(own))) continue;
        if (!has_new_objective && !is_mostly_idle(own)) continue;
        if (!send_sector(ai, i, goal, ai->memory.wave_worth && ai->style->keeps_pace)) return;
    }
}

static void send_lookouts(myr_ai *ai) {
    for (uint32_t i = 0; i < ai->view.lookouts.count; i++) {
        const myr_ai_sighting *lookout = &ai->view.lookouts.units[i];
        if (lookout->busy) continue;
        myr_ai_order_unit(
            ai, lookout->id,
            (myr_order){.verb = MYR_MOVE, .point = myr_ai_place_to_explore(ai, lookout->at, i)});
    }
}

void myr_ai_direct_army(myr_ai *ai) {
    if (!ai->view.has_home) {
        fight_battle(ai);
        return;
    }
    deployment army = review_army(ai);
    bool has_new_objective = review_attack(ai, &army);
    bool is_besieged = defend(ai, &army);
    if (!is_besieged && ai->memory.turn - ai->memory.objective_turn >= 4 * REORDER_TURNS &&
        is_wave_ready(ai, &army))
        launch_wave(ai, &army);
    direct_field_army(ai, &army, has_new_objective);
    send_lookouts(ai);
}
