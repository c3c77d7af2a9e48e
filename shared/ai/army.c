// When a bot attacks, and where.
#include "shared/ai/army.h"

#include <math.h>

#include "shared/base/random.h"

enum {
    BATTLE_REORDER_TURNS = 16,
    UNIT_ROOM_PX = 130, // the radius of a crowd is this times the root of its count
    CROWD_MARGIN_PX = 1500,
    OBJECTIVE_SLACK_PX = 1500,
    SLOWEST_MARCH_PX = 110,     // in a turn; a wave that is slower to its stage goes on regardless
    WAVE_DOUBLING_TURNS = 1400, // waves grow, so that a stalemate ends
    TURNS_BETWEEN_WAVES = 40,
    CHARGE_TURNS = 30,
    BEND_PX = 4000,
    STRIKE_PX = 4500,  // units this near a vital building always go for it,
    CHARGE_PX = 11000, // and from this far once their wave has closed up
};

static bool is_mostly_idle(const myr_force *force) {
    return force->idle * 2 > force->count;
}

// The nearest enemy building, with a vital one seeming nearer than it is.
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
    for (const myr_ai_sector *it = ai->sectors; it < ai->sectors + ai->sector_count; it++) {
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
    myr_point target = from, start = from;
    int64_t distance = find_building_target(ai, from, &target);
    if (ai->view.has_home && myr_ai_find_unseen_start(ai, from, &start) &&
        myr_distance(from, start) / 3 < distance)
        return start;
    if (!ai->view.has_home || distance == INT64_MAX) distance = find_unit_target(ai, from, distance, &target);
    return distance < INT64_MAX ? target : myr_ai_place_to_explore(ai, from, 0);
}

static void fight_battle(myr_ai *ai) {
    bool reorders_all = ai->memory.turn % BATTLE_REORDER_TURNS == 1;
    // The orders may run out, so each turn starts somewhere else.
    for (uint32_t i = 0, first = myr_ai_random_below(ai, ai->sector_count); i < ai->sector_count; i++) {
        uint32_t sector = (first + i) % ai->sector_count;
        const myr_force *own = &ai->sectors[sector].own;
        if (!own->count || !(reorders_all || is_mostly_idle(own))) continue;
        if (!myr_ai_detach(ai, sector, own->worth, choose_target(ai, myr_force_centre(own)))) return;
    }
}

// Whole sectors round the base and the rally point.
static myr_box gather_ground(const myr_ai *ai, myr_fixed reach) {
    myr_point home = ai->view.home, rally = ai->view.rally;
    myr_fixed margin = MYR_MIN(reach, myr_distance(home, myr_ai_nearest_rival(ai, home)) / 12);
    myr_point low = {MYR_MIN(home.x, rally.x) - margin, MYR_MIN(home.y, rally.y) - margin};
    myr_point high = {MYR_MAX(home.x, rally.x) + margin, MYR_MAX(home.y, rally.y) + margin};
    return (myr_box){myr_ai_sector_box(ai, myr_ai_sector_at(ai, low)).low,
                     myr_ai_sector_box(ai, myr_ai_sector_at(ai, high)).high};
}

static myr_deployment review_army(const myr_ai *ai) {
    myr_fixed reach = myr_from_px(CROWD_MARGIN_PX + UNIT_ROOM_PX * sqrtf((float)ai->view.self.units));
    myr_deployment army = {.gather = gather_ground(ai, reach), .reach = reach, .spearhead = ai->view.rally};
    uint64_t strongest = 0;
    for (const myr_ai_sector *it = ai->sectors; it < ai->sectors + ai->sector_count; it++) {
        if (!it->own.count) continue;
        myr_point centre = myr_force_centre(&it->own);
        if (myr_box_holds(army.gather, centre)) {
            army.gathered_worth += it->own.worth;
            army.leaving_worth += it->own.worth * (it->own.count - it->own.idle) / it->own.count;
            continue;
        }
        army.field_worth += it->own.worth;
        if (myr_distance(centre, ai->memory.objective) < reach) army.arrived_worth += it->own.worth;
        if (it->own.worth <= strongest) continue;
        strongest = it->own.worth;
        army.spearhead = centre;
    }
    return army;
}

