#include "server/recording/throttle.h"

#include "shared/base/clock.h"
#include "shared/base/fixed.h"
#include "shared/base/limits.h"
#include "shared/matchfile/record.h"

#define BLOCK_NS ((uint64_t)MYR_NS_PER_SECOND * MYR_BLOCK_TICKS / MYR_TICK_HZ)
// Of the time between two blocks. One that is not done when the next comes costs the memory of another batch.
enum { ALLOWED_PERCENT = 80 };

void myr_throttle_init(myr_throttle *throttle) {
    *throttle = (myr_throttle){0};
    MYR_REQUIRE(uv_mutex_init(&throttle->lock) == 0 && uv_cond_init(&throttle->released) == 0);
}

void myr_throttle_free(myr_throttle *throttle) {
    uv_cond_destroy(&throttle->released);
    uv_mutex_destroy(&throttle->lock);
}

// Without the lock, for which a tick must not wait. A signal that is missed only delays the thread to its due
// time.
void myr_throttle_set_ticking(myr_throttle *throttle, bool tick_runs) {
    throttle->tick_runs = tick_runs;
    if (!tick_runs) uv_cond_signal(&throttle->released);
}

void myr_throttle_begin_block(myr_throttle *throttle, bool is_urgent) {
    uint64_t now_ns = myr_now_ns(), interval_ns = MYR_MIN(now_ns - throttle->began_ns, BLOCK_NS);
    throttle->allowed_ns = is_urgent ? 0 : interval_ns * ALLOWED_PERCENT / 100;
    throttle->began_ns = now_ns;
    throttle->began_cpu_ns = myr_thread_cpu_ns();
}

void myr_throttle_end_block(myr_throttle *throttle) {
    throttle->expected_cpu_ns = myr_thread_cpu_ns() - throttle->began_cpu_ns;
    throttle->allowed_ns = 0;
}

uint64_t myr_throttle_due_ns(const myr_throttle *throttle, uint64_t done_cpu_ns) {
    if (done_cpu_ns >= throttle->expected_cpu_ns) return 0;
    return (uint64_t)((double)throttle->allowed_ns * (double)done_cpu_ns / (double)throttle->expected_cpu_ns);
}

void myr_throttle_wait(myr_throttle *throttle) {
    if (!throttle->tick_runs) return;
    uint64_t due_ns =
        throttle->began_ns + myr_throttle_due_ns(throttle, myr_thread_cpu_ns() - throttle->began_cpu_ns);
    uv_mutex_lock(&throttle->lock);
    for (uint64_t now_ns = myr_now_ns(); throttle->tick_runs && now_ns < due_ns; now_ns = myr_now_ns())
        uv_cond_timedwait(&throttle->released, &throttle->lock, due_ns - now_ns);
    uv_mutex_unlock(&throttle->lock);
}
