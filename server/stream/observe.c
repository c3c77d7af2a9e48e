#include "server/stream/observe.h"

#include <math.h>
#include <stdlib.h>

enum { PUBLIC_FLAGS = ((1 << MYR_FLAGS_GROUP_SHIFT) - 1) | MYR_UNFINISHED };

static int8_t observe_turn(const myr_held_unit *unit, const myr_motion_limits *limits, uint32_t span) {
    int32_t turned =
        myr_turn_between(myr_motion_heading(unit->before.motion), myr_motion_heading(unit->now.motion));
    if (!span || !limits->turn_rate) return 0;
    long steps = lrintf((float)turned * MYR_TURN_STEPS / ((float)limits->turn_rate * (float)span));
    return (int8_t)MYR_CLAMP(steps, -MYR_TURN_STEPS, MYR_TURN_STEPS);
}

static myr_throttle observe_throttle(const myr_held_unit *unit, const myr_motion_limits *limits,
                                     uint32_t span) {
    myr_fixed speed = myr_motion_speed(unit->now.motion),
              gain = speed - myr_motion_speed(unit->before.motion);
    if (!span || !speed || speed >= limits->top_speed) return MYR_CRUISING;
    if ((int64_t)gain * 2 >= (int64_t)limits->acceleration * span) return MYR_ACCELERATING;
    return (int64_t)-gain * 4 >= (int64_t)limits->braking * span * 3 ? MYR_BRAKING : MYR_CRUISING;
}

myr_trajectory myr_observe_trajectory(const myr_observation_context *observer, const myr_held_unit *unit) {
    const myr_snapshot *snapshot = observer->snapshot;
    const myr_units *units = &snapshot->frame->units;
    const myr_motion_limits *limits = &snapshot->physics.limits[myr_flags_kind(units->flags[unit->row])];
    myr_angle heading = myr_motion_heading(unit->now.motion);
    myr_point moved = myr_step_moved(units->step[unit->row]);
    float cos = myr_cos(heading), sin = myr_sin(heading);
    return (myr_trajectory){.at = unit->now.at,
                            .speed = (myr_fixed)((float)moved.x * cos + (float)moved.y * sin),
                            .slide = (myr_fixed)((float)moved.y * cos - (float)moved.x * sin),
                            .heading = heading,
                            .turn = observe_turn(unit, limits, observer->span),
                            .throttle = (uint8_t)observe_throttle(unit, limits, observer->span)};
}

// A target that the client does not hold is never named, so a turret gives away nothing in the fog.
myr_aim myr_observe_aim(const myr_observation_context *observer, const myr_held_unit *unit, uint32_t mount) {
    myr_turret turret = myr_unit_turret(&observer->snapshot->frame->units, unit->row, mount);
    uint32_t target = myr_replicated_set_find(observer->replicated_set, turret.target);
    bool held = target != MYR_NO_HANDLE && observer->replicated_set->units[target].state <= MYR_HELD;
    myr_aim_mode mode = held ? MYR_TRACKING : turret.target ? MYR_POINTING : MYR_RESTING;
    return (myr_aim){.target = held ? target : 0, .angle = (myr_angle)turret.gun, .mode = (uint8_t)mode};
}

uint32_t myr_observe_health(const myr_observation_context *observer, const myr_held_unit *unit) {
    int32_t points =
        (observer->snapshot->frame->units.health[unit->row] + MYR_HEALTH_POINT / 2) / MYR_HEALTH_POINT;
    return (uint32_t)MYR_CLAMP(points, 1, MYR_MAX_HEALTH);
}

uint32_t myr_observe_flags(const myr_observation_context *observer, const myr_held_unit *unit) {
    uint32_t flags = observer->snapshot->frame->units.flags[unit->row];
    return (int)myr_flags_player(flags) == observer->player ? flags & ~MYR_AIRBORNE : flags & PUBLIC_FLAGS;
}

// The client follows a target where it believes it to be. That is within the tolerance of the truth, which
// is at hand.
static void extrapolate_aim(const myr_observation_context *observer, const myr_held_unit *unit, myr_aim *aim,
                            const myr_turret_def *turret) {
    const myr_held_unit *target = &observer->replicated_set->units[aim->target];
    myr_angle goal = aim->mode == MYR_RESTING ? unit->sent.trajectory.heading : aim->angle;
    if (aim->mode == MYR_TRACKING && target->state == MYR_HELD) {
        myr_point offset = {target->now.at.x - unit->now.at.x, target->now.at.y - unit->now.at.y};
        goal = myr_lead_angle(turret, offset, target->velocity);
    }
    aim->angle = myr_turret_turn(turret, aim->angle, goal, (float)observer->span);
}

void myr_extrapolate_sent(const myr_observation_context *observer, myr_held_unit *unit) {
    const myr_physics *physics = &observer->snapshot->physics;
    uint32_t kind = myr_flags_kind(unit->sent.flags);
    myr_trajectory_advance(&unit->sent.trajectory, observer->snapshot->frame->tick, &physics->limits[kind],
                           physics->map_size);
    unit->velocity = myr_trajectory_velocity(&unit->sent.trajectory);
    for (uint32_t mount = 0; mount < physics->defs->kinds[kind].turret_count; mount++)
        extrapolate_aim(observer, unit, &unit->sent.aims[mount], &physics->defs->kinds[kind].turrets[mount]);
}
