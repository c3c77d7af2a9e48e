#include "server/stream/congestion.h"

#include <criterion/criterion.h>
#include <math.h>

enum { MOST = 40000 };

typedef struct {
    myr_congestion congestion;
    myr_feedback feedback;
    uint64_t sent;
    double now, queued_bytes;
} line;

// Sends at the trusted rate through a bottleneck with an endless queue. Returns the longest wait in it.
static double run(line *own, double capacity, double round_trip, double seconds) {
    const double step = 0.1;
    double longest = 0;
    for (double end = own->now + seconds; own->now < end; own->now += step) {
        double offered = own->congestion.rate * step;
        double passed = fmin(own->queued_bytes + offered, capacity * step);
        own->queued_bytes += offered - passed;
        own->sent += (uint64_t)offered;
        own->feedback.bytes_received += (uint32_t)passed;
        longest = fmax(longest, own->queued_bytes / capacity);
        myr_congestion_update(&own->congestion, &own->feedback, own->sent,
                              round_trip + own->queued_bytes / capacity, own->now);
    }
    return longest;
}

Test(congestion, a_bottleneck_is_filled_with_a_short_queue_also_past_the_wrap_of_the_byte_total) {
    line own = {.feedback.bytes_received = UINT32_MAX - 1000000};
    myr_congestion_init(&own.congestion, MOST);
    run(&own, 25000, 0.05, 30);
    uint64_t before = own.sent;
    cr_expect_lt(run(&own, 25000, 0.05, 60), 0.8);
    cr_expect_gt((double)(own.sent - before) / 60, 25000 * 0.85);
    cr_expect_lt(own.feedback.bytes_received, 2000000);
}

Test(congestion, the_whole_budget_comes_back_when_the_line_does) {
    line own = {0};
    myr_congestion_init(&own.congestion, MOST);
    run(&own, 20000, 0.05, 20);
    cr_expect_lt(own.congestion.rate, MOST);
    run(&own, 1e6, 0.05, 20);
    cr_expect_eq(own.congestion.rate, MOST);
}

Test(congestion, a_longer_route_is_not_taken_for_a_queue_for_long) {
    line own = {0};
    myr_congestion_init(&own.congestion, MOST);
    run(&own, 1e6, 0.02, 5);
    run(&own, 1e6, 0.45, 25);
    cr_expect_eq(own.congestion.rate, MOST);
}
