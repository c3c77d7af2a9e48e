// What a bot does with its specialists. All its raiders of one surface are a wing, which takes one order.
#include "shared/ai/specialists.h"

enum {
    REVIEW_TURNS = 4,
    RAID_SECONDS = 8,      // a wing sets out when it is worth this much income
    RAID_ODDS = 2,         // against what guards its target
    RETREAT_PERCENT = 40,  // of the worth that set out
    STUCK_TURNS = 120,     // a wing that takes longer over one target tries another
    REST_TURNS = 20,       // after a retreat
    VITAL_GUARD_SHARE = 5, // a vital building's guns are worth one part in so many of its cost
    ASSAULT_PX = 9000,     // from its target, where an assault turns in
    STRIKE_PX = 4000,
    ASSAULT_ANGLE = MYR_FULL_TURN / 6,
    STATION_BEARINGS = 12,
    CONTACT_TURNS = 20, // a radar contact is worth a look where it has not been for this long
};

bool myr_ai_find_station(const myr_ai *ai, myr_point from, myr_point target, float range,
                         myr_point *station) {
    const myr_area_graph *sea = ai->graph->sea;
    int64_t least = INT64_MAX;
    for (int32_t i = 0; sea && i < 2 * STATION_BEARINGS; i++) {
        myr_point place = myr_advance(target, (myr_angle)(i * MYR_FULL_TURN / STATION_BEARINGS),
                                      myr_from_px(range * (i < STATION_BEARINGS ? 0.85F : 0.5F)));
        if (myr_area_at(sea, place) == MYR_NO_AREA || myr_are_cut_off(sea, from, place) ||
            myr_distance_squared(from, place) >= least)
            continue;
        least = myr_distance_squared(from, place);
        *station = place;
    }
    return least < INT64_MAX;
}

// The choice of a wing's next target.
typedef struct {
    const myr_kind *kind; // of its leader
    myr_point from;
    uint64_t worth;
    uint64_t guard[MYR_AI_SECTORS]; // the worth of all that would fire at it there
    int64_t least;
    myr_point target;
} raid_plan;

static void add_guard(const myr_ai *ai, raid_plan *plan, const myr_building *gun) {
    const myr_kind *kind = &ai->defs->kinds[gun->kind];
    myr_box reach = myr_box_around(gun->at, myr_from_px(kind->turrets[0].range));
    uint32_t first = myr_ai_sector_at(ai, reach.low), last = myr_ai_sector_at(ai, reach.high),
             width = last % ai->sector_columns - first % ai->sector_columns;
    for (uint32_t left = first; left <= last; left += ai->sector_columns)
        for (uint32_t sector = left; sector <= left + width; sector++)
            plan->guard[sector] += kind->cost / (kind->components & MYR_VITAL ? VITAL_GUARD_SHARE : 1);
}

static void weigh_guards(const myr_ai *ai, raid_plan *plan) {
    for (uint32_t i = 0; i < ai->sector_count; i++) {
        const myr_ai_sector *it = &ai->sectors[i];
        plan->guard[i] =
            myr_kind_flies(plan->kind) ? it->enemy_air_defence : it->enemy.worth + it->enemy_boats.worth;
    }
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++)
        if (myr_ai_is_enemy(ai, it->player) && myr_kind_can_hit(&ai->defs->kinds[it->kind], plan->kind))
            add_guard(ai, plan, it);
}

// The nearest that is weakly guarded. Without a home to wait at, any will do.
static void consider(const myr_ai *ai, raid_plan *plan, myr_point place) {
    uint64_t guard = ai->view.has_home ? plan->guard[myr_ai_sector_at(ai, place)] * RAID_ODDS : 0;
    if (guard > plan->worth) return;
    int64_t distance = myr_distance(plan->from, place),
            rank = distance + distance * (int64_t)(guard * 8 / plan->worth) / 4;
    if (rank >= plan->least) return;
    if (plan->kind->moves == MYR_OVER_WATER &&
        !myr_ai_find_station(ai, plan->from, place, plan->kind->turrets[0].range, &place))
        return;
    plan->least = rank;
    plan->target = place;
}

