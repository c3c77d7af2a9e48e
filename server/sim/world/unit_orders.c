#include "server/sim/world/unit_orders.h"

#include "server/sim/world/drive.h"
#include "server/sim/world/published_verbs.h"
#include "server/sim/world/random_streams.h"

#define ROAMING_RADIUS (3000 * MYR_PX)

enum { TURN_BLOCK_SHIFT = MYR_TILE_SHIFT + 3 };
enum { FIRST_LOOKS_PER_TICK = 1024, LONGEST_WAIT_TICKS = 2 * MYR_TICK_HZ }; // for the members of a crowd

static void start_order(myr_sim *sim, uint32_t row, uint32_t due) {
    myr_units *units = &sim->frame.units;
    myr_nav_state *nav = myr_nav_of(sim, row);
    myr_publish_verb(sim, row);
    nav->judged_at = sim->frame.tick;
    nav->distance = 0;
    nav->stalled = nav->slipping = nav->setbacks = 0;
    nav->detouring = false;
    nav->lane = (myr_lane){.file = nav->lane.file};
    units->waypoint_x[row] = units->x[row];
    units->waypoint_y[row] = units->y[row];
    units->drive[row] = myr_drive_due_at(MYR_AWAKE | (uint32_t)nav->order.pace << MYR_DRIVE_PACE_SHIFT, due);
}

myr_unit_order myr_roaming_order(const myr_sim *sim, uint32_t row) {
    enum { TRIES = 32 };
    myr_point from = myr_unit_at(&sim->frame.units, row), goal = from;
    myr_rng rng = {myr_random(sim->match.seed, sim->frame.tick, sim->frame.units.id[row], MYR_FOR_ROAMING)};
    for (int attempt = 0; attempt < TRIES; attempt++) {
        myr_point tried = {from.x - ROAMING_RADIUS, from.y - ROAMING_RADIUS};
        tried.x += (myr_fixed)myr_rng_below(&rng, 2 * ROAMING_RADIUS);
        tried.y += (myr_fixed)myr_rng_below(&rng, 2 * ROAMING_RADIUS);
        if (myr_distance_squared(from, tried) > (int64_t)ROAMING_RADIUS * ROAMING_RADIUS) continue;
        if (!myr_point_is_within(tried, sim->frame.map->size)) continue;
        goal = tried;
        if (myr_line_is_clear(myr_known_grid(sim, row), from, goal)) break;
    }
    return (myr_unit_order){.verb = MYR_ROAM, .pace = MYR_FULL_PACE, .goal = goal, .destination = goal};
}

bool myr_start_next_order(myr_sim *sim, uint32_t row, uint32_t due) {
    myr_nav_state *nav = myr_nav_of(sim, row);
    if (!sim->queues.queued_count ||
        !myr_queue_advance(&sim->queues, myr_id_slot(sim->frame.units.id[row]), myr_owner_of(sim, row))) {
        if (nav->order.verb != MYR_ROAM) {
            sim->frame.units.drive[row] = 0;
            return false;
        }
        nav->order = myr_roaming_order(sim, row);
    }
    start_order(sim, row, due);
    return true;
}

void myr_finish_order(myr_sim *sim, uint32_t row) {
    if (!myr_start_next_order(sim, row, sim->queues.first_due))
        sim->frame.units.flags[row] &= ~(uint32_t)MYR_BUSY;
}

void myr_give_order(myr_sim *sim, uint32_t row, myr_unit_order order, bool queue) {
    myr_units *units = &sim->frame.units;
    uint32_t slot = myr_id_slot(units->id[row]);
    if (queue && units->flags[row] & MYR_BUSY) {
        myr_queue_add(&sim->queues, slot, myr_owner_of(sim, row), order);
        return;
    }
    if (sim->queues.queued_count) myr_queue_clear(&sim->queues, slot, myr_owner_of(sim, row));
    sim->queues.of_slot[slot].order = order;
    sim->queues.of_slot[slot].lane.file = 0;
    units->flags[row] |= MYR_BUSY;
    start_order(sim, row, sim->queues.first_due);
}

void myr_stop_unit(myr_sim *sim, uint32_t row) {
    myr_units *units = &sim->frame.units;
    myr_queue_clear(&sim->queues, myr_id_slot(units->id[row]), myr_owner_of(sim, row));
    myr_nav_of(sim, row)->order = (myr_unit_order){.verb = MYR_STOP};
    units->flags[row] &= ~(uint32_t)MYR_BUSY;
    units->drive[row] = 0;
}

void myr_give_crowd_order(myr_sim *sim, uint32_t row, myr_unit_order order, uint32_t crowd_size) {
    myr_units *units = &sim->frame.units;
    myr_give_order(sim, row, order, false);
    myr_point way = {order.goal.x - units->x[row], order.goal.y - units->y[row]};
    // Neighbours take their turn together, since they share their answers.
    uint32_t block = (uint32_t)(units->y[row] >> TURN_BLOCK_SHIFT << 16 | units->x[row] >> TURN_BLOCK_SHIFT);
    uint32_t turns = MYR_MIN(1 + crowd_size / FIRST_LOOKS_PER_TICK, (uint32_t)LONGEST_WAIT_TICKS);
    uint32_t wait =
        myr_random_below(myr_random(sim->match.seed, sim->frame.tick, block, MYR_FOR_TURNS), turns);
    if (!wait) return;
    // Steering corrects the bearing in this tick.
    uint32_t bearing = myr_motion_heading(units->motion[row]) >> (16 - MYR_DRIVE_BEARING_BITS);
    units->waypoint_x[row] = order.goal.x;
    units->waypoint_y[row] = order.goal.y;
    units->drive[row] =
        myr_drive_due_at(units->drive[row] | MYR_DRIVING | MYR_OFF_ROUTE | MYR_AWAITS_ROUTE | bearing,
                         sim->queues.first_due + wait);
    myr_nav_of(sim, row)->distance = myr_distance(way, (myr_point){0});
}

void myr_alert_unit(myr_sim *sim, uint32_t row) {
    uint32_t *drive = &sim->frame.units.drive[row];
    if (!(*drive & MYR_AWAKE)) return;
    if (myr_fights_on_the_way(myr_nav_of(sim, row)->order.verb))
        *drive = myr_drive_due_at(*drive, sim->frame.tick);
}
