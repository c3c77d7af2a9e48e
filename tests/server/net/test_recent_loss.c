#include "server/net/recent_loss.h"

#include <criterion/criterion.h>

#include "shared/base/clock.h"

static myr_recent_loss loss;

static double ratio_after(uint32_t seconds, uint64_t lost_of_ten) {
    for (uint32_t i = 0; i < seconds; i++)
        myr_recent_loss_update(&loss, loss.total_packets + 10, loss.total_lost + lost_of_ten,
                               loss.updated_ns + MYR_NS_PER_SECOND);
    return loss.lost / loss.packets;
}

Test(recent_loss, shows_late_in_a_long_match_and_fades_again) {
    cr_assert_eq(ratio_after(3600, 0), 0);
    cr_assert_float_eq(ratio_after(15, 3), 0.3, 0.02);
    cr_assert_lt(ratio_after(30, 0), 0.001);
}