// What it thinks an attack needs.
static uint64_t full_wave_worth(const myr_ai *ai) {
    const myr_ai_memory *memory = &ai->memory;
    double temper_percent =
        85 + myr_random_below(myr_random(ai->seed, memory->wave_turn, ai->player, MYR_MAX_PLAYERS), 40);
    double seconds = ai->difficulty->wave_seconds * temper_percent / 100 *
                     (1 + (double)memory->turn / WAVE_DOUBLING_TURNS);
    return (uint64_t)(seconds * (double)ai->view.self.income_per_second / MYR_RESOURCE);
}

// An impatient bot keeps nothing at home: its wave builds up where it closes up.
static bool is_wave_ready(const myr_ai *ai, const myr_deployment *army) {
    const myr_player *self = &ai->view.self;
    const myr_ai_memory *memory = &ai->memory;
    if (!army->gathered_worth || memory->turn - memory->wave_turn < TURNS_BETWEEN_WAVES) return false;
    if (myr_ai_is_impatient(ai)) return true;
    bool is_at_cap = (uint64_t)self->units * 20 >= (uint64_t)self->unit_cap * 19;
    if (is_at_cap) return army->gathered_worth * 3 > army->field_worth;
    bool is_backup = memory->wave_worth && army->field_worth > army->gathered_worth;
    return army->gathered_worth >= full_wave_worth(ai) / (is_backup ? 2 : 1);
}

static void set_objective(myr_ai *ai, myr_point objective) {
    ai->memory.objective = objective;
    ai->memory.objective_turn = ai->memory.turn;
}

static void advance(myr_ai *ai, myr_box box, myr_point to) {
    myr_ai_order_army(
        ai, box, (myr_order){.verb = MYR_ATTACK_MOVE, .point = to, .keep_pace = ai->difficulty->keeps_pace});
}

static void plan_attack(myr_ai *ai) {
    myr_ai_memory *memory = &ai->memory;
    myr_point rally = ai->view.rally, target = choose_target(ai, rally);
    memory->road = rally;
    memory->stage_turns = 0;
    if (ai->difficulty->flanks && ai->view.rival_count) {
        myr_point rival = myr_ai_nearest_rival(ai, target);
        memory->road = myr_ai_choose_road(ai, rally, rival);
        target = myr_ai_choose_staging_point(ai, memory->road, rival);
        int64_t way = (int64_t)myr_distance(rally, memory->road) + myr_distance(memory->road, target);
        memory->stage_turns = (uint32_t)(way / MYR_PX / SLOWEST_MARCH_PX) + 2 * TURNS_BETWEEN_WAVES;
    }
    set_objective(ai, target);
}

// A wave backs up a field army that is still strong. But an impatient bot's army is always that, so it plans
// anew once it has charged, or when it is held up on its road.
static bool needs_new_plan(const myr_ai *ai, const myr_deployment *army) {
    const myr_ai_memory *memory = &ai->memory;
    if (!memory->wave_worth || army->field_worth * 2 < army->gathered_worth) return true;
    if (!myr_ai_is_impatient(ai)) return false;
    uint32_t age = memory->turn - memory->objective_turn;
    if (!memory->stage_turns) return age > CHARGE_TURNS;
    return age > memory->stage_turns / 2 && army->arrived_worth * 8 < army->field_worth;
}

static void launch_wave(myr_ai *ai, const myr_deployment *army) {
    myr_ai_memory *memory = &ai->memory;
    if (needs_new_plan(ai, army)) {
        plan_attack(ai);
        memory->wave_worth = (uint32_t)MYR_MIN(army->gathered_worth + army->field_worth, UINT32_MAX);
    }
    memory->wave_turn = memory->turn;
    bool takes_road = memory->stage_turns && !myr_box_holds(army->gather, memory->road);
    advance(ai, army->gather, takes_road ? memory->road : memory->objective);
}

// Units are turned before they reach the bend, where they would stop and block those behind.
static void wave_on_at_road(myr_ai *ai, const myr_deployment *army) {
    const myr_ai_memory *memory = &ai->memory;
    if (memory->wave_worth && memory->turn % MYR_AI_REORDER_TURNS == 0 &&
        !myr_box_holds(army->gather, memory->road))
        advance(ai, myr_box_around(memory->road, BEND_PX * MYR_PX), memory->objective);
}

