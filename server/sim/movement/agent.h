// Getting one unit somewhere: its route, its progress, and when it counts as there. Safe on workers.
#pragma once

#include "server/sim/world/world.h"

// A unit that navigation is looking at.
typedef struct {
    myr_sim *sim;
    uint32_t row, slot, phase;
    myr_point at;
    myr_nav_state *nav;
    uint32_t drive;  // written back afterwards
    uint32_t period; // the most ticks until the next look
    uint32_t worker;
    uint32_t mount; // of the turret by which it judges where to stand
    myr_layer_id layer;
    const myr_portal_graph *graph; // of that layer
} myr_agent;

static inline myr_point myr_waypoint_of(const myr_agent *unit) {
    const myr_units *units = &unit->sim->frame.units;
    return (myr_point){units->waypoint_x[unit->row], units->waypoint_y[unit->row]};
}

static inline myr_fixed myr_distance_to_waypoint(const myr_agent *unit) {
    return myr_distance(unit->at, myr_waypoint_of(unit));
}

// Negative for a building.
static inline myr_fixed myr_radius_of(const myr_sim *sim, uint32_t row) {
    return (myr_fixed)sim->tables.radius[myr_flags_kind(sim->frame.units.flags[row])];
}

enum { MYR_ALERT_PERIOD = 8 }; // ticks between looks at a unit that fights or builds

static inline void myr_stay_alert(myr_agent *unit) {
    unit->period = MYR_MIN(unit->period, (uint32_t)MYR_ALERT_PERIOD);
}

enum { MYR_GIVE_UP_AFTER = 600 }; // ticks stalled; a unit that still creeps never counts so many

void myr_measure_progress(myr_agent *unit);
void myr_forget_stall(myr_agent *unit);

// Follows the route to its order's goal. True on arrival.
bool myr_travel(myr_agent *unit);
// Follows the route to a goal that may move.
void myr_chase(myr_agent *unit, myr_point goal);
// Leaves the route for a point in plain view.
void myr_head_for(myr_agent *unit, myr_point point);
void myr_halt(myr_agent *unit);
// The same, but friends with much shorter guns may squeeze past it.
void myr_halt_to_fire(myr_agent *unit);

// A detour that has ended counts as a setback.
void myr_end_detour(myr_agent *unit);
