// Where a unit with orders should stand to fire, judged by one of its turrets. Safe on workers.
#pragma once

#include "server/sim/combat/line_of_fire.h"
#include "server/sim/movement/agent.h"

#define MYR_FIRING_LINE 0.97F // of its range: where a unit halts

static inline uint32_t myr_agent_flags(const myr_agent *unit) {
    return unit->sim->frame.units.flags[unit->row];
}

static inline myr_shooter myr_shooter_of(const myr_agent *unit) {
    return (myr_shooter){unit->at, myr_agent_flags(unit), unit->mount};
}

static inline float myr_range_of(const myr_agent *unit) {
    return unit->sim->tables.turrets[unit->mount].range[myr_flags_kind(myr_agent_flags(unit))];
}

static inline float myr_min_range_of(const myr_agent *unit) {
    return unit->sim->tables.turrets[unit->mount].min_range[myr_flags_kind(myr_agent_flags(unit))];
}

static inline bool myr_can_advance(const myr_agent *unit, myr_point toward, myr_fixed distance) {
    return myr_line_is_clear(&unit->graph->grid, unit->at, myr_step_toward(unit->at, toward, distance));
}

// How far to stay from a building of that kind, for a unit that outranges it. Zero for any other.
float myr_safe_distance(const myr_agent *unit, uint32_t enemy_kind);
// The nearest that the unit goes to an enemy of that kind of its own accord.
float myr_front_line(const myr_agent *unit, uint32_t enemy_kind);
// Whether a shell fired now would reach an enemy that drives on as it does.
bool myr_shot_would_land(const myr_agent *unit, uint32_t enemy);

bool myr_is_firing_place(const myr_agent *unit, myr_point place, myr_point enemy);
// One that the unit can get to, as nearly on its own side of the enemy as there is one. False if there is
// none.
bool myr_find_firing_place(const myr_agent *unit, myr_point enemy, uint32_t enemy_kind, myr_point *place);

// Whether the unit can drive straight into range of the enemy, and would then have a line of fire.
bool myr_can_close_on(const myr_agent *unit, uint32_t enemy);
// The nearest such enemy in its own sight, or MYR_NO_ROW.
uint32_t myr_find_open_enemy(const myr_agent *unit);
