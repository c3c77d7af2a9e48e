#include "shared/stream/dead_reckoning.h"

#include <math.h>
#include <stdlib.h>

// For how long a turn or a slide is taken to last.
enum { FULL_TURN_TICKS = 24, SLIGHT_TURN_TICKS = 3, SLIDE_TICKS = 10 };

static int32_t per_tick(double per_second, int32_t unit) {
    return (int32_t)(per_second * unit / MYR_TICK_HZ);
}

void myr_physics_init(myr_physics *physics, const myr_defs *defs, myr_point map_size) {
    *physics = (myr_physics){.defs = defs, .map_size = map_size};
    for (uint32_t i = 0; i < defs->count; i++) {
        const myr_kind *kind = &defs->kinds[i];
        double most = (double)MYR_MAX_SPEED * MYR_TICK_HZ; // reaches any speed in one tick
        physics->limits[i] = (myr_motion_limits){
            .top_speed = MYR_MAX(per_tick(kind->speed, MYR_PX), MYR_SPEED_STEPS),
            .acceleration = MYR_MAX(per_tick(fmin(kind->acceleration, most) / MYR_TICK_HZ, MYR_PX), 1),
            .braking = MYR_MAX(per_tick(fmin(kind->braking, most) / MYR_TICK_HZ, MYR_PX), 1),
            .turn_rate = per_tick(fmin(kind->turn_rate / 360.0, MYR_TICK_HZ), MYR_FULL_TURN)};
    }
}

myr_point myr_trajectory_velocity(const myr_trajectory *trajectory) {
    if (!trajectory->speed && !trajectory->slide) return (myr_point){0, 0};
    float cos = myr_cos(trajectory->heading), sin = myr_sin(trajectory->heading);
    float speed = (float)trajectory->speed, slide = (float)trajectory->slide;
    return (myr_point){(myr_fixed)(speed * cos - slide * sin), (myr_fixed)(speed * sin + slide * cos)};
}

int32_t myr_trajectory_turn(const myr_trajectory *trajectory, const myr_motion_limits *limits) {
    return trajectory->turn * limits->turn_rate / MYR_TURN_STEPS;
}

static void drive_straight(myr_trajectory *trajectory, uint32_t ticks, myr_point map_size) {
    myr_point velocity = myr_trajectory_velocity(trajectory);
    int64_t x = trajectory->at.x + (int64_t)velocity.x * ticks,
            y = trajectory->at.y + (int64_t)velocity.y * ticks;
    trajectory->at =
        (myr_point){(myr_fixed)MYR_CLAMP(x, 0, map_size.x), (myr_fixed)MYR_CLAMP(y, 0, map_size.y)};
    trajectory->tick += ticks;
}

static void manoeuvre(myr_trajectory *trajectory, const myr_motion_limits *limits) {
    trajectory->heading = (myr_angle)(trajectory->heading + myr_trajectory_turn(trajectory, limits));
    if (trajectory->throttle == MYR_ACCELERATING)
        trajectory->speed = MYR_MIN(trajectory->speed + limits->acceleration, limits->top_speed);
    if (trajectory->throttle == MYR_BRAKING)
        trajectory->speed = MYR_MAX(trajectory->speed - limits->braking, 0);

    trajectory->age++;
    if (trajectory->age >= (abs(trajectory->turn) == MYR_TURN_STEPS ? FULL_TURN_TICKS : SLIGHT_TURN_TICKS))
        trajectory->turn = 0;
    if (trajectory->age >= SLIDE_TICKS) trajectory->slide = 0;
    if (trajectory->age == UINT8_MAX || trajectory->speed == 0 || trajectory->speed == limits->top_speed)
        trajectory->throttle = MYR_CRUISING;
}

void myr_trajectory_advance(myr_trajectory *trajectory, uint32_t tick, const myr_motion_limits *limits,
                            myr_point map_size) {
    while (trajectory->tick < tick &&
           (trajectory->turn || trajectory->slide || trajectory->throttle != MYR_CRUISING)) {
        manoeuvre(trajectory, limits);
        drive_straight(trajectory, 1, map_size);
    }
    if (trajectory->tick < tick) drive_straight(trajectory, tick - trajectory->tick, map_size);
}

myr_angle myr_lead_angle(const myr_turret_def *turret, myr_point offset, myr_point velocity) {
    float vx = (float)velocity.x, vy = (float)velocity.y, x = (float)offset.x + vx, y = (float)offset.y + vy;
    float shell = turret->shell_speed * MYR_PX / MYR_TICK_HZ, receding = x * vx + y * vy;
    float gain = MYR_MAX(shell * shell - vx * vx - vy * vy, shell * shell / 10 + 1);
    float ticks = (receding + sqrtf(receding * receding + gain * (x * x + y * y))) / gain;
    return myr_angle_of(x + vx * ticks, y + vy * ticks);
}

myr_angle myr_turret_turn(const myr_turret_def *turret, myr_angle angle, myr_angle goal, float ticks) {
    float most = turret->turn_rate * ticks * (MYR_FULL_TURN / 360.0F / MYR_TICK_HZ) + 0.5F;
    float wanted = (float)myr_turn_between(angle, goal);
    return (myr_angle)(angle + (int32_t)MYR_CLAMP(wanted, -most, most));
}
