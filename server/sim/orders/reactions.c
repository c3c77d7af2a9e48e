#include "server/sim/orders/reactions.h"

#include "server/sim/combat/line_of_fire.h"
#include "server/sim/economy/economy.h"
#include "server/sim/orders/orders.h"
#include "server/sim/world/unit_orders.h"
#include "server/sim/world/visibility.h"

#define LEASH (5000 * MYR_PX)         // how far from its post a unit goes
#define NEIGHBOURHOOD (2000 * MYR_PX) // those this near a shell's impact answer it

enum { REPAIR_SEARCH_PERIOD = 16, IMPACTS_PER_JOB = 16 };

const myr_point *myr_post_of(const myr_sim *sim, uint32_t row) {
    uint32_t next = sim->queues.queue_of_slot[myr_id_slot(sim->frame.units.id[row])];
    const myr_unit_order *order = &sim->queues.queued[next].order;
    return next && order->verb == MYR_RETURN ? &order->goal : NULL;
}

static bool is_near(myr_point a, myr_point b, int64_t distance) {
    return myr_distance_squared(a, b) <= distance * distance;
}

// It turns back soon enough to brake within the leash.
bool myr_has_strayed(const myr_agent *unit) {
    const myr_sim *sim = unit->sim;
    const myr_point *post = myr_post_of(sim, unit->row);
    if (!post) return false;
    float speed = (float)myr_motion_speed(sim->frame.units.motion[unit->row]);
    float braking = sim->tables.braking[myr_flags_kind(sim->frame.units.flags[unit->row])];
    return !is_near(unit->at, *post,
                    LEASH -
                        (int64_t)MYR_MIN(speed * (MYR_ALERT_PERIOD + speed / (2 * braking)), LEASH / 2.0F));
}

// False unless the unit is idle, or only on its way back to its post.
static bool find_post(const myr_sim *sim, uint32_t row, myr_point *post) {
    const myr_units *units = &sim->frame.units;
    *post = myr_unit_at(units, row);
    if (!(units->flags[row] & MYR_BUSY)) return true;
    if (sim->frame.verb_of_slot[myr_id_slot(units->id[row])] != MYR_MOVE) return false;
    *post = myr_nav_of(sim, row)->order.goal;
    return myr_nav_of(sim, row)->order.verb == MYR_RETURN &&
           !sim->queues.queue_of_slot[myr_id_slot(units->id[row])];
}

// Of all that a unit is offered in a tick, it takes the nearest, and of those the one with the highest id.
static void offer(myr_sim *sim, uint32_t row, uint32_t target) {
    const myr_units *units = &sim->frame.units;
    uint32_t nearness =
        UINT32_MAX - (uint32_t)myr_distance(myr_unit_at(units, row), myr_unit_at(units, target));
    _Atomic uint64_t *best = &sim->orders->reaction_of_row[row];
    uint64_t offered = (uint64_t)nearness << 32 | units->id[target], known = atomic_load(best);
    while (known < offered && !atomic_compare_exchange_weak(best, &known, offered)) continue;
    if (!known) myr_row_list_add(&sim->orders->reacting, row);
}

static bool goes_for(const myr_sim *sim, uint32_t row, uint32_t attacker) {
    const myr_units *units = &sim->frame.units;
    const myr_kind *kind = myr_kind_of(sim, row);
    myr_point post, enemy = myr_unit_at(units, attacker);
    if (!(kind->components & MYR_MOBILE) || units->gun[row] & MYR_GUN_ENGAGED ||
        !find_post(sim, row, &post) || !myr_kind_can_hit(kind, myr_kind_of(sim, attacker)))
        return false;
    return is_near(post, enemy, LEASH + myr_from_px(kind->turrets[0].range));
}

static void answer_impact(myr_sim *sim, const myr_impact *impact) {
    const myr_units *units = &sim->frame.units;
    uint32_t attacker = myr_units_row(units, impact->source);
    if (attacker == MYR_NO_ROW) return;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, myr_box_around(impact->at, NEIGHBOURHOOD));
         myr_grid_next(&walk);) {
        for (uint32_t row = walk.span.begin; row < walk.span.end; row++) {
            uint32_t flags = units->flags[row];
            if ((flags & (MYR_MANOEUVRES | MYR_HOLDING_FIRE)) != MYR_MANOEUVRES) continue;
            // A shell that hits a third team is no business of the unit's.
            bool concerns = impact->victim
                                ? sim->frame.players[impact->victim_player].team == myr_flags_team(flags)
                                : (flags ^ units->flags[attacker]) & MYR_FLAGS_TEAM;
            if (concerns && is_near(myr_unit_at(units, row), impact->at, NEIGHBOURHOOD) &&
                goes_for(sim, row, attacker) && myr_team_sees(sim, myr_flags_team(flags), attacker))
                offer(sim, row, attacker);
        }
    }
}

