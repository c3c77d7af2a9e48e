#include "server/recording/throttle.h"

#include "shared/base/clock.h"

#include <criterion/criterion.h>

static myr_throttle throttle;

// As if the thread were a quarter through a block that it has ten seconds for.
static void open_far_ahead(void) {
    myr_throttle_init(&throttle);
    throttle.began_ns = myr_now_ns();
    throttle.began_cpu_ns = myr_thread_cpu_ns() - MYR_NS_PER_SECOND;
    throttle.expected_cpu_ns = UINT64_C(4) * MYR_NS_PER_SECOND;
    throttle.allowed_ns = UINT64_C(10) * MYR_NS_PER_SECOND;
}

static void close_throttle(void) {
    myr_throttle_free(&throttle);
}

TestSuite(throttle, .init = open_far_ahead, .fini = close_throttle);

Test(throttle, work_is_due_evenly_and_more_than_expected_at_once) {
    throttle.allowed_ns = 400;
    throttle.expected_cpu_ns = 100;
    cr_expect_eq(myr_throttle_due_ns(&throttle, 25), 100);
    cr_expect_eq(myr_throttle_due_ns(&throttle, 99), 396);
    cr_expect_eq(myr_throttle_due_ns(&throttle, 101), 0);
}

Test(throttle, a_block_is_due_before_the_next_and_an_urgent_one_at_once) {
    throttle.began_ns = myr_now_ns() - MYR_NS_PER_SECOND;
    myr_throttle_begin_block(&throttle, false);
    cr_expect_eq(throttle.allowed_ns, UINT64_C(400) * MYR_NS_PER_MS);
    myr_throttle_begin_block(&throttle, true);
    cr_expect_eq(myr_throttle_due_ns(&throttle, 1), 0);
}

static void end_tick_soon(void *unused) {
    (void)unused;
    myr_sleep_ms(20);
    myr_throttle_set_ticking(&throttle, false);
}

Test(throttle, a_thread_that_is_ahead_waits_for_the_tick_to_end) {
    myr_throttle_set_ticking(&throttle, true);
    uv_thread_t simulation;
    cr_assert_eq(uv_thread_create(&simulation, end_tick_soon, NULL), 0);
    myr_throttle_wait(&throttle);
    cr_expect_not(throttle.tick_runs);
    uv_thread_join(&simulation);
}

Test(throttle, a_thread_that_is_behind_works_through_the_tick) {
    myr_throttle_set_ticking(&throttle, true);
    throttle.allowed_ns = 4;
    myr_throttle_wait(&throttle);
    cr_expect(throttle.tick_runs);
}
