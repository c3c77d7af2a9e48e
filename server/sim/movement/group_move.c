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

float myr_group_speed(const myr_sim *sim, const myr_order *order, const uint32_t *rows, uint32_t count) {
    float slowest = MYR_MAX_SPEED;
    for (uint32_t i = 0; i < count && order->keep_pace; i++)
        if (myr_kind_of(sim, rows[i])->components & MYR_MOBILE)
            slowest = MYR_MIN(slowest, myr_kind_of(sim, rows[i])->speed);
    return slowest;
}

uint8_t myr_pace_for(const myr_sim *sim, uint32_t row, float speed) {
    float own = myr_kind_of(sim, row)->speed;
    return own > speed ? (uint8_t)MYR_MAX(MYR_FULL_PACE * speed / own + 0.5F, 1.0F) : MYR_FULL_PACE;
}

void myr_move_group(myr_sim *sim, const myr_order *order, uint32_t *rows, uint32_t count) {
    myr_sort_rows_by_id(sim, rows, count);
    myr_point *places = sim->movement->places;
    for (uint32_t i = 0; i < count; i++) places[i] = starting_place(sim, order, rows[i]);
    myr_formation formation = myr_form_up(sim, order, rows, places, count);
    float speed = myr_group_speed(sim, order, rows, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = rows[i];
        myr_unit_order given = {.verb = order->verb,
                                .pace = myr_pace_for(sim, row, speed),
                                .group = (uint16_t)((formation.radius + MYR_TILE - 1) / MYR_TILE),
                                .goal = places[i],
                                .destination = formation.centre};
        // A patrol needs a way back, unless this only adds a point to one.
        bool needs_return = order->verb == MYR_PATROL &&
                            !(is_queued(sim, order, row) && last_order(sim, row)->verb == MYR_PATROL);
        myr_unit_order back = given;
        if (needs_return) back.goal = starting_place(sim, order, row);
        back.destination = formation.origin;
        myr_give_order(sim, row, given, order->queue);
        if (needs_return) myr_give_order(sim, row, back, true);
    }
}
