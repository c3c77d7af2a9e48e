// Carries out the legs of units' plans. A unit is looked at only when it is due: a few times a second,
// or as soon as steering finds it at its waypoint. In between, steering drives it.
#include "server/sim/drive.h"
#include "server/sim/kernels/kernels.h"
#include "server/sim/systems/crowd.h"
#include "server/sim/systems/gunnery.h"
#include "server/sim/systems/legs.h"
#include "server/sim/systems/systems.h"
#include "server/sim/walls.h"
#include "shared/world/prefetch.h"

enum { FETCH_AHEAD = 6 };
enum { FIGHTING_PERIOD = 8, LONGEST_PERIOD = 120 };
// How long a guard hunts one who hit its ward, and how long a unit presses on where it gets nowhere.
enum { GRUDGE_TICKS = 10 * MYR_TICK_HZ, PATIENCE_TICKS = 5 * MYR_TICK_HZ };
static const float FIRING_LINE = 0.97F; // of its range: where a unit halts
static const float FRONT_LINE = 0.45F;  // how far it lets those behind press it forward
#define ESCORT_DISTANCE (200 * MYR_PX)
#define BUILDING_DISTANCE (320 * MYR_PX)

static const myr_units *units_of(const myr_traveller *unit) {
    return &unit->sim->frame.units;
}

static uint32_t flags_of(const myr_traveller *unit) {
    return units_of(unit)->flags[unit->row];
}

static float range_of(const myr_traveller *unit) {
    return unit->sim->rules.turrets[0].range[myr_flags_kind(flags_of(unit))];
}

static float min_range_of(const myr_traveller *unit) {
    return unit->sim->rules.turrets[0].min_range[myr_flags_kind(flags_of(unit))];
}

static void stay_alert(myr_traveller *unit) {
    unit->period = MYR_MIN(unit->period, (uint32_t)FIGHTING_PERIOD);
}

static bool can_advance(const myr_traveller *unit, myr_point toward, myr_fixed distance) {
    return myr_routes_line_is_clear(unit->sim->routes, unit->at, myr_step_toward(unit->at, toward, distance));
}

// With its target in range a unit halts, but moves up for friends who cannot fire yet.
static void hold_firing_line(myr_traveller *unit, myr_point enemy) {
    float nearest = MYR_MAX(range_of(unit) * FRONT_LINE, min_range_of(unit) * 1.3F);
    float line = unit->drive & MYR_PRESSED ? nearest : range_of(unit) * FIRING_LINE;
    if ((float)myr_distance(unit->at, enemy) > line && can_advance(unit, enemy, MYR_TILE))
        myr_head_for(unit, enemy);
    else
        myr_halt(unit);
}

// False if there is nobody to fight, or no straight way to them.
static bool fight_what_is_seen(myr_traveller *unit) {
    const myr_units *units = units_of(unit);
    stay_alert(unit);
    uint32_t target = units->target_row[unit->row];
    if (target == MYR_NO_ROW || flags_of(unit) & MYR_HOLDING_FIRE) return false;
    myr_point enemy = myr_unit_at(units, target);
    float distance = (float)myr_distance(unit->at, enemy);
    if (!(units->gun[unit->row] & MYR_GUN_ENGAGED)) {
        myr_gunner gunner = {unit->at, flags_of(unit), 0};
        if (distance < min_range_of(unit) || !myr_can_fire_at(unit->sim, &gunner, target)) return false;
        if (distance > range_of(unit)) {
            if (!can_advance(unit, enemy, (myr_fixed)(distance - range_of(unit) * FIRING_LINE))) return false;
            myr_head_for(unit, enemy);
            return true;
        }
    }
    hold_firing_line(unit, enemy);
    return true;
}

// Trains on the target every turret that can reach it. True if the first can.
static bool train_turrets(myr_traveller *unit, uint32_t target) {
    myr_units *units = &unit->sim->frame.units;
    uint32_t kind = myr_flags_kind(flags_of(unit));
    float distance = (float)myr_distance(unit->at, myr_unit_at(units, target));
    bool first_can = false;
    for (uint32_t mount = 0; mount < myr_kind_of(unit->sim, unit->row)->turret_count; mount++) {
        const myr_turret_rules *rules = &unit->sim->rules.turrets[mount];
        if (distance > rules->range[kind] || distance < rules->min_range[kind]) continue;
        if (!myr_can_fire_at(unit->sim, &(myr_gunner){unit->at, flags_of(unit), mount}, target)) continue;
        if (mount) {
            uint32_t gun = myr_unit_turret(units, unit->row, mount).gun | MYR_GUN_ENGAGED;
            myr_unit_set_turret(units, unit->row, mount, (myr_turret){gun, units->id[target]});
        } else {
            units->gun[unit->row] |= MYR_GUN_ENGAGED;
            units->target_row[unit->row] = target;
            first_can = true;
        }
    }
    return first_can;
}

