#include "server/sim/movement/group_move.h"

#include "server/sim/movement/formation.h"
#include "server/sim/movement/movement.h"
#include "server/sim/world/unit_orders.h"

static bool is_queued(const myr_sim *sim, const myr_order *order, uint32_t row) {
    return order->queue && sim->frame.units.flags[row] & MYR_BUSY;
}

static myr_unit_order *last_order(myr_sim *sim, uint32_t row) {
    return myr_queue_last(&sim->queues, myr_id_slot(sim->frame.units.id[row]));
}

static myr_point starting_place(myr_sim *sim, const myr_order *order, uint32_t row) {
    return is_queued(sim, order, row) ? last_order(sim, row)->goal : myr_unit_at(&sim->frame.units, row);
}

// The speed that the group keeps to.
static float group_speed(const myr_sim *sim, const myr_order *order, const uint32_t *rows, uint32_t count) {
    float slowest = MYR_MAX_SPEED;
    for (uint32_t i = 0; i < count && order->keep_pace; i++)
        if (myr_kind_of(sim, rows[i])->components & MYR_MOBILE)
            slowest = MYR_MIN(slowest, myr_kind_of(sim, rows[i])->speed);
    return slowest;
}

typedef struct {
    myr_sim *sim;
    myr_group_order group;
} handing_out;

static void hand_out_job(void *context, uint32_t job, uint32_t worker) {
    (void)worker;
    const handing_out *work = context;
    myr_give_group_order(work->sim, &work->group, myr_job_span(job, work->group.count));
}

static void hand_out(myr_sim *sim, myr_group_order group, bool queue) {
    if (queue)
        myr_queue_group_order(sim, &group);
    else
        myr_run_jobs(sim, group.count, hand_out_job, &(handing_out){sim, group});
}

void myr_hand_out(myr_sim *sim, const myr_order *order, myr_unit_order shared, const uint32_t *rows,
                  const myr_point *places, uint32_t count) {
    hand_out(sim, (myr_group_order){shared, group_speed(sim, order, rows, count), rows, places, count},
             order->queue);
}

// One search to the farthest member, as wide as the group, serves most of the others.
static void prepare_route(myr_sim *sim, const myr_order *order, const myr_formation *formation) {
    myr_route_query trip = {.from = myr_unit_at(&sim->frame.units, formation->farthest_row),
                            .destination = formation->centre,
                            .spread = formation->radius,
                            .layer = myr_layer_of(sim, formation->farthest_row, order->verb != MYR_MOVE)};
    myr_routes_prepare(sim->routes, &trip);
}

static void move_in_formation(myr_sim *sim, const myr_order *order, float speed, const uint32_t *rows,
                              uint32_t count) {
    myr_point *places = sim->movement->places, *starts = sim->movement->starts;
    for (uint32_t i = 0; i < count; i++) starts[i] = starting_place(sim, order, rows[i]);
    myr_formation formation = myr_form_up(sim, order, rows, starts, places, count);
    myr_unit_order shared = {.verb = order->verb,
                             .group = (uint16_t)((formation.radius + MYR_TILE - 1) / MYR_TILE),
                             .destination = formation.centre};
    if (shared.group >= MYR_CROWD_TILES && !order->queue) prepare_route(sim, order, &formation);
    // A patrol needs a way back, unless this only adds a point to one.
    uint32_t *returning = sim->movement->returning, return_count = 0;
    for (uint32_t i = 0; order->verb == MYR_PATROL && i < count; i++) {
        if (is_queued(sim, order, rows[i]) && last_order(sim, rows[i])->verb == MYR_PATROL) continue;
        starts[return_count] = starts[i];
        returning[return_count++] = rows[i];
    }
    hand_out(sim, (myr_group_order){shared, speed, rows, places, count}, order->queue);
    shared.destination = formation.origin;
    shared.leash.closes_circuit = true;
    hand_out(sim, (myr_group_order){shared, speed, returning, starts, return_count}, true);
}

// Moves to the front those that form up on this surface, and counts them.
static uint32_t pick_formation(const myr_sim *sim, myr_surface surface, myr_surface at_goal, uint32_t *rows,
                               uint32_t count) {
    uint32_t picked = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = rows[i], moves = myr_kind_of(sim, row)->moves;
        if ((moves == MYR_OVER_LAND_AND_WATER ? at_goal : moves) != surface) continue;
        rows[i] = rows[picked];
        rows[picked++] = row;
    }
    return picked;
}

// Aircraft, boats and the rest have a formation each. Hovercraft join those who are at home at the goal.
void myr_move_group(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    sim->has_attack_moves |= order->verb != MYR_MOVE;
    float speed = group_speed(sim, order, rows, count);
    myr_surface at_goal =
        myr_map_terrain_at(sim->frame.map, order->point) == MYR_WATER ? MYR_OVER_WATER : MYR_OVER_LAND;
    for (myr_surface surface = MYR_OVER_LAND; count; surface++) {
        uint32_t picked = pick_formation(sim, surface, at_goal, rows, count);
        if (picked) move_in_formation(sim, order, speed, rows, picked);
        rows += picked;
        count -= picked;
    }
}
