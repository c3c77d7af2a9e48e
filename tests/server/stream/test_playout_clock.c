#include "client/replica/playout_clock.h"

#include <criterion/criterion.h>

Test(playout_clock, rests_on_the_last_tick_soon_after_a_rush_of_them) {
    myr_playout_clock clock = {0};
    myr_playout_clock_set_speed(&clock, 1);
    for (uint32_t packet = 0; packet < 10; packet++)
        myr_playout_clock_note_arrival(&clock, 1000 + 100 * packet, 3, 0.03 * packet);
    double shown = 0;
    for (int frame = 20; frame <= 120; frame++) {
        double tick = myr_playout_clock_advance(&clock, frame / 60.0);
        cr_assert_geq(tick, shown);
        shown = tick;
    }
    cr_assert_eq(shown, 1900);
}