// Enemy boats, enemies among its own buildings, and enemy buildings but for those at `shunned`.
static bool choose_target(const myr_ai *ai, const myr_corps *wing, bool may_raid, myr_box shunned,
                          myr_point *target) {
    raid_plan plan = {.kind = &ai->defs->kinds[wing->leader.kind],
                      .from = wing->leader.at,
                      .worth = wing->force.worth,
                      .least = INT64_MAX};
    weigh_guards(ai, &plan);
    for (const myr_ai_sector *it = ai->sectors; it < ai->sectors + ai->sector_count; it++) {
        if (it->enemy_boats.count) consider(ai, &plan, myr_force_centre(&it->enemy_boats));
        if (it->enemy.count && (it->own_buildings_worth || !ai->view.has_home))
            consider(ai, &plan, myr_force_centre(&it->enemy));
    }
    for (const myr_building *it = ai->buildings; may_raid && it < ai->buildings + ai->view.building_count;
         it++)
        if (myr_ai_is_enemy(ai, it->player) && !myr_box_holds(shunned, it->at)) consider(ai, &plan, it->at);
    // Where it knows of nothing, it looks where the rival began.
    myr_point rival = myr_ai_nearest_rival(ai, plan.from);
    if (may_raid && plan.least == INT64_MAX && !myr_box_holds(shunned, rival))
        consider(ai, &plan,
                 myr_ai_turns_unseen(ai, rival) > STUCK_TURNS ? rival
                                                              : myr_ai_place_to_explore(ai, plan.from, 1));
    *target = plan.target;
    return plan.least < INT64_MAX;
}

static void end_raid(myr_ai *ai, myr_duty duty) {
    ai->memory.raids[duty] = (myr_raid){.turn = ai->memory.turn};
    myr_ai_order_duty(ai, duty, (myr_order){.verb = MYR_MOVE, .point = ai->view.rally});
}

// Of the enemies', in a straight line from home. NULL if it knows of none.
static const myr_building *nearest_vital_building(const myr_ai *ai) {
    const myr_building *nearest = NULL;
    for (const myr_building *it = ai->buildings; it < ai->buildings + ai->view.building_count; it++)
        if (myr_ai_is_enemy(ai, it->player) && myr_ai_kind_has(ai, it->kind, MYR_VITAL) &&
            (!nearest ||
             myr_distance_squared(it->at, ai->view.home) < myr_distance_squared(nearest->at, ai->view.home)))
            nearest = it;
    return nearest;
}

// It comes in from one side, since the rival's army stands between the two bases.
static void launch_assault(myr_ai *ai, myr_duty duty, myr_point base) {
    myr_point from = ai->view.corps[duty].leader.at;
    myr_angle bearing = myr_angle_of((float)(from.x - base.x), (float)(from.y - base.y));
    myr_point left = myr_advance(base, (myr_angle)(bearing - ASSAULT_ANGLE), ASSAULT_PX * MYR_PX),
              right = myr_advance(base, (myr_angle)(bearing + ASSAULT_ANGLE), ASSAULT_PX * MYR_PX),
              road = myr_drive_until(&ai->to_rivals, ai->view.home, (int64_t)ASSAULT_PX * MYR_PX);
    myr_point side = myr_distance_squared(left, road) > myr_distance_squared(right, road) ? left : right;
    myr_ai_order_duty(ai, duty, (myr_order){.verb = MYR_MOVE, .point = myr_ai_onto_map(ai, side)});
    myr_ai_order_duty(ai, duty, (myr_order){.verb = MYR_MOVE, .point = base, .queue = true});
    ai->memory.assault_turn = ai->memory.turn;
}

static bool is_assault_under_way(const myr_ai *ai) {
    const myr_force *wing = &ai->view.corps[MYR_AIR_RAID_DUTY].force;
    return ai->memory.assault_turn && ai->memory.turn - ai->memory.assault_turn < STUCK_TURNS &&
           wing->count && !myr_force_is_mostly_idle(wing);
}

// The wing does nothing else meanwhile. False if it knows of nothing to assault.
static bool direct_assault(myr_ai *ai, myr_duty duty) {
    const myr_building *vital = nearest_vital_building(ai);
    myr_point base = vital ? vital->at : myr_ai_nearest_rival(ai, ai->view.home);
    if (!vital && ai->memory.seen_turn[myr_ai_sector_at(ai, base)]) return false;
    const myr_force *wing = &ai->view.corps[duty].force;
    if (ai->memory.raids[duty].is_out) end_raid(ai, duty);
    if (!is_assault_under_way(ai) && wing->worth >= ai->view.assault_worth) launch_assault(ai, duty, base);
    if (vital && myr_distance(base, ai->view.rally) > 2 * STRIKE_PX * MYR_PX)
        myr_ai_order_duty_in(ai, duty, myr_box_around(base, STRIKE_PX * MYR_PX),
                             (myr_order){.verb = MYR_ATTACK, .target = vital->id});
    return true;
}