static void chase(myr_traveller *unit, myr_point goal) {
    myr_ask_for_way(unit);
    myr_chase(unit, goal);
}

// Whether the unit is held up at the end of its route, and even there could not fire.
static bool is_thwarted(const myr_traveller *unit, myr_point enemy) {
    if (unit->plan->stalled < PATIENCE_TICKS || !(unit->drive & MYR_TO_GOAL)) return false;
    myr_point end = myr_waypoint_of(unit);
    return (float)myr_distance(end, enemy) > range_of(unit) ||
           myr_distance_to_wall(unit->sim->frame.map, end, enemy) != MYR_NO_WALL;
}

static void hunt(myr_traveller *unit, uint32_t target) {
    myr_point enemy = myr_unit_at(units_of(unit), target);
    bool in_range = train_turrets(unit, target);
    bool mobile = myr_kind_of(unit->sim, unit->row)->components & MYR_MOBILE;
    stay_alert(unit);
    unit->plan->leg.goal = unit->plan->leg.destination = enemy;
    if (!mobile || (float)myr_distance(unit->at, enemy) < min_range_of(unit))
        myr_halt(unit);
    else if (in_range)
        hold_firing_line(unit, enemy);
    else
        chase(unit, enemy);
}

static bool is_visible(const myr_traveller *unit, uint32_t row) {
    return row != MYR_NO_ROW && myr_team_sees(unit->sim, myr_flags_team(flags_of(unit)), row);
}

static bool is_visible_enemy(const myr_traveller *unit, uint32_t row) {
    return is_visible(unit, row) &&
           myr_flags_team(units_of(unit)->flags[row]) != myr_flags_team(flags_of(unit));
}

// Each verb's function returns true when its leg is done.

static bool move(myr_traveller *unit) {
    myr_crowd_choice choice = myr_meet_crowd(unit);
    return choice == MYR_CARRIES_ON ? myr_travel(unit) : choice == MYR_JOINS;
}

static bool attack_move(myr_traveller *unit) {
    return !fight_what_is_seen(unit) && move(unit);
}

static bool attack(myr_traveller *unit) {
    myr_leg *leg = &unit->plan->leg;
    uint32_t target = myr_units_row(units_of(unit), leg->subject);
    if (is_visible_enemy(unit, target)) {
        hunt(unit, target);
        return is_thwarted(unit, leg->goal);
    }
    // A target in the fog is not tracked, and its death there is not known: the unit goes where it was last
    // seen.
    myr_team_mask team = (myr_team_mask)(1U << myr_flags_team(flags_of(unit)));
    bool sees_the_place = !unit->sim->frame.fog || myr_sight_teams_at(unit->sim->sight, leg->goal, team);
    if ((target == MYR_NO_ROW && sees_the_place) ||
        !(myr_kind_of(unit->sim, unit->row)->components & MYR_MOBILE))
        return true;
    leg->destination = myr_point_within(myr_routes_landmark(unit->sim->routes, unit->at, leg->goal),
                                        unit->sim->frame.map->size);
    if (target != MYR_NO_ROW && myr_kind_of(unit->sim, target)->components & MYR_MOBILE)
        leg->verb = MYR_ATTACK_MOVE;
    return attack_move(unit);
}

// The leg's goal is where the ward stood when the unit last drove. Once halted the unit waits for that to
// change, so that it neither creeps after every step nor keeps pressing into the rest of the escort.
static void escort(myr_traveller *unit, uint32_t ward) {
    myr_leg *leg = &unit->plan->leg;
    myr_point at = myr_unit_at(units_of(unit), ward);
    int64_t near = unit->sim->rules.hull_reach[myr_flags_kind(units_of(unit)->flags[ward])] +
                   (int64_t)leg->group * MYR_TILE + myr_radius_of(unit->sim, unit->row) + ESCORT_DISTANCE;
    bool halted = (unit->drive & (MYR_DRIVING | MYR_OFF_ROUTE)) == MYR_OFF_ROUTE;
    if (halted && myr_distance(leg->goal, at) <= ESCORT_DISTANCE / 2) return;
    leg->goal = at;
    bool held_near = unit->plan->stalled >= PATIENCE_TICKS && unit->drive & MYR_TO_GOAL;
    if (held_near || myr_distance(unit->at, at) <= near)
        myr_halt(unit);
    else
        chase(unit, at);
}

