#include "shared/stream/course.h"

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
        physics->gaits[i] = (myr_gait){
            .top_speed = MYR_MAX(per_tick(kind->speed, MYR_PX), MYR_SPEED_STEPS),
            .acceleration = MYR_MAX(per_tick(fmin(kind->acceleration, most) / MYR_TICK_HZ, MYR_PX), 1),
            .braking = MYR_MAX(per_tick(fmin(kind->braking, most) / MYR_TICK_HZ, MYR_PX), 1),
            .turn_rate = per_tick(fmin(kind->turn_rate / 360.0, MYR_TICK_HZ), MYR_FULL_TURN)};
    }
}

myr_point myr_course_velocity(const myr_course *course) {
    if (!course->speed && !course->slide) return (myr_point){0, 0};
    float cos = myr_cos(course->heading), sin = myr_sin(course->heading);
    float speed = (float)course->speed, slide = (float)course->slide;
    return (myr_point){(myr_fixed)(speed * cos - slide * sin), (myr_fixed)(speed * sin + slide * cos)};
}

int32_t myr_course_turn(const myr_course *course, const myr_gait *gait) {
    return course->turn * gait->turn_rate / MYR_TURN_STEPS;
}

static void drive_straight(myr_course *course, uint32_t ticks, myr_point map_size) {
    myr_point velocity = myr_course_velocity(course);
    int64_t x = course->at.x + (int64_t)velocity.x * ticks, y = course->at.y + (int64_t)velocity.y * ticks;
    course->at = (myr_point){(myr_fixed)MYR_CLAMP(x, 0, map_size.x), (myr_fixed)MYR_CLAMP(y, 0, map_size.y)};
    course->tick += ticks;
}

static void manoeuvre(myr_course *course, const myr_gait *gait) {
    course->heading = (myr_angle)(course->heading + myr_course_turn(course, gait));
    if (course->throttle == MYR_ACCELERATING)
        course->speed = MYR_MIN(course->speed + gait->acceleration, gait->top_speed);
    if (course->throttle == MYR_BRAKING) course->speed = MYR_MAX(course->speed - gait->braking, 0);

    course->age++;
    if (course->age >= (abs(course->turn) == MYR_TURN_STEPS ? FULL_TURN_TICKS : SLIGHT_TURN_TICKS))
        course->turn = 0;
    if (course->age >= SLIDE_TICKS) course->slide = 0;
    if (course->age == UINT8_MAX || course->speed == 0 || course->speed == gait->top_speed)
        course->throttle = MYR_CRUISING;
}

void myr_course_advance(myr_course *course, uint32_t tick, const myr_gait *gait, myr_point map_size) {
    while (course->tick < tick && (course->turn || course->slide || course->throttle != MYR_CRUISING)) {
        manoeuvre(course, gait);
        drive_straight(course, 1, map_size);
    }
    if (course->tick < tick) drive_straight(course, tick - course->tick, map_size);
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
