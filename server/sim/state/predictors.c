#include "server/sim/state/predictors.h"

#include "server/sim/combat/combat.h"
#include "server/sim/world/drive.h"

uint32_t myr_predict_destination_x(const myr_sim *sim, uint32_t row) {
    return (uint32_t)sim->queues.of_slot[row].order.goal.x;
}

uint32_t myr_predict_destination_y(const myr_sim *sim, uint32_t row) {
    return (uint32_t)sim->queues.of_slot[row].order.goal.y;
}

// Rows are sorted by place, so each is near the one before.
static uint32_t word_before(const void *column, uint32_t row) {
    return row ? ((const uint32_t *)column)[row - 1] : 0;
}

uint32_t myr_predict_x(const myr_sim *sim, uint32_t row) {
    return word_before(sim->frame.units.x, row);
}

uint32_t myr_predict_y(const myr_sim *sim, uint32_t row) {
    return word_before(sim->frame.units.y, row);
}

uint32_t myr_predict_target(const myr_sim *sim, uint32_t row) {
    return word_before(sim->frame.units.target_row, row);
}

uint32_t myr_predict_shell_y(const myr_sim *sim, uint32_t row) {
    return word_before(sim->combat->shells.y, row);
}

static myr_point likely_waypoint(const myr_sim *sim, uint32_t row) {
    const myr_units *units = &sim->frame.units;
    uint32_t slot = myr_id_slot(units->id[row]);
    return units->drive[row] & MYR_TO_GOAL && slot < sim->ids.used ? sim->queues.of_slot[slot].order.goal
                                                                   : myr_unit_at(units, row);
}

uint32_t myr_predict_waypoint_x(const myr_sim *sim, uint32_t row) {
    return (uint32_t)likely_waypoint(sim, row).x;
}

uint32_t myr_predict_waypoint_y(const myr_sim *sim, uint32_t row) {
    return (uint32_t)likely_waypoint(sim, row).y;
}

// A turret without a target lines up with its hull.
uint32_t myr_predict_gun(const myr_sim *sim, uint32_t row) {
    return myr_motion_heading(sim->frame.units.motion[row]);
}

// What the unit moves if nothing pushes it.
uint32_t myr_predict_step(const myr_sim *sim, uint32_t row) {
    uint32_t motion = sim->frame.units.motion[row];
    float steps = (float)myr_motion_speed(motion) / (1 << MYR_STEP_SHIFT);
    int32_t x = (int32_t)(myr_cos(myr_motion_heading(motion)) * steps),
            y = (int32_t)(myr_sin(myr_motion_heading(motion)) * steps);
    return (uint16_t)x | (uint32_t)y << 16;
}

// A unit that moves mostly heads for its waypoint.
uint32_t myr_predict_drive(const myr_sim *sim, uint32_t row) {
    uint32_t motion = sim->frame.units.motion[row];
    return myr_motion_speed(motion) ? myr_motion_heading(motion) >> (16 - MYR_DRIVE_BEARING_BITS) : 0;
}