static bool guard(myr_traveller *unit) {
    const myr_sim *sim = unit->sim;
    const myr_units *units = units_of(unit);
    const myr_leg *leg = &unit->plan->leg;
    uint32_t ward = myr_units_row(units, leg->subject);
    if (ward == unit->row || !is_visible(unit, ward)) return true;
    stay_alert(unit);

    uint64_t blow =
        atomic_load_explicit(&sim->plans.last_attack[myr_id_slot(leg->subject)], memory_order_relaxed);
    uint32_t attacker = myr_units_row(units, (myr_id)blow);
    if (sim->frame.tick - (uint32_t)(blow >> 32) < GRUDGE_TICKS && range_of(unit) > 0 &&
        is_visible_enemy(unit, attacker))
        hunt(unit, attacker);
    else
        escort(unit, ward);
    return false;
}

static bool build(myr_traveller *unit) {
    const myr_leg *leg = &unit->plan->leg;
    myr_fixed half_side = (myr_fixed)unit->sim->frame.defs->kinds[leg->subject].footprint * MYR_TILE / 2;
    stay_alert(unit);
    if (!myr_box_holds(myr_box_around(leg->goal, half_side + BUILDING_DISTANCE), unit->at)) {
        myr_ask_for_way(unit);
        return myr_travel(unit);
    }
    myr_halt(unit);
    myr_row_list_add(&unit->sim->building, unit->row);
    unit->period = 1;
    return false;
}

static bool carry_out(myr_traveller *unit) {
    switch (unit->plan->leg.verb) {
    case MYR_ATTACK_MOVE:
    case MYR_PATROL: return attack_move(unit);
    case MYR_ATTACK: return attack(unit);
    case MYR_GUARD: return guard(unit);
    case MYR_BUILD: return build(unit);
    case MYR_GIVE_WAY: return myr_give_way(unit);
    case MYR_ROAM: return myr_travel(unit);
    default: return move(unit);
    }
}

static void look_at(myr_sim *sim, uint32_t row) {
    myr_units *units = &sim->frame.units;
    uint32_t tick = sim->frame.tick, slot = myr_id_slot(units->id[row]);
    myr_traveller unit = {
        sim,           row, slot, myr_unit_at(units, row), &sim->plans.of_slot[slot], units->drive[row],
        LONGEST_PERIOD};
    myr_judge_progress(&unit);
    if (carry_out(&unit)) {
        if (!myr_next_leg(sim, row, tick + 1)) {
            myr_row_list_add(&sim->settled, row);
            return;
        }
        // It sets off at once, so as not to brake in between.
        unit.drive = units->drive[row];
        if (carry_out(&unit)) unit.period = 1;
    }
    // Slots spread the looks at a group over the period.
    uint32_t due = tick + unit.period - (tick + slot) % unit.period;
    units->drive[row] = myr_drive_due_at(unit.drive & ~(uint32_t)MYR_CONTACT_FLAGS, due);
}

// The due units are few and far between, so each would be a chain of cache misses. A plan may lie in two
// lines.
static void fetch_traveller(const myr_sim *sim, uint32_t row) {
    const myr_units *units = &sim->frame.units;
    const myr_plan *plan = myr_plan_of(sim, row);
    myr_prefetch_soon(plan);
    myr_prefetch_soon((const char *)(plan + 1) - 1);
    const void *fields[] = {units->x + row, units->y + row, units->flags + row, units->waypoint_x + row,
                            units->waypoint_y + row};
    for (size_t field = 0; field < MYR_COUNT_OF(fields); field++) myr_prefetch_soon(fields[field]);
}

static void navigation_job(void *context, uint32_t job, uint32_t worker) {
    myr_sim *sim = context;
    uint32_t *due = sim->scratch[worker].rows;
    uint32_t count = sim->kernels->list_due(sim, myr_job_span(job, sim->frame.units.count), due);
    for (uint32_t i = 0; i < count; i++) myr_prefetch_soon(sim->frame.units.id + due[i]);
    for (uint32_t i = 0; i < count + FETCH_AHEAD; i++) {
        if (i < count) fetch_traveller(sim, due[i]);
        if (i >= FETCH_AHEAD) look_at(sim, due[i - FETCH_AHEAD]);
    }
}

void myr_run_navigation(myr_sim *sim) {
    sim->settled.count = sim->building.count = 0;
    myr_run_jobs(sim, sim->frame.units.count, navigation_job);
    sim->next_navigation = sim->frame.tick + 1;
    // Only now, since neighbours were reading the badges.
    for (uint32_t i = 0; i < sim->settled.count; i++)
        sim->frame.units.flags[sim->settled.rows[i]] &= ~(uint32_t)MYR_BUSY;
    myr_clear_ways(sim);
}