// Half of the army is enough: the rest of it is on the road behind.
static bool is_staging_over(const myr_ai *ai, const myr_deployment *army) {
    const myr_ai_memory *memory = &ai->memory;
    uint64_t awaited = MYR_MIN(full_wave_worth(ai) * 3 / 4, (army->field_worth + army->gathered_worth) / 2);
    return army->arrived_worth > awaited || memory->turn - memory->objective_turn > memory->stage_turns;
}

// True if the field army has somewhere new to go.
static bool review_attack(myr_ai *ai, const myr_deployment *army) {
    myr_ai_memory *memory = &ai->memory;
    if (!memory->wave_worth || memory->turn - memory->objective_turn < MYR_AI_REORDER_TURNS) return false;
    bool is_leaving = memory->turn - memory->wave_turn < 2 * TURNS_BETWEEN_WAVES;
    if ((army->field_worth + (is_leaving ? army->gathered_worth : 0)) * 8 < memory->wave_worth) {
        memory->wave_worth = 0;
        return false;
    }
    if (memory->stage_turns && !is_staging_over(ai, army)) return false;
    myr_point target = choose_target(ai, memory->stage_turns ? memory->objective : army->spearhead);
    memory->stage_turns = 0;
    if (myr_distance(target, memory->objective) < OBJECTIVE_SLACK_PX * MYR_PX) return false;
    set_objective(ai, target);
    return true;
}

// Nothing mends a building, so every shot at a vital one counts for good.
static void strike_vital_buildings(myr_ai *ai) {
    if (!ai->memory.wave_worth || ai->memory.turn % MYR_AI_REORDER_TURNS) return;
    myr_fixed reach = (ai->memory.stage_turns ? STRIKE_PX : CHARGE_PX) * MYR_PX;
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
        if (!myr_ai_is_enemy(ai, it->player) || !myr_ai_kind_has(ai, it->kind, MYR_VITAL)) continue;
        // On a small map, those who gather at home stay out of it.
        myr_fixed near = MYR_MIN(reach, myr_distance(it->at, ai->view.home) / 3);
        myr_ai_order_army(ai, myr_box_around(it->at, near),
                          (myr_order){.verb = MYR_ATTACK, .target = it->id});
    }
}

// The main body takes one order, so that it keeps its shape.
static void direct_field_army(myr_ai *ai, const myr_deployment *army, bool has_new_objective) {
    myr_point goal = ai->memory.wave_worth ? ai->memory.objective : ai->view.rally;
    myr_box main_body = myr_box_around(army->spearhead, army->reach);
    for (uint32_t i = 0; i < ai->sector_count; i++) {
        const myr_force *own = &ai->sectors[i].own;
        if (!own->count || myr_box_holds(army->gather, myr_force_centre(own))) continue;
        bool is_there = myr_distance(myr_force_centre(own), goal) < army->reach / 2 &&
                        (!ai->memory.wave_worth || ai->memory.stage_turns);
        bool is_due = is_mostly_idle(own) && !is_there && (ai->memory.turn + i) % MYR_AI_REORDER_TURNS == 0;
        if (has_new_objective || is_due) myr_ai_detach(ai, i, own->worth, goal);
    }
    if (has_new_objective && army->field_worth) advance(ai, main_body, goal);
}

static void send_scouts(myr_ai *ai) {
    for (uint32_t i = 0; i < ai->view.scouts.count; i++) {
        const myr_ai_seen_units *scout = &ai->view.scouts.units[i];
        if (scout->busy) continue;
        myr_point place = myr_ai_place_to_explore(ai, scout->at, i);
        myr_ai_order_unit(ai, scout->id, (myr_order){.verb = MYR_MOVE, .point = place});
    }
}

void myr_ai_direct_army(myr_ai *ai) {
    if (!ai->view.has_home) {
        fight_battle(ai);
        return;
    }
    myr_deployment army = review_army(ai);
    bool has_new_objective = review_attack(ai, &army);
    if (!myr_ai_defend(ai, &army)) {
        if (is_wave_ready(ai, &army))
            launch_wave(ai, &army);
        else
            myr_ai_raid(ai, &army);
    }
    direct_field_army(ai, &army, has_new_objective);
    wave_on_at_road(ai, &army);
    strike_vital_buildings(ai);
    send_scouts(ai);
}