static void direct_wing(myr_ai *ai, myr_duty duty) {
    const myr_corps *wing = &ai->view.corps[duty];
    myr_raid *raid = &ai->memory.raids[duty];
    uint32_t age = ai->memory.turn - raid->turn;
    if (duty == MYR_AIR_RAID_DUTY && ai->view.assault_worth && direct_assault(ai, duty)) return;
    if (ai->view.has_home && wing->force.worth * 100 < (uint64_t)raid->worth * RETREAT_PERCENT) {
        end_raid(ai, duty);
        return;
    }
    if (!wing->force.count) return;
    uint64_t raid_worth = (uint64_t)ai->view.self.income_per_second / MYR_RESOURCE * RAID_SECONDS;
    bool is_ready = age > REST_TURNS && wing->force.worth >= raid_worth;
    bool is_stuck = raid->worth && age > STUCK_TURNS;
    myr_box shunned = is_stuck ? myr_box_around(raid->target, 8 * MYR_TILE) : (myr_box){0};
    myr_point target;
    if (!choose_target(ai, wing, raid->worth || is_ready || !ai->view.has_home, shunned, &target)) {
        if (raid->is_out && ai->view.has_home) end_raid(ai, duty);
        return;
    }
    bool is_new = !raid->is_out || myr_distance(target, raid->target) > 4 * MYR_TILE;
    if (is_ready && !raid->worth) raid->worth = (uint32_t)MYR_MIN(wing->force.worth, UINT32_MAX);
    if (is_new) *raid = (myr_raid){true, raid->worth, raid->worth ? ai->memory.turn : raid->turn, target};
    if (is_new || myr_force_is_mostly_idle(&wing->force))
        myr_ai_order_duty(ai, duty, (myr_order){.verb = MYR_ATTACK_MOVE, .point = target});
}

// The enemy aircraft that are nearest to home, of those that it can beat where they are.
static bool find_aircraft(const myr_ai *ai, uint64_t worth, myr_point *place) {
    int64_t least = INT64_MAX;
    for (const myr_ai_sector *it = ai->sectors; it < ai->sectors + ai->sector_count; it++) {
        if (!it->enemy_aircraft.count) continue;
        myr_point centre = myr_force_centre(&it->enemy_aircraft);
        int64_t distance = myr_distance(centre, ai->view.home);
        bool is_safe = it->enemy_air_defence <= worth &&
                       distance < 2 * (int64_t)myr_distance(centre, myr_ai_nearest_rival(ai, centre));
        if (distance >= least || (ai->view.has_home && !is_safe)) continue;
        least = distance;
        *place = centre;
    }
    return least < INT64_MAX;
}

// The radar contact that is nearest to home, of those that it knows nothing about.
static myr_point place_to_scout(const myr_ai *ai, myr_point from) {
    myr_point best = myr_ai_place_to_explore(ai, from, ai->memory.turn / REVIEW_TURNS % 2);
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < MYR_MAX_RADAR_CONTACTS; i++) {
        if (!ai->view.radar.squares[i]) continue;
        myr_point contact = myr_ai_onto_map(ai, myr_radar_square_centre(ai->view.radar.squares[i]));
        if (myr_distance_squared(contact, ai->view.home) >= least ||
            myr_ai_turns_unseen(ai, contact) < CONTACT_TURNS)
            continue;
        least = myr_distance_squared(contact, ai->view.home);
        best = contact;
    }
    return best;
}

// They escort an assault. With nothing to intercept, one scouts and the others wait.
static void direct_interceptors(myr_ai *ai) {
    const myr_corps *corps = &ai->view.corps[MYR_INTERCEPTION_DUTY];
    if (!corps->force.count) return;
    myr_point aircraft;
    bool was_intercepting = ai->memory.is_intercepting;
    ai->memory.is_intercepting = find_aircraft(ai, corps->force.worth, &aircraft);
    if (is_assault_under_way(ai)) {
        ai->memory.is_intercepting = true;
        aircraft = ai->view.corps[MYR_AIR_RAID_DUTY].leader.at;
    }
    if (ai->memory.is_intercepting)
        myr_ai_order_duty(ai, MYR_INTERCEPTION_DUTY, (myr_order){.verb = MYR_ATTACK_MOVE, .point = aircraft});
    else if (was_intercepting && ai->view.has_home)
        myr_ai_order_duty(ai, MYR_INTERCEPTION_DUTY,
                          (myr_order){.verb = MYR_ATTACK_MOVE, .point = ai->view.rally});
    else if (corps->leader.id && !corps->leader.busy)
        myr_ai_order_unit(ai, corps->leader.id,
                          (myr_order){.verb = MYR_MOVE, .point = place_to_scout(ai, corps->leader.at)});
}

static void direct_repairers(myr_ai *ai) {
    if (ai->view.patient.id && myr_force_is_mostly_idle(&ai->view.corps[MYR_REPAIR_DUTY].force))
        myr_ai_order_duty(ai, MYR_REPAIR_DUTY,
                          (myr_order){.verb = MYR_REPAIR, .target = ai->view.patient.id});
}

void myr_ai_direct_specialists(myr_ai *ai) {
    uint32_t phase = ai->memory.turn % REVIEW_TURNS;
    if (phase < MYR_WING_COUNT)
        direct_wing(ai, (myr_duty)phase);
    else
        direct_repairers(ai);
    if (phase % 2) direct_interceptors(ai);
}
