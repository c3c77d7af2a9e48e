// Positions, angles and time as the simulation counts them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MYR_TICK_HZ 30
#define MYR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MYR_MAX(a, b) ((a) > (b) ? (a) : (b))
#define MYR_CLAMP(value, low, high) MYR_MIN(MYR_MAX(value, low), high)

// 1/1024 px. The largest map is 2^30 wide, so the difference of two positions fits.
typedef int32_t myr_fixed;
#define MYR_FIXED_SHIFT 10
#define MYR_PX (1 << MYR_FIXED_SHIFT)

// 1/65536 of a turn, clockwise from +x.
typedef uint16_t myr_angle;
#define MYR_FULL_TURN 65536

typedef struct {
    myr_fixed x, y;
} myr_point;

// Both corners are inside.
typedef struct {
    myr_point low, high;
} myr_box;

// Saturates at the size of the largest map, either way.
static inline myr_fixed myr_from_px(double px) {
    double fixed = px * MYR_PX, most = (1 << 30) - 1;
    return (myr_fixed)(fixed > -most ? (fixed < most ? fixed : most) : -most);
}

static inline double myr_to_px(myr_fixed fixed) {
    return (double)fixed / MYR_PX;
}

static inline double myr_to_degrees(myr_angle angle) {
    return angle * (360.0 / MYR_FULL_TURN);
}

// The shorter way from one angle to another; positive is clockwise.
static inline int32_t myr_turn_between(myr_angle from, myr_angle to) {
    return (int16_t)(to - from);
}

static inline int64_t myr_distance_squared(myr_point a, myr_point b) {
    int64_t dx = (int64_t)a.x - b.x, dy = (int64_t)a.y - b.y;
    return dx * dx + dy * dy;
}

static inline bool myr_box_holds(myr_box box, myr_point point) {
    return point.x >= box.low.x && point.x <= box.high.x && point.y >= box.low.y && point.y <= box.high.y;
}

static inline myr_box myr_box_around(myr_point centre, myr_fixed radius) {
    return (myr_box){{centre.x - radius, centre.y - radius}, {centre.x + radius, centre.y + radius}};
}

static inline bool myr_point_is_within(myr_point point, myr_point size) {
    return point.x >= 0 && point.y >= 0 && point.x < size.x && point.y < size.y;
}

// The nearest point of a map of this size.
static inline myr_point myr_point_within(myr_point point, myr_point size) {
    return (myr_point){MYR_CLAMP(point.x, 0, size.x - 1), MYR_CLAMP(point.y, 0, size.y - 1)};
}

// These give the same bits on every machine, and the same as the SIMD kernels.
myr_angle myr_from_degrees(double degrees);
float myr_cos(myr_angle angle);
float myr_sin(myr_angle angle);
myr_angle myr_angle_of(float dx, float dy);
static inline myr_fixed myr_distance(myr_point a, myr_point b) {
    double distance = __builtin_sqrt((double)myr_distance_squared(a, b));
    return (myr_fixed)MYR_MIN(distance, (double)INT32_MAX);
}

myr_point myr_advance(myr_point from, myr_angle angle, myr_fixed distance);
// No farther than `to`.
myr_point myr_step_toward(myr_point from, myr_point to, myr_fixed distance);
