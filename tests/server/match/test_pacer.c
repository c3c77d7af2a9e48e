#include <criterion/criterion.h>

#include "server/match/pacer.h"
#include "shared/base/clock.h"
#include "shared/base/fixed.h"
#include "shared/base/log.h"

typedef struct {
    myr_pacer pacer;
    uint64_t now_ns;
    uint32_t overruns;
} run;

// Returns how long the ticks took, in milliseconds.
static uint64_t play(run *it, uint32_t ticks, uint32_t tick_ms, uint32_t speed_percent) {
    myr_log_configure(MYR_LOG_OFF, MYR_LOG_TEXT);
    uint64_t start = it->now_ns;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        uint64_t began = it->now_ns;
        it->now_ns += (uint64_t)tick_ms * MYR_NS_PER_MS;
        it->overruns += myr_pacer_advance(&it->pacer, speed_percent, began, it->now_ns);
        it->now_ns = MYR_MAX(it->now_ns, it->pacer.due_ns);
    }
    return (it->now_ns - start + MYR_NS_PER_MS / 2) / MYR_NS_PER_MS;
}

Test(pacer, keeps_thirty_ticks_a_second_times_the_speed) {
    run it = {0};
    cr_assert_eq(play(&it, 900, 5, 100), 30000);
    cr_assert_eq(play(&it, 900, 5, 400), 7500);
    cr_assert_eq(play(&it, 900, 5, 50), 60000);
    cr_assert_eq(it.overruns, 0);
}

Test(pacer, makes_up_for_a_hiccup) {
    run it = {0};
    uint64_t slow = play(&it, 1, 80, 100);
    cr_assert_eq(slow + play(&it, 29, 5, 100), 1000);
    cr_assert_eq(it.pacer.logged_ns, 0);
}

Test(pacer, slows_evenly_says_so_and_never_races_afterwards) {
    run it = {0};
    cr_assert_eq(play(&it, 100, 50, 100), 5000);
    cr_assert(it.overruns == 100 && it.pacer.logged_ns);
    cr_assert_geq(play(&it, 30, 1, 100), 930);
}
