// When a bot attacks, and where.
#include "shared/ai/army.h"

#include <math.h>

#include "shared/base/random.h"

enum {
    UNIT_ROOM_PX = 130, // the radius of a crowd is this times the root of its count
    CROWD_MARGIN_PX = 1500,
    OBJECTIVE_SLACK_PX = 1500,
    SLOWEST_MARCH_PX = 110,     // in a turn; a wave that is slower to its stage goes on regardless
    WAVE_DOUBLING_TURNS = 1400, // waves grow, so that a stalemate ends
    TURNS_BETWEEN_WAVES = 40,
    LEAST_WAVE_SHARE = 4, // one part in so many of a full wave, however far it is ahead
    ALL_IN_TURNS = 495,   // after it has grown impatient
    LONG_MARCH_TURNS = 700,
    STRIKE_PX = 4500,  // units this near a vital building always go for it,
    CHARGE_PX = 11000, // and from this far once their wave has closed up
};

// Two bots that each turn back for the other's charge can go on for ever. So in the end one that is on the
// attack calls nobody back, and those whom it sends after a wave hurry to catch up.
static bool is_all_in(const myr_ai *ai) {
    return myr_ai_is_impatient(ai) && ai->memory.turn > ai->difficulty->patient_turns + ALL_IN_TURNS &&
           ai->memory.wave_worth;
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

// A place just across a wall may still be a long drive away.
static bool is_at_objective(const myr_ai *ai, myr_point place, myr_fixed reach) {
    myr_point objective = ai->memory.objective;
    return myr_distance(place, objective) < reach &&
           myr_driving_distance(&ai->to_rivals, place) <
               myr_driving_distance(&ai->to_rivals, objective) + 2 * (int64_t)reach;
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
        if (myr_ai_is_on_errand(ai, it)) continue;
        army.field_worth += it->own.worth;
        if (is_at_objective(ai, centre, reach / 10 * 7)) army.arrived_worth += it->own.worth;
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
    double seconds = ai->difficulty->wave_seconds * (1 + (double)memory->turn / WAVE_DOUBLING_TURNS);
    return (uint64_t)(seconds * temper_percent / 100 * (double)ai->view.self.income_per_second /
                      MYR_RESOURCE);
}

static bool is_wave_ready(const myr_ai *ai, const myr_deployment *army) {
    const myr_ai_memory *memory = &ai->memory;
    // The last wave may still be on its way out. Those who take too long are stuck, and go with the next.
    bool is_leaving = memory->wave_worth && memory->turn - memory->wave_turn < 3 * TURNS_BETWEEN_WAVES;
    uint64_t ready = army->gathered_worth - (is_leaving ? army->leaving_worth : 0),
             full = full_wave_worth(ai);
    if (!ready || memory->turn - memory->wave_turn < TURNS_BETWEEN_WAVES) return false;
    if (myr_ai_is_at_cap(ai) ? ready * 3 > army->field_worth : ready >= full) return true;
    if (!memory->wave_worth) return ready >= full / LEAST_WAVE_SHARE && myr_ai_is_ahead(ai, ready);
    // A road takes about as many units as the factories make. Those who waited at home would never catch up,
    // so an impatient bot's army gathers where it closes up, for as long as it gets there unharmed.
    if (myr_ai_is_impatient(ai) && memory->stage_turns && army->field_worth > ready) return true;
    return !myr_ai_is_at_cap(ai) && ready >= full / 2 &&
           (army->field_worth > ready || myr_ai_is_ahead(ai, ready + army->field_worth));
}

static void set_objective(myr_ai *ai, myr_point objective) {
    ai->memory.objective = objective;
    ai->memory.objective_turn = ai->memory.turn;
}

// With twice the odds that it needs, or just those on a very long march, each kind goes at its own speed, and
// they close up at the end.
static myr_order march_order(const myr_ai *ai, myr_point to) {
    bool hurries =
        myr_ai_is_ahead(ai, ai->memory.wave_worth / (ai->memory.stage_turns > LONG_MARCH_TURNS ? 1 : 2));
    bool catches_up = is_all_in(ai) && ai->memory.objective_turn != ai->memory.turn;
    return (myr_order){.verb = MYR_ATTACK_MOVE,
                       .point = to,
                       .keep_pace = ai->difficulty->keeps_pace && !hurries && !catches_up};
}

static void advance(myr_ai *ai, myr_box box, myr_point to) {
    myr_ai_order_army(ai, box, march_order(ai, to));
}

// A bot that is ahead has no need of a way round.
static void plan_attack(myr_ai *ai, uint64_t worth) {
    myr_ai_memory *memory = &ai->memory;
    memory->wave_worth = (uint32_t)MYR_MIN(worth, UINT32_MAX);
    memory->road = ai->view.rally;
    memory->stage_turns = 0;
    if (!ai->difficulty->flanks || myr_driving_distance(&ai->to_rivals, ai->view.home) == MYR_OUT_OF_REACH) {
        set_objective(ai, myr_ai_choose_target(ai, ai->view.rally));
        return;
    }
    if (!myr_ai_is_ahead(ai, worth)) memory->road = myr_ai_choose_road(ai);
    set_objective(ai, myr_ai_choose_staging_point(ai, memory->road));
    int64_t way =
        myr_driving_distance(&ai->to_home, memory->road) + myr_driving_distance(&ai->to_rivals, memory->road);
    memory->stage_turns = (uint32_t)(way / MYR_PX / SLOWEST_MARCH_PX) + TURNS_BETWEEN_WAVES;
}

// A wave backs up a field army that is still strong.
static void launch_wave(myr_ai *ai, const myr_deployment *army) {
    myr_ai_memory *memory = &ai->memory;
    bool is_backup = memory->wave_worth && army->field_worth > army->gathered_worth - army->leaving_worth;
    if (!is_backup) plan_attack(ai, army->gathered_worth + army->field_worth);
    memory->wave_turn = memory->turn;
    myr_order onward = march_order(ai, memory->objective);
    onward.queue = memory->stage_turns && !myr_box_holds(army->gather, memory->road);
    if (onward.queue) advance(ai, army->gather, memory->road);
    myr_ai_order_army(ai, army->gather, onward);
}

// Half of the wave is enough: the rest of it is on the road behind.
static bool is_staging_over(const myr_ai *ai, const myr_deployment *army) {
    const myr_ai_memory *memory = &ai->memory;
    uint64_t awaited = MYR_MIN(memory->wave_worth / 2, (army->field_worth + army->leaving_worth) * 2 / 3);
    return army->arrived_worth > awaited || memory->turn - memory->objective_turn > memory->stage_turns;
}

// Whether the army has closed up before a base where the rival's vital building is, or may well be.
static bool can_charge(const myr_ai *ai, const myr_deployment *army) {
    myr_point stage = ai->memory.objective, rival = myr_ai_nearest_rival(ai, stage);
    return army->arrived_worth &&
           myr_distance(myr_ai_choose_staging_point(ai, ai->memory.road), stage) <= 2 * army->reach &&
           (myr_ai_vital_building_at(ai, rival) || !ai->memory.seen_turn[myr_ai_sector_at(ai, rival)]);
}

// Those who have closed up drive into the base, and stop for nobody. Those still on the road do not trickle
// in behind, but close up for another charge of twice the strength.
static void charge(myr_ai *ai, const myr_deployment *army) {
    myr_ai_memory *memory = &ai->memory;
    myr_ai_order_army(ai, myr_box_around(memory->objective, army->reach),
                      (myr_order){.verb = MYR_MOVE, .point = myr_ai_nearest_rival(ai, memory->objective)});
    memory->objective_turn = memory->turn;
    memory->wave_worth = (uint32_t)MYR_CLAMP(army->arrived_worth * 4, memory->wave_worth, UINT32_MAX);
}

// True if the field army has somewhere new to go.
static bool review_attack(myr_ai *ai, const myr_deployment *army) {
    myr_ai_memory *memory = &ai->memory;
    if (!memory->wave_worth || memory->turn - memory->objective_turn < MYR_AI_REORDER_TURNS) return false;
    // A winding road may lead past home again.
    bool is_leaving = memory->turn - memory->wave_turn < 2 * TURNS_BETWEEN_WAVES ||
                      army->leaving_worth * 2 > army->gathered_worth;
    if ((army->field_worth + (is_leaving ? army->gathered_worth : 0)) * 8 < memory->wave_worth) {
        memory->wave_worth = 0;
        return false;
    }
    if (memory->stage_turns && !is_staging_over(ai, army)) return false;
    if (memory->stage_turns && myr_ai_is_impatient(ai) && can_charge(ai, army)) {
        charge(ai, army);
        return false;
    }
    myr_point target = myr_ai_choose_target(ai, memory->stage_turns ? memory->objective : army->spearhead);
    memory->stage_turns = 0;
    if (myr_distance(target, memory->objective) < OBJECTIVE_SLACK_PX * MYR_PX) return false;
    set_objective(ai, target);
    return true;
}

// The loss of a vital building ends the match, and repair is slow.
static void strike_vital_buildings(myr_ai *ai) {
    if (ai->memory.turn % MYR_AI_REORDER_TURNS) return;
    myr_fixed reach = (ai->memory.wave_worth && !ai->memory.stage_turns ? CHARGE_PX : STRIKE_PX) * MYR_PX;
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++) {
        if (!myr_ai_is_enemy(ai, it->player) || !myr_ai_kind_has(ai, it->kind, MYR_VITAL)) continue;
        // Those who pass an island are not called off their way to another rival.
        if (myr_driving_distance(&ai->to_rivals, ai->view.home) < MYR_OUT_OF_REACH &&
            myr_are_cut_off(ai->graph, ai->view.home, it->at))
            continue;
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
        if (myr_ai_is_on_errand(ai, &ai->sectors[i])) continue;
        bool is_there = myr_distance(myr_force_centre(own), goal) < army->reach / 2 &&
                        (!ai->memory.wave_worth || ai->memory.stage_turns);
        bool is_due =
            myr_force_is_mostly_idle(own) && !is_there && (ai->memory.turn + i) % MYR_AI_REORDER_TURNS == 0;
        if (has_new_objective || is_due) advance(ai, myr_ai_sector_box(ai, i), goal);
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
    myr_deployment army = review_army(ai);
    bool has_new_objective = review_attack(ai, &army);
    if (is_all_in(ai) || !myr_ai_defend(ai, &army)) {
        if (is_wave_ready(ai, &army))
            launch_wave(ai, &army);
        else
            myr_ai_raid(ai, &army);
    }
    direct_field_army(ai, &army, has_new_objective);
    myr_ai_outflank(ai);
    strike_vital_buildings(ai);
    send_scouts(ai);
}
