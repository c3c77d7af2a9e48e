#include "server/sim/world/unit_orders.h"

#include "server/sim/world/drive.h"
#include "server/sim/world/published_verbs.h"
#include "server/sim/world/random_streams.h"
#include "shared/world/prefetch.h"

#define ROAMING_RADIUS (3000 * MYR_PX)

enum { TURN_BLOCK_SHIFT = MYR_TILE_SHIFT + 3, FETCH_AHEAD = 12 };
enum { FIRST_LOOKS_PER_TICK = 1024, LONGEST_WAIT_TICKS = 2 * MYR_TICK_HZ }; // for the members of a crowd

static inline void start_order(myr_sim *sim, uint32_t row, uint32_t due) {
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

// The unit starts on the order that it has just been given, and forgets all others.
static inline void replace_orders(myr_sim *sim, uint32_t row) {
    uint32_t slot = myr_id_slot(sim->frame.units.id[row]);
    if (sim->queues.queued_count) myr_queue_clear(&sim->queues, slot, myr_owner_of(sim, row));
    sim->queues.of_slot[slot].lane.file = 0;
    sim->frame.units.flags[row] |= MYR_BUSY;
    start_order(sim, row, sim->queues.first_due);
}

void myr_give_order(myr_sim *sim, uint32_t row, myr_unit_order order, bool queue) {
    myr_units *units = &sim->frame.units;
    uint32_t slot = myr_id_slot(units->id[row]);
    if (queue && units->flags[row] & MYR_BUSY) {
        myr_queue_add(&sim->queues, slot, myr_owner_of(sim, row), order);
        return;
    }
    sim->queues.of_slot[slot].order = order;
    replace_orders(sim, row);
}

void myr_stop_unit(myr_sim *sim, uint32_t row) {
    myr_units *units = &sim->frame.units;
    myr_queue_clear(&sim->queues, myr_id_slot(units->id[row]), myr_owner_of(sim, row));
    myr_nav_of(sim, row)->order = (myr_unit_order){.verb = MYR_STOP};
    units->flags[row] &= ~(uint32_t)MYR_BUSY;
    units->drive[row] = 0;
}

static inline void fit_to_member(const myr_sim *sim, const myr_group_order *group, uint32_t member,
                                 myr_unit_order *order) {
    float own = myr_kind_of(sim, group->rows[member])->speed;
    order->pace = own > group->speed ? (uint8_t)MYR_MAX(MYR_FULL_PACE * group->speed / own + 0.5F, 1.0F)
                                     : MYR_FULL_PACE;
    if (group->places) order->goal = group->places[member];
}

// Until its turn to ask for the route, it drives straight at its goal. No turn falls in this tick, which has
// the order itself to work out.
static inline void set_off_blindly(myr_sim *sim, uint32_t row, myr_point goal, uint32_t turns) {
    myr_units *units = &sim->frame.units;
    // Neighbours take their turn together, since they share their answers.
    uint32_t block = (uint32_t)(units->y[row] >> TURN_BLOCK_SHIFT << 16 | units->x[row] >> TURN_BLOCK_SHIFT);
    uint32_t wait =
        1 + myr_random_below(myr_random(sim->match.seed, sim->frame.tick, block, MYR_FOR_TURNS), turns);
    // Steering corrects the bearing in this tick.
    uint32_t bearing = myr_motion_heading(units->motion[row]) >> (16 - MYR_DRIVE_BEARING_BITS);
    units->waypoint_x[row] = goal.x;
    units->waypoint_y[row] = goal.y;
    units->drive[row] =
        myr_drive_due_at(units->drive[row] | MYR_DRIVING | MYR_OFF_ROUTE | MYR_AWAITS_ROUTE | bearing,
                         sim->queues.first_due + wait);
    myr_nav_of(sim, row)->distance = myr_distance(goal, myr_unit_at(units, row));
}

void myr_give_group_order(myr_sim *sim, const myr_group_order *group, myr_span members) {
    const myr_units *units = &sim->frame.units;
    uint32_t turns = MYR_MIN(1 + group->count / FIRST_LOOKS_PER_TICK, (uint32_t)LONGEST_WAIT_TICKS);
    for (uint32_t i = members.begin; i < members.end; i++) {
        uint32_t soon = myr_id_slot(units->id[group->rows[MYR_MIN(i + FETCH_AHEAD, members.end - 1)]]);
        myr_prefetch_soon(&sim->queues.of_slot[soon]);
        myr_prefetch_soon((const char *)&sim->queues.of_slot[soon + 1] - 1);
        myr_prefetch_soon(&sim->frame.verb_of_slot[soon]);
        uint32_t row = group->rows[i];
        myr_unit_order *order = &myr_nav_of(sim, row)->order;
        *order = group->shared;
        fit_to_member(sim, group, i, order);
        replace_orders(sim, row);
        if (turns > 1) set_off_blindly(sim, row, order->goal, turns);
    }
}

void myr_queue_group_order(myr_sim *sim, const myr_group_order *group) {
    for (uint32_t i = 0; i < group->count; i++) {
        myr_unit_order order = group->shared;
        fit_to_member(sim, group, i, &order);
        myr_give_order(sim, group->rows[i], order, true);
    }
}

void myr_alert_unit(myr_sim *sim, uint32_t row) {
    uint32_t *drive = &sim->frame.units.drive[row];
    if (!(*drive & MYR_AWAKE)) return;
    if (myr_fights_on_the_way(myr_nav_of(sim, row)->order.verb))
        *drive = myr_drive_due_at(*drive, sim->frame.tick);
}
