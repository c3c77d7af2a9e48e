// Points, rectangles and transforms for drawing: floats, y down, angles in radians clockwise.
#pragma once

#include <math.h>
#include <stdbool.h>

#define MYR_TAU 6.2831853F

typedef struct {
    float x, y;
} myr_vec;

typedef struct {
    float x, y, width, height;
} myr_rect;

// Scales, then turns, then moves.
typedef struct {
    float x, y, angle, scale;
} myr_transform;

#define MYR_NO_TRANSFORM ((myr_transform){.scale = 1})

static inline float myr_lerp(float from, float to, float share) {
    return from + (to - from) * share;
}

// 0 at `from`, 1 at `to`, and flat beyond both.
static inline float myr_ramp(float value, float from, float to) {
    float share = (value - from) / (to - from);
    return share > 0 ? (share < 1 ? share : 1) : 0;
}

static inline bool myr_rect_holds(myr_rect rect, myr_vec point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

// A negative margin shrinks it.
static inline myr_rect myr_rect_grow(myr_rect rect, float margin) {
    return (myr_rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

// Has no width or no height if they do not meet.
static inline myr_rect myr_rect_overlap(myr_rect a, myr_rect b) {
    float left = fmaxf(a.x, b.x), top = fmaxf(a.y, b.y);
    return (myr_rect){left, top, fmaxf(0, fminf(a.x + a.width, b.x + b.width) - left),
                      fmaxf(0, fminf(a.y + a.height, b.y + b.height) - top)};
}

static inline myr_vec myr_vec_towards(myr_vec from, float angle, float distance) {
    return (myr_vec){from.x + cosf(angle) * distance, from.y + sinf(angle) * distance};
}

static inline myr_vec myr_transform_point(myr_transform transform, myr_vec point) {
    float along = cosf(transform.angle) * transform.scale, across = sinf(transform.angle) * transform.scale;
    return (myr_vec){transform.x + point.x * along - point.y * across,
                     transform.y + point.x * across + point.y * along};
}
