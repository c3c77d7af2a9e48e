#include "shared/base/fixed.h"

#include "shared/simd/trig.h"

#include <math.h>

myr_angle myr_from_degrees(double degrees) {
    return (myr_angle)lround(fmod(degrees, 360) * (MYR_FULL_TURN / 360.0));
}

float myr_cos(myr_angle angle) {
    return myr_cosw(myr_splat(angle))[0];
}

float myr_sin(myr_angle angle) {
    return myr_sinw(myr_splat(angle))[0];
}

myr_angle myr_angle_of(float dx, float dy) {
    return (myr_angle)myr_angle_ofw(myr_splatf(dx), myr_splatf(dy))[0];
}

myr_point myr_advance(myr_point from, myr_angle angle, myr_fixed distance) {
    return (myr_point){from.x + (myr_fixed)(myr_cos(angle) * (float)distance),
                       from.y + (myr_fixed)(myr_sin(angle) * (float)distance)};
}

myr_point myr_step_toward(myr_point from, myr_point to, myr_fixed distance) {
    myr_fixed whole = myr_distance(from, to);
    if (whole <= distance) return to;
    return (myr_point){from.x + (myr_fixed)((int64_t)(to.x - from.x) * distance / whole),
                       from.y + (myr_fixed)((int64_t)(to.y - from.y) * distance / whole)};
}
