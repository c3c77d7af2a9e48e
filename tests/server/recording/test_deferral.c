#include "server/recording/deferral.h"

#include "shared/base/clock.h"

#include <criterion/criterion.h>

static myr_deferral deferral;

// As if the thread were a quarter through a block that it has ten seconds for.
static void open_far_ahead(void) {
    myr_deferral_init(&deferral);
    deferral.began_ns = myr_now_ns();
    deferral.began_cpu_ns = myr_thread_cpu_ns() - MYR_NS_PER_SECOND;
    deferral.expected_cpu_ns = UINT64_C(4) * MYR_NS_PER_SECOND;
    deferral.allowed_ns = UINT64_C(10) * MYR_NS_PER_SECOND;
}

static void close_deferral(void) {
    myr_deferral_free(&deferral);
}

TestSuite(deferral, .init = open_far_ahead, .fini = close_deferral);

Test(deferral, work_is_due_evenly_and_more_than_expected_at_once) {
    deferral.allowed_ns = 400;
    deferral.expected_cpu_ns = 100;
    cr_expect_eq(myr_deferral_due_ns(&deferral, 25), 100);
    cr_expect_eq(myr_deferral_due_ns(&deferral, 99), 396);
    cr_expect_eq(myr_deferral_due_ns(&deferral, 101), 0);
}

Test(deferral, a_block_is_due_before_the_next_and_an_urgent_one_at_once) {
    deferral.began_ns = myr_now_ns() - MYR_NS_PER_SECOND;
    myr_deferral_begin_block(&deferral, false);
    cr_expect_eq(deferral.allowed_ns, UINT64_C(400) * MYR_NS_PER_MS);
    myr_deferral_begin_block(&deferral, true);
    cr_expect_eq(myr_deferral_due_ns(&deferral, 1), 0);
}

static void end_tick_soon(void *unused) {
    (void)unused;
    myr_sleep_ms(20);
    myr_deferral_set_ticking(&deferral, false);
}

Test(deferral, a_thread_that_is_ahead_waits_for_the_tick_to_end) {
    myr_deferral_set_ticking(&deferral, true);
    uv_thread_t simulation;
    cr_assert_eq(uv_thread_create(&simulation, end_tick_soon, NULL), 0);
    myr_deferral_wait(&deferral);
    cr_expect_not(deferral.tick_runs);
    uv_thread_join(&simulation);
}

Test(deferral, a_thread_that_is_behind_works_through_the_tick) {
    myr_deferral_set_ticking(&deferral, true);
    deferral.allowed_ns = 4;
    myr_deferral_wait(&deferral);
    cr_expect(deferral.tick_runs);
}
