// A disk that is full or slow. The build sends the recorder's pwrite calls here.
#include "server/recording/resume.h"
#include "server/recording/verify.h"
#include "shared/base/log.h"
#include "shared/matchfile/playback.h"
#include "tests/server/recording/fixture/fixture.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <stdatomic.h>
#include <string.h>

ssize_t __real_pwrite(int descriptor, const void *bytes, size_t size, off_t offset);
ssize_t __wrap_pwrite(int descriptor, const void *bytes, size_t size, off_t offset);

static atomic_bool disk_hangs;
static _Atomic uint64_t disk_bytes = UINT64_MAX, refusals;

ssize_t __wrap_pwrite(int descriptor, const void *bytes, size_t size, off_t offset) {
    while (disk_hangs) myr_sleep_ms(1);
    uint64_t room = disk_bytes;
    if ((uint64_t)offset < room)
        return __real_pwrite(descriptor, bytes, MYR_MIN(size, room - offset), offset);
    refusals++;
    errno = ENOSPC;
    return -1;
}

static myr_error error;
static myr_fixture match;

static uint32_t tick_now(void) {
    return myr_sim_frame(match.sim)->tick;
}

static bool all_is_written(void) {
    return myr_recorder_statistics(match.recorder).written_tick == tick_now();
}

static void start_in_real_time(void) {
    myr_scratch();
    myr_log_configure(MYR_LOG_OFF, MYR_LOG_TEXT);
    match = myr_fixture_start(MYR_BRAWL_OF(20), NULL);
    match.recorder = myr_recorder_start(&(myr_recorder_config){.path = "match"}, match.sim, &error);
    myr_fixture_play(match.sim, match.recorder, 60);
    MYR_EVENTUALLY(all_is_written());
}

TestSuite(gaps, .init = start_in_real_time);

static bool play_a_block_towards_a_gap(void) {
    myr_fixture_play(match.sim, match.recorder, tick_now() + MYR_BLOCK_TICKS);
    return myr_recorder_statistics(match.recorder).gaps > 0;
}

static void assert_recovers_with_a_gap_at(uint32_t lost_tick) {
    MYR_EVENTUALLY(play_a_block_towards_a_gap());
    myr_fixture_play(match.sim, match.recorder, tick_now() + 40);
    uint32_t last_tick = tick_now();
    uint64_t hash = myr_fixture_finish(&match);
    cr_assert_eq(hash, myr_fixture_record(MYR_BRAWL_OF(20), NULL, last_tick));

    myr_verification found;
    cr_assert_eq(myr_verify("match", &(myr_sim_config){0}, &found, &error), MYR_VERIFIED, "%s", error.text);
    cr_assert(found.hash == hash && found.gaps >= 1 && found.complete);
    myr_playback *playback = myr_playback_open("match", &error);
    cr_assert(myr_playback_seek(playback, 60, &error) && myr_playback_seek(playback, last_tick, &error));
    cr_assert_not(myr_playback_seek(playback, lost_tick, &error));
    cr_assert(strstr(error.text, "gap"), "%s", error.text);
    myr_playback_close(playback);
}

Test(gaps, a_full_disk_leaves_a_gap) {
    disk_bytes = myr_recorder_statistics(match.recorder).bytes + 20;
    myr_fixture_play(match.sim, match.recorder, 120);
    MYR_EVENTUALLY(refusals > 0);
    disk_bytes = UINT64_MAX;
    assert_recovers_with_a_gap_at(70);
}

static myr_flush_outcome flush(uint64_t number) {
    cr_assert(myr_recorder_flush(match.recorder, match.sim, number, false));
    MYR_EVENTUALLY(myr_recorder_last_flush(match.recorder).number == number);
    return myr_recorder_last_flush(match.recorder);
}

static void add_waiting(const char *bytes) {
    myr_writer orders = {0};
    myr_write_bytes(&orders, bytes, strlen(bytes));
    myr_recorder_add_waiting_orders(match.recorder, &orders);
    myr_writer_free(&orders);
}

static void expect_waiting(const char *bytes) {
    myr_resumed resumed;
    cr_assert(myr_resume(&resumed, "match", &(myr_sim_config){0}, &error), "%s", error.text);
    cr_assert_eq(myr_sim_frame(resumed.sim)->tick, tick_now());
    cr_assert_eq(resumed.waiting_orders.size, strlen(bytes));
    if (*bytes) cr_assert_arr_eq(resumed.waiting_orders.data, bytes, strlen(bytes));
    myr_resumed_free(&resumed);
}

Test(gaps, waiting_orders_are_kept_once_each_through_a_full_disk_and_until_a_tick) {
    add_waiting("a");
    cr_assert_not(flush(1).failed);
    expect_waiting("a");
    disk_bytes = 0;
    add_waiting("b");
    myr_flush_outcome outcome = flush(2);
    cr_assert(outcome.failed && strstr(outcome.error.text, "No space"), "%s", outcome.error.text);
    disk_bytes = UINT64_MAX;
    add_waiting("c");
    cr_assert_not(flush(3).failed);
    add_waiting("d");
    cr_assert_not(flush(4).failed);
    expect_waiting("abcd");

    myr_fixture_play(match.sim, match.recorder, tick_now() + 2);
    cr_assert_not(flush(5).failed);
    expect_waiting("");
    add_waiting("e");
    cr_assert(myr_recorder_finish(match.recorder, match.sim, &error));
    match.recorder = NULL;
    expect_waiting("e");
    myr_verification found;
    cr_assert(myr_verify("match", &(myr_sim_config){0}, &found, &error) == MYR_VERIFIED && !found.gaps);
    myr_fixture_finish(&match);
}

Test(gaps, a_hung_disk_does_not_stall_the_match) {
    disk_hangs = true;
    myr_fixture_play(match.sim, match.recorder, 600);
    cr_assert_not(myr_recorder_flush(match.recorder, match.sim, 1, true));
    disk_hangs = false;
    assert_recovers_with_a_gap_at(500);
}

Test(gaps, a_disk_that_stays_full_keeps_what_it_has) {
    disk_bytes = myr_recorder_statistics(match.recorder).bytes + 20;
    myr_fixture_play(match.sim, match.recorder, 400);
    cr_assert_not(myr_recorder_finish(match.recorder, match.sim, &error));
    cr_assert(strstr(error.text, strerror(ENOSPC)), "%s", error.text);
    match.recorder = NULL;
    myr_fixture_finish(&match);

    myr_resumed resumed;
    cr_assert(myr_resume(&resumed, "match", &(myr_sim_config){0}, &error), "%s", error.text);
    cr_assert_eq(myr_sim_frame(resumed.sim)->tick, 60);
    myr_resumed_free(&resumed);
}
