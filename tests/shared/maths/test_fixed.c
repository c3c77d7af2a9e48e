#include "shared/base/fixed.h"
#include "shared/base/random.h"

#include <criterion/criterion.h>
#include <math.h>

Test(fixed, sines_and_cosines_are_close_and_exact_on_the_axes) {
    for (uint32_t angle = 0; angle < MYR_FULL_TURN; angle++) {
        double radians = angle * 2 * M_PI / MYR_FULL_TURN;
        if (fabs(myr_cos((myr_angle)angle) - cos(radians)) > 1e-4 ||
            fabs(myr_sin((myr_angle)angle) - sin(radians)) > 1e-4)
            cr_assert_fail("angle %u", angle);
    }
    cr_assert(myr_cos(0) == 1 && myr_sin(0) == 0);
    cr_assert(myr_cos(myr_from_degrees(180)) == -1 && myr_sin(myr_from_degrees(-90)) == -1);
}

Test(fixed, opposite_vectors_are_exactly_half_a_turn_apart) {
    myr_rng rng = {1};
    for (int round = 0; round < 5000; round++) {
        float dx = (float)myr_rng_below(&rng, 41) - 20, dy = (float)myr_rng_below(&rng, 41) - 20;
        if (dx == 0 && dy == 0) continue;
        myr_angle angle = myr_angle_of(dx, dy);
        cr_assert_leq(abs(myr_turn_between(angle, myr_from_degrees(atan2(dy, dx) * 180 / M_PI))), 11);
        cr_assert_eq((myr_angle)(angle + MYR_FULL_TURN / 2), myr_angle_of(-dx, -dy));
    }
}

Test(fixed, distances_span_the_largest_map) {
    myr_point far = {myr_from_px(1e12), myr_from_px(1e12)};
    cr_assert_float_eq(myr_to_px(myr_distance((myr_point){0}, far)), 1048576 * M_SQRT2, 0.01);
    myr_point part = myr_step_toward((myr_point){0}, (myr_point){3000, 4000}, 500);
    cr_assert(part.x == 300 && part.y == 400);
}