static void impacts_job(void *context, uint32_t job, uint32_t worker) {
    (void)worker;
    myr_sim *sim = context;
    const myr_events *events = &sim->frame.events;
    for (uint32_t i = job * IMPACTS_PER_JOB; i < MYR_MIN((job + 1) * IMPACTS_PER_JOB, events->impact_count);
         i++)
        answer_impact(sim, &events->impacts[i]);
}

// A repairer takes only what it can drive straight to, or it would try for the same boat for ever.
static bool can_get_to(const myr_sim *sim, uint32_t row, uint32_t target) {
    myr_point at = myr_unit_at(&sim->frame.units, row);
    myr_fixed way = myr_distance_to_body(sim, at, target) - myr_repair_reach(myr_kind_of(sim, row));
    if (way <= 0) return true;
    return myr_kind_of(sim, row)->components & MYR_MOBILE &&
           myr_line_is_clear(myr_known_grid(sim, row), at,
                             myr_step_toward(at, myr_unit_at(&sim->frame.units, target), way));
}

static void look_for_damage(myr_sim *sim, uint32_t row) {
    const myr_units *units = &sim->frame.units;
    myr_point post;
    if (units->flags[row] & MYR_UNFINISHED || !find_post(sim, row, &post)) return;
    for (myr_grid_walk walk = myr_grid_walk_box(&units->grid, myr_box_around(post, MYR_REPAIR_SEARCH));
         myr_grid_next(&walk);)
        for (uint32_t other = walk.span.begin; other < walk.span.end; other++)
            if (myr_can_repair(sim, row, other) &&
                is_near(post, myr_unit_at(units, other), MYR_REPAIR_SEARCH) && can_get_to(sim, row, other))
                offer(sim, row, other);
}

static void repairers_job(void *context, uint32_t job, uint32_t worker) {
    (void)worker;
    myr_sim *sim = context;
    for (myr_span rows = myr_job_span(job, sim->frame.units.count); rows.begin < rows.end; rows.begin++)
        if (myr_kind_of(sim, rows.begin)->components & MYR_REPAIRER &&
            (sim->frame.tick + myr_phase_of(sim, sim->frame.units.id[rows.begin])) % REPAIR_SEARCH_PERIOD ==
                0)
            look_for_damage(sim, rows.begin);
}

static void leave_post(myr_sim *sim, uint32_t row, uint32_t target) {
    const myr_units *units = &sim->frame.units;
    myr_point post, at = myr_unit_at(units, target);
    find_post(sim, row, &post);
    uint8_t verb = (units->flags[row] ^ units->flags[target]) & MYR_FLAGS_TEAM ? MYR_ATTACK : MYR_REPAIR;
    myr_give_order(
        sim, row,
        (myr_unit_order){
            .verb = verb, .pace = MYR_FULL_PACE, .subject = units->id[target], .goal = at, .destination = at},
        false);
    if (myr_kind_of(sim, row)->components & MYR_MOBILE)
        myr_give_order(
            sim, row,
            (myr_unit_order){.verb = MYR_RETURN, .pace = MYR_FULL_PACE, .goal = post, .destination = post},
            true);
    sim->has_pursuits = true;
}

void myr_run_reactions(myr_sim *sim) {
    myr_row_list *reacting = &sim->orders->reacting;
    if (sim->has_manoeuvres)
        myr_workers_run(sim->config.workers,
                        (sim->frame.events.impact_count + IMPACTS_PER_JOB - 1) / IMPACTS_PER_JOB, impacts_job,
                        sim);
    if (sim->present.has_repairers) myr_run_jobs(sim, sim->frame.units.count, repairers_job, sim);
    // Should the pool of queued orders ever be short, all wait, so that nobody's turn depends on their row.
    bool has_room = reacting->count <= myr_order_queues_room(&sim->queues);
    for (const uint32_t *row = reacting->rows; row < reacting->rows + reacting->count; row++) {
        myr_id target = (myr_id)atomic_exchange(&sim->orders->reaction_of_row[*row], 0);
        if (has_room) leave_post(sim, *row, myr_sim_row(sim, target));
    }
    reacting->count = 0;
}
