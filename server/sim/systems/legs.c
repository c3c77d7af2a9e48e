#include "server/sim/systems/legs.h"

#include "server/sim/drive.h"
#include "server/sim/purposes.h"

#define ROAMING_RADIUS (3000 * MYR_PX)

static void start_leg(myr_sim *sim, uint32_t row, uint32_t due) {
    myr_units *units = &sim->frame.units;
    myr_plan *plan = myr_plan_of(sim, row);
    plan->thought_at = sim->frame.tick;
    plan->distance = 0;
    plan->stalled = plan->slipping = plan->tries = 0;
    plan->lane = (myr_lane){.file = plan->lane.file};
    units->waypoint_x[row] = units->x[row];
    units->waypoint_y[row] = units->y[row];
    units->drive[row] = myr_drive_due_at(MYR_AWAKE | (uint32_t)plan->leg.pace << MYR_DRIVE_PACE_SHIFT, due);
}

myr_leg myr_roaming_leg(const myr_sim *sim, uint32_t row) {
    enum { TRIES = 32 };
    myr_point from = myr_unit_at(&sim->frame.units, row), goal = from;
    myr_rng rng = {myr_random(sim->script.seed, sim->frame.tick, sim->frame.units.id[row], MYR_FOR_ROAMING)};
    for (int attempt = 0; attempt < TRIES; attempt++) {
        myr_point tried = {from.x - ROAMING_RADIUS, from.y - ROAMING_RADIUS};
        tried.x += (myr_fixed)myr_rng_below(&rng, 2 * ROAMING_RADIUS);
        tried.y += (myr_fixed)myr_rng_below(&rng, 2 * ROAMING_RADIUS);
        if (myr_distance_squared(from, tried) > (int64_t)ROAMING_RADIUS * ROAMING_RADIUS) continue;
        if (!myr_point_is_within(tried, sim->frame.map->size)) continue;
        goal = tried;
        if (myr_routes_line_is_clear(sim->routes, from, goal)) break;
    }
    return (myr_leg){.verb = MYR_ROAM, .pace = MYR_FULL_PACE, .goal = goal, .destination = goal};
}

bool myr_next_leg(myr_sim *sim, uint32_t row, uint32_t due) {
    myr_plan *plan = myr_plan_of(sim, row);
    if (!sim->plans.queued_count || !myr_plan_advance(&sim->plans, myr_id_slot(sim->frame.units.id[row]))) {
        if (plan->leg.verb != MYR_ROAM) {
            sim->frame.units.drive[row] = 0;
            return false;
        }
        plan->leg = myr_roaming_leg(sim, row);
    }
    start_leg(sim, row, due);
    return true;
}

void myr_finish_leg(myr_sim *sim, uint32_t row) {
    if (!myr_next_leg(sim, row, sim->next_navigation)) sim->frame.units.flags[row] &= ~(uint32_t)MYR_BUSY;
}

void myr_give_leg(myr_sim *sim, uint32_t row, myr_leg leg, bool queue) {
    myr_units *units = &sim->frame.units;
    uint32_t slot = myr_id_slot(units->id[row]);
    if (queue && units->flags[row] & MYR_BUSY) {
        myr_plan_append(&sim->plans, slot, leg);
        return;
    }
    if (sim->plans.queued_count) myr_plan_drop_queue(&sim->plans, slot);
    sim->plans.of_slot[slot].leg = leg;
    sim->plans.of_slot[slot].lane.file = 0;
    units->flags[row] |= MYR_BUSY;
    start_leg(sim, row, sim->next_navigation);
}

void myr_stop_unit(myr_sim *sim, uint32_t row) {
    myr_units *units = &sim->frame.units;
    myr_plan_drop_queue(&sim->plans, myr_id_slot(units->id[row]));
    myr_plan_of(sim, row)->leg = (myr_leg){.verb = MYR_STOP};
    units->flags[row] &= ~(uint32_t)MYR_BUSY;
    units->drive[row] = 0;
}
