#include "server/recording/deferral.h"

#include "shared/base/clock.h"
#include "shared/base/fixed.h"
#include "shared/base/limits.h"
#include "shared/matchfile/record.h"

#define BLOCK_NS ((uint64_t)MYR_NS_PER_SECOND * MYR_BLOCK_TICKS / MYR_TICK_HZ)
// The share of the time between two blocks that writing one may take. A block that is not written when the
// next comes costs the memory of another batch.
enum { ALLOWED_PERCENT = 80 };

void myr_deferral_init(myr_deferral *deferral) {
    *deferral = (myr_deferral){0};
    MYR_REQUIRE(uv_mutex_init(&deferral->lock) == 0 && uv_cond_init(&deferral->released) == 0);
}

void myr_deferral_free(myr_deferral *deferral) {
    uv_cond_destroy(&deferral->released);
    uv_mutex_destroy(&deferral->lock);
}

// Without the lock, for which a tick must not wait. A signal that is missed only delays the thread to its due
// time.
void myr_deferral_set_ticking(myr_deferral *deferral, bool tick_runs) {
    deferral->tick_runs = tick_runs;
    if (!tick_runs) uv_cond_signal(&deferral->released);
}

void myr_deferral_begin_block(myr_deferral *deferral, bool is_urgent) {
    uint64_t now_ns = myr_now_ns(), interval_ns = MYR_MIN(now_ns - deferral->began_ns, BLOCK_NS);
    deferral->allowed_ns = is_urgent ? 0 : interval_ns * ALLOWED_PERCENT / 100;
    deferral->began_ns = now_ns;
    deferral->began_cpu_ns = myr_thread_cpu_ns();
}

void myr_deferral_end_block(myr_deferral *deferral) {
    deferral->expected_cpu_ns = myr_thread_cpu_ns() - deferral->began_cpu_ns;
    deferral->allowed_ns = 0;
}

uint64_t myr_deferral_due_ns(const myr_deferral *deferral, uint64_t done_cpu_ns) {
    if (done_cpu_ns >= deferral->expected_cpu_ns) return 0;
    return (uint64_t)((double)deferral->allowed_ns * (double)done_cpu_ns / (double)deferral->expected_cpu_ns);
}

void myr_deferral_wait(myr_deferral *deferral) {
    if (!deferral->tick_runs) return;
    uint64_t due_ns =
        deferral->began_ns + myr_deferral_due_ns(deferral, myr_thread_cpu_ns() - deferral->began_cpu_ns);
    uv_mutex_lock(&deferral->lock);
    for (uint64_t now_ns = myr_now_ns(); deferral->tick_runs && now_ns < due_ns; now_ns = myr_now_ns())
        uv_cond_timedwait(&deferral->released, &deferral->lock, due_ns - now_ns);
    uv_mutex_unlock(&deferral->lock);
}
